import { unescape } from 'node:querystring';
import { Octokit } from '@octokit/rest';
import { Parser } from 'htmlparser2';
import { z } from 'zod';
import { Failure } from '../../shared/contract/failure';
import { withUnixLineEndings } from '../../shared/text/decode-text';
import { isWithin, parseUrl, type Connection } from '../../shared/trackers/connection';
import { asMarkdown } from '../../shared/trackers/markup';
import { Channel, type Access } from './channel';
import {
  incomplete,
  readPages,
  type Comment,
  type LinkedFile,
  type LiveTicket,
  type Tracker,
} from './tracker';

const SEARCH_LIMIT = 1000;
// The rendered text has signed links, by which a private repository's pictures can be read.
const FULL = { mediaType: { format: 'full' } };
const PAGED = { ...FULL, per_page: 100 };
const PICTURE_STORE = /^https:\/\/(?:private-)?user-images\.githubusercontent\.com\//;
const UPLOAD_PATH = /^\/(?:user-attachments|storage\/user|[^/]+\/[^/]+\/(?:files|assets))\//;

const userSchema = z
  .object({ id: z.number(), login: z.string() })
  .transform(({ id, login }) => ({ id: String(id), name: login }));
const written = { body: z.string().nullish(), body_html: z.string().nullish() };
const issueSchema = z.looseObject({
  ...written,
  number: z.number(),
  title: z.string(),
  html_url: z.string().regex(/\/[^/]+\/[^/]+\/(?:issues|pull)\/\d+$/),
  comments: z.number(),
});
const commentsSchema = z.array(
  z.object({ ...written, id: z.number(), user: userSchema.nullable(), created_at: z.string() }),
);

export function apiAddress(repository: string): string {
  const { origin, hostname } = new URL(repository);
  return /^github\.com$|\.ghe\.com$/.test(hostname) ? `https://api.${hostname}` : `${origin}/api/v3`;
}

/** The filters of a query that the plain list of issues can answer. Unlike a search, that has no last page. */
function listFilters(query: string): Record<string, string> | undefined {
  const filters: Record<string, string> = { state: 'all', sort: 'created', direction: 'asc' };
  for (const term of query.match(/(?:[^\s"]|"[^"]*")+/g) ?? []) {
    const [, name, value = ''] = /^(\w+):([^,@]+)$/.exec(term.replaceAll('"', '')) ?? [];
    if ((name === 'is' || name === 'state') && /^(?:open|closed)$/.test(value)) filters.state = value;
    else if (name === 'label') filters.labels = [filters.labels, value].filter(Boolean).join();
    else if (name === 'assignee' && !filters.assignee) filters.assignee = value;
    else if (name === 'author' && !filters.creator) filters.creator = value;
    else if (term !== 'is:issue') return undefined;
  }
  return filters;
}

function octokitOver(channel: Channel, baseUrl: string): Octokit {
  const send = async (
    url: string,
    init: { method: string; headers: Record<string, string>; body?: string },
  ): Promise<Response> => {
    const { json, headers } = await channel.send(url, { ...init, once: init.method === 'POST' });
    const link = headers.get('link') ?? '';
    return Object.defineProperty(
      new Response(JSON.stringify(json), { headers: { link, 'content-type': 'application/json' } }),
      'url',
      { value: url },
    );
  };
  const quiet = (): void => undefined;
  const log = { debug: quiet, info: quiet, warn: quiet, error: quiet };
  const octokit = new Octokit({ baseUrl, userAgent: 'three-amigos', request: { fetch: send }, log });
  octokit.hook.error('request', (error) => {
    throw error.cause ?? error;
  });
  return octokit;
}

export function openGitHub({ address }: Connection, access: Access): Tracker {
  const { origin, pathname } = new URL(address);
  const [, owner = '', repo = ''] = pathname.split('/');
  const api = apiAddress(address);
  const channel = new Channel([api, origin], `Bearer ${access.token}`, access);
  const { rest, paginate } = octokitOver(channel, api);
  const isStore = (link: string): boolean => origin === 'https://github.com' && PICTURE_STORE.test(link);

  /** What was uploaded. Other links and pictures are anybody's addresses, and are never asked for. */
  function filesIn(html: string | null | undefined): LinkedFile[] {
    const files: LinkedFile[] = [];
    const onopentag = (_tag: string, { src, href }: Record<string, string>): void => {
      const url = parseUrl(src ?? href ?? '');
      if (url && (isStore(url.href) || (url.origin === origin && UPLOAD_PATH.test(url.pathname))))
        files.push({ name: unescape(url.pathname.split('/').pop() ?? ''), url: url.href });
    };
    new Parser({ onopentag }).end(html ?? '');
    return files;
  }

  /** A transferred issue keeps the number that it has here, which GitHub goes on redirecting. */
  function ticketOf(issue: z.infer<typeof issueSchema>, id = String(issue.number)): LiveTicket {
    const [ownerNow = owner, repoNow = repo] = issue.html_url.split('/').slice(-4);
    const url = `${origin}/${ownerNow}/${repoNow}/issues/${issue.number}`;
    const place = { owner: ownerNow, repo: repoNow, issue_number: issue.number };
    const { title, body, labels, type } = issue;
    async function* commentPages(): AsyncGenerator<Comment[]> {
      for await (const { data } of paginate.iterator(rest.issues.listComments, { ...place, ...PAGED }))
        yield channel.read(commentsSchema, data).map((comment) => ({
          id: String(comment.id),
          author: comment.user ?? { id: '', name: 'ghost' },
          at: comment.created_at,
          text: withUnixLineEndings(comment.body ?? ''),
          files: filesIn(comment.body_html),
        }));
    }
    const listedAs = isWithin(url, address) ? url : `${address}/issues/${id}`;
    return {
      id,
      key: `GH-${id}`,
      title,
      url,
      exported: { issue: { number: Number(id), title, body, labels, type, url: listedAs } },
      files: filesIn(issue.body_html),
      comments: async () => (issue.comments === 0 ? [] : readPages(commentPages())),
      addComment: async (text) => void (await rest.issues.createComment({ ...place, body: text })),
      editComment: async (commentId, text) =>
        void (await rest.issues.updateComment({
          owner: ownerNow,
          repo: repoNow,
          comment_id: Number(commentId),
          body: text,
        })),
    };
  }

  async function* searchPages(query: string): AsyncGenerator<unknown> {
    if (/(?:^|[\s(])(?:repo|org|user):/.test(query))
      throw new Failure(
        'invalid-input',
        `This tracker is ${owner}/${repo}. Leave out “repo:”, “org:” and “user:”.`,
      );
    const q = `repo:${owner}/${repo} is:issue ${query}`;
    const asked = { q, sort: 'created', order: 'asc', ...PAGED } as const;
    for await (const { data } of paginate.iterator(rest.search.issuesAndPullRequests, asked)) {
      const { total_count: total = 0, incomplete_results: isPartial } = Object(data);
      if (isPartial) throw incomplete('GitHub’s search ran out of time.');
      if (total > SEARCH_LIMIT)
        throw new Failure(
          'too-large',
          `This search finds ${total.toLocaleString('en')} issues, and GitHub gives only the first 1,000. Narrow it, or use only “is:”, “label:”, “assignee:” and “author:”, which have no such limit.`,
        );
      // An OR can reach past the repository, where the same numbers mean other issues.
      yield channel.read(z.array(issueSchema), data).filter(({ html_url: url }) => isWithin(url, address));
    }
  }

  async function* listPages(filters: Record<string, string>): AsyncGenerator<unknown> {
    for await (const { data } of paginate.iterator(rest.issues.listForRepo, {
      owner,
      repo,
      ...filters,
      ...PAGED,
    }))
      yield data;
  }

  return {
    account: async () => channel.read(userSchema, (await rest.users.getAuthenticated()).data),
    check: async () =>
      void channel.read(
        z.array(issueSchema),
        (await rest.issues.listForRepo({ owner, repo, per_page: 1 })).data,
      ),
    async *search(query) {
      const filters = listFilters(query);
      for await (const page of filters ? listPages(filters) : searchPages(query))
        yield channel
          .read(z.array(issueSchema), page)
          .flatMap((issue) => (issue.pull_request ? [] : ticketOf(issue)));
    },
    async ticket(id) {
      const { data } = await rest.issues.get({ owner, repo, issue_number: Number(id), ...FULL });
      const issue = channel.read(issueSchema, data);
      if (issue.pull_request) throw new Failure('invalid-input', `#${id} is a pull request, not an issue.`);
      return ticketOf(issue, id);
    },
    download: ({ url }, limit) => channel.download(url, limit, isStore(url)),
    print: asMarkdown,
    longestComment: 65_000,
  };
}
