import type { Client } from 'jira.js/clients/client';
import type { RequestConfig } from 'jira.js/requestConfig';
import { IssueComments } from 'jira.js/version2/issueComments';
import { IssueFields } from 'jira.js/version2/issueFields';
import { Issues } from 'jira.js/version2/issues';
import { IssueSearch } from 'jira.js/version2/issueSearch';
import { Myself } from 'jira.js/version2/myself';
import { IssueComments as DocumentComments } from 'jira.js/version3/issueComments';
import { z } from 'zod';
import { columnsByName } from '../../shared/import/detect-columns';
import { wikiToMarkdown } from '../../shared/import/wiki-to-markdown';
import { withUnixLineEndings } from '../../shared/text/decode-text';
import type { Connection } from '../../shared/trackers/connection';
import { asDocument, asWiki } from '../../shared/trackers/markup';
import { basicAuthorization, Channel, type Access } from './channel';
import { incomplete, readPages, type Comment, type LiveTicket, type Tracker } from './tracker';

const PAGE = 100;
const FIELDS = ['summary', 'description', 'issuetype', 'attachment', 'comment'];

const idSchema = z.string().regex(/^\d+$/);
const userSchema = z
  .object({ accountId: z.string().optional(), key: z.string().optional(), displayName: z.string() })
  .transform(({ accountId, key, displayName }) => ({ id: accountId ?? key ?? '', name: displayName }));

const decoded = (wiki: string): string =>
  wiki.replace(/&#(\d{2,3});/g, (_entity, code) => String.fromCharCode(Number(code)));

const commentsSchema = z.object({
  total: z.number(),
  comments: z.array(
    z
      .object({
        id: idSchema,
        author: userSchema.default({ id: '', name: 'Anonymous' }),
        created: z.string(),
        body: z.string().default(''),
        visibility: z.object({}).nullish(),
      })
      .transform(({ id, author, created, body, visibility }): Comment => {
        const wiki = withUnixLineEndings(body);
        const [text, markup] = [decoded(wikiToMarkdown(wiki)), decoded(wiki)];
        return { id, author, at: created, text, markup, files: [], restricted: Boolean(visibility) };
      }),
  ),
});

const issueSchema = z.object({
  id: idSchema,
  key: z.string(),
  fields: z.looseObject({
    summary: z.string(),
    description: z.string().nullish(),
    issuetype: z.object({ name: z.string() }).optional(),
    attachment: z.array(z.object({ filename: z.string(), content: z.string(), size: z.number() })).nullish(),
    comment: commentsSchema.nullish(),
  }),
});
const cloudPageSchema = z.object({ issues: z.array(issueSchema), nextPageToken: z.string().nullish() });
const countedPageSchema = z.object({ issues: z.array(issueSchema), total: z.number() });
const fieldsSchema = z.array(z.object({ id: z.string(), name: z.string() }));
type Fields = z.infer<typeof fieldsSchema>;

/** jira.js words each request, and the channel sends it in the place of axios. */
function clientOver(channel: Channel, address: string): Client {
  const sendRequest = async ({ url, method, params = {}, data }: RequestConfig): Promise<unknown> => {
    const given = Object.entries(params).filter(([, value]) => value !== undefined);
    const query = String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
    const { json } = await channel.send(`${address}${url}${query && `?${query}`}`, {
      method,
      headers: { accept: 'application/json', 'content-type': 'application/json' },
      body: data && JSON.stringify(data),
      once: method === 'POST',
    });
    return json;
  };
  return { sendRequest } as unknown as Client;
}

/** A server may give fewer than were asked for, so each page starts after what has come. */
async function* byOffset<T>(page: (startAt: number) => Promise<[T[], total: number]>): AsyncGenerator<T[]> {
  for (let startAt = 0, expected = 1; startAt < expected;) {
    const [items, total] = await page(startAt);
    if (startAt > 0 && total < expected)
      throw incomplete('The list changed in Jira while it was being read.');
    if (items.length === 0 && startAt < total) throw incomplete(`Jira stopped after ${startAt} of ${total}.`);
    yield items;
    [startAt, expected] = [startAt + items.length, total];
  }
}

/** Reads with version 2 of the API, which both kinds of Jira have, and whose wiki markup is that of a CSV export. */
export function openJira({ service, address, email = '' }: Connection, access: Access): Tracker {
  const isCloud = service === 'jira-cloud';
  const authorization = isCloud ? basicAuthorization(email, access.token) : `Bearer ${access.token}`;
  const channel = new Channel([address], authorization, access);
  const client = clientOver(channel, address);
  const [search, comments] = [new IssueSearch(client), new IssueComments(client)];
  const documents = new DocumentComments(client);

  let knownCriteria: Promise<Fields> | undefined;
  const criteriaFields = (): Promise<Fields> =>
    (knownCriteria ??= new IssueFields(client).getFields().then((answer) => {
      const all = channel.read(fieldsSchema, answer);
      const names = columnsByName(all.map(({ name }) => name)).criteria;
      return all.filter(({ name }) => names.includes(name));
    }));
  const wanted = (criteria: Fields): string[] => [...FIELDS, ...criteria.map(({ id }) => id)];

  function ticketOf({ id, key, fields }: z.infer<typeof issueSchema>, criteria: Fields): LiveTicket {
    const { summary, description, issuetype, attachment, comment } = fields;
    const issueIdOrKey = id;
    const stated = criteria.flatMap((field) => z.string().min(1).safeParse(fields[field.id]).data ?? []);
    const row = {
      'Issue key': key,
      'Issue Type': issuetype?.name ?? '',
      Summary: summary,
      Description: description ?? '',
      ...(criteria.length > 0 && { 'Acceptance Criteria': stated.join('\n') }),
    };
    const commentPages = byOffset(async (startAt) => {
      const answer = await comments.getComments({
        issueIdOrKey,
        startAt,
        maxResults: PAGE,
        orderBy: 'created',
      });
      const page = channel.read(commentsSchema, answer);
      return [page.comments, page.total];
    });
    let all = comment?.total === comment?.comments.length && comment && Promise.resolve(comment.comments);
    return {
      id,
      key,
      title: summary,
      url: `${address}/browse/${encodeURIComponent(key)}`,
      exported: { row },
      files: (attachment ?? []).map(({ filename, content, size }) => ({
        name: filename,
        url: content,
        bytes: size,
      })),
      comments: () => (all ||= readPages(commentPages)),
      async addComment(body) {
        await (isCloud
          ? documents.addComment({ issueIdOrKey, comment: JSON.parse(body) })
          : comments.addComment({ issueIdOrKey, comment: body }));
      },
      async editComment(commentId, body) {
        await (isCloud
          ? documents.updateComment({ issueIdOrKey, id: commentId, body: JSON.parse(body) })
          : comments.updateComment({ issueIdOrKey, id: commentId, comment: body }));
      },
    };
  }

  async function* byToken(jql: string, fields: string[]): AsyncGenerator<z.infer<typeof issueSchema>[]> {
    let nextPageToken: string | undefined;
    do {
      const asked = { jql, fields, maxResults: PAGE, nextPageToken };
      const page = channel.read(cloudPageSchema, await search.searchForIssuesUsingJqlEnhancedSearch(asked));
      yield page.issues;
      nextPageToken = page.nextPageToken ?? undefined;
    } while (nextPageToken);
  }

  return {
    download: (file, limit) => channel.download(file.url, limit),
    account: async () => channel.read(userSchema, await new Myself(client).getCurrentUser()),
    check: async () => void (await criteriaFields()),
    async *search(jql) {
      const criteria = await criteriaFields();
      const fields = wanted(criteria);
      const pages = isCloud
        ? byToken(jql, fields)
        : byOffset(async (startAt) => {
            const answer = await search.searchForIssuesUsingJql({ jql, fields, startAt, maxResults: PAGE });
            const page = channel.read(countedPageSchema, answer);
            return [page.issues, page.total];
          });
      for await (const issues of pages) yield issues.map((issue) => ticketOf(issue, criteria));
    },
    async ticket(issueIdOrKey) {
      const criteria = await criteriaFields();
      const answer = await new Issues(client).getIssue({ issueIdOrKey, fields: wanted(criteria) });
      return ticketOf(channel.read(issueSchema, answer), criteria);
    },
    print: isCloud ? asDocument : asWiki,
    longestComment: 32_000,
  };
}
