import { WorkItemTrackingApi } from 'azure-devops-node-api/WorkItemTrackingApi.js';
import {
  CommentSortOrder,
  WorkItemErrorPolicy,
  WorkItemExpand,
} from 'azure-devops-node-api/interfaces/WorkItemTrackingInterfaces.js';
import { z } from 'zod';
import { htmlToMarkdown } from '../../shared/import/html-to-markdown';
import { LIMITS } from '../../shared/import/limits';
import { parseUrl, siteOf, type Connection } from '../../shared/trackers/connection';
import { asHtml } from '../../shared/trackers/markup';
import { basicAuthorization, Channel, type Access } from './channel';
import {
  readPages,
  tooManyTickets,
  type Comment,
  type LinkedFile,
  type LiveTicket,
  type Tracker,
} from './tracker';

const BATCH = 200;
const GUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const ATTACHMENT = /\/_apis\/wit\/attachments\/([\da-f-]{36})(\?[^\s"')]*)?/gi;

const text = z.string().default('');
const workItemSchema = z.object({
  id: z.number(),
  fields: z.object({
    'System.TeamProject': z.string(),
    'System.WorkItemType': text,
    'System.Title': z.string(),
    'System.Description': text,
    'System.CommentCount': z.number().optional(),
    'Microsoft.VSTS.TCM.ReproSteps': text,
    'Microsoft.VSTS.Common.AcceptanceCriteria': text,
  }),
  relations: z
    .array(
      z.object({
        rel: z.string().nullish(),
        url: z.string(),
        attributes: z.object({ name: z.string().optional(), resourceSize: z.number().optional() }).optional(),
      }),
    )
    .nullish(),
});
const reference = z.object({ id: z.number() });
const foundSchema = z.union([
  z.object({ workItems: z.array(reference) }).transform(({ workItems }) => workItems),
  z
    .object({ workItemRelations: z.array(z.object({ target: reference })) })
    .transform(({ workItemRelations }) => workItemRelations.map(({ target }) => target)),
]);
const commentsSchema = z.object({
  continuationToken: z.string().nullish(),
  comments: z.array(
    z.object({
      id: z.number().optional(),
      commentId: z.number().optional(),
      text,
      format: z.unknown().optional(),
      createdBy: z.object({ id: z.string(), displayName: z.string() }),
      createdDate: z.coerce.date(),
    }),
  ),
});
const accountSchema = z.object({
  authenticatedUser: z.object({ id: z.string(), providerDisplayName: z.string() }),
});

/** The library finds and words each request, and the channel sends it in the place of the library's own socket. */
function apiOver(channel: Channel, site: string): WorkItemTrackingApi {
  const api = new WorkItemTrackingApi(site, []);
  const request = async (
    method: string,
    url: string,
    body: string | null,
    headers: Record<string, string>,
  ): Promise<object> => {
    const once = method === 'POST' && /\/comments$/i.test(new URL(url).pathname);
    const { json } = await channel.send(url, { method, headers, body: body ?? undefined, once });
    if (method === 'OPTIONS')
      channel.read(z.object({ value: z.array(z.object({ id: z.string() })).min(1) }), json);
    return { message: { statusCode: 200, headers: {} }, readBody: async () => JSON.stringify(json) };
  };
  Object.assign(api.rest.client, { request });
  return api;
}

export function openAzure(connection: Connection, access: Access): Tracker {
  const site = siteOf(connection);
  const project = decodeURIComponent(connection.address.slice(site.length + 1));
  const channel = new Channel([site], basicAuthorization('', access.token), access);
  const api = apiOver(channel, site);

  /** Only a file's id is taken from its link, which may name the organization by another of its addresses. */
  const filesIn = (markup: string): LinkedFile[] =>
    [...markup.matchAll(ATTACHMENT)].map(([, id = '', query = '']) => ({
      name: `${id.slice(0, 8)}-${parseUrl(query, site)?.searchParams.get('fileName') ?? 'file'}`,
      url: `${site}/_apis/wit/attachments/${id}?download=true`,
    }));

  async function* commentPages(home: string, id: number): AsyncGenerator<Comment[]> {
    let token: string | undefined;
    do {
      const answer = await api.getComments(home, id, BATCH, token, false, undefined, CommentSortOrder.Asc);
      const page = channel.read(commentsSchema, answer);
      yield page.comments.map(({ createdBy, createdDate, ...comment }) => ({
        id: String(comment.id ?? comment.commentId),
        author: { id: createdBy.id, name: createdBy.displayName },
        at: createdDate.toISOString(),
        // The library turns a format's name into its number.
        text:
          comment.format === 'markdown' || comment.format === 0
            ? comment.text
            : htmlToMarkdown(comment.text, { file: `AB-${id}` }),
        files: filesIn(comment.text),
      }));
      token = page.continuationToken ?? undefined;
    } while (token);
  }

  function ticketOf({ id, fields, relations }: z.infer<typeof workItemSchema>): LiveTicket {
    const home = fields['System.TeamProject'];
    const row = {
      ID: String(id),
      'Work Item Type': fields['System.WorkItemType'],
      Title: fields['System.Title'],
      Description: fields['System.Description'],
      'Repro Steps': fields['Microsoft.VSTS.TCM.ReproSteps'],
      'Acceptance Criteria': fields['Microsoft.VSTS.Common.AcceptanceCriteria'],
    };
    const attached = (relations ?? []).flatMap(
      ({ rel, url, attributes: { name = 'file', resourceSize } = {} }) =>
        rel === 'AttachedFile' ? { name, url: filesIn(url)[0]?.url ?? url, bytes: resourceSize } : [],
    );
    return {
      id: String(id),
      key: `AB-${id}`,
      title: row.Title,
      url: `${site}/${encodeURIComponent(home)}/_workitems/edit/${id}`,
      exported: { row },
      files: [...attached, ...filesIn(Object.values(row).join(' '))],
      comments: async () => (fields['System.CommentCount'] === 0 ? [] : readPages(commentPages(home, id))),
      addComment: async (body) => void (await api.addComment({ text: body }, home, id)),
      editComment: async (commentId, body) =>
        void (await api.updateComment({ text: body }, home, id, Number(commentId))),
    };
  }

  async function find(query: string, top: number): Promise<number[]> {
    const own = `SELECT [System.Id] FROM WorkItems WHERE [System.TeamProject] = @project AND (${query}) ORDER BY [System.Id]`;
    const answer = GUID.test(query)
      ? await api.queryById(query, { project }, undefined, top)
      : await api.queryByWiql({ query: /^select\s/i.test(query) ? query : own }, { project }, undefined, top);
    return [...new Set(channel.read(foundSchema, answer).map(({ id }) => id))];
  }

  return {
    async account() {
      const { result } = await api.rest.get(`${site}/_apis/connectionData`);
      const { id, providerDisplayName } = channel.read(accountSchema, result).authenticatedUser;
      return { id, name: providerDisplayName };
    },
    check: async () => void (await find('[System.Id] > 0', 1)),
    async *search(query) {
      const ids = await find(query, LIMITS.stories + 1);
      if (ids.length > LIMITS.stories) throw tooManyTickets();
      for (let at = 0; at < ids.length; at += BATCH) {
        const batch = ids.slice(at, at + BATCH);
        // One that was deleted since the query ran comes as null, and would otherwise fail its whole batch.
        const answer = await api.getWorkItems(
          batch,
          undefined,
          undefined,
          WorkItemExpand.Relations,
          WorkItemErrorPolicy.Omit,
        );
        const items = channel
          .read(z.array(workItemSchema.nullable()), answer)
          .filter((item) => item !== null);
        yield items.sort((a, b) => batch.indexOf(a.id) - batch.indexOf(b.id)).map(ticketOf);
      }
    },
    async ticket(id) {
      const answer = await api.getWorkItem(Number(id), undefined, undefined, WorkItemExpand.Relations);
      return ticketOf(channel.read(workItemSchema, answer));
    },
    download: (file, limit) => channel.download(file.url, limit),
    print: asHtml,
    longestComment: 100_000,
  };
}
