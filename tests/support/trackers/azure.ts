// The work item tracking API of Azure DevOps, version 7.1. The client asks for its routes with OPTIONS.

const ROUTES = [
  ['72c7ddf8-2cdc-4f60-90cd-ab71c14a399b', 'workItems', '{project}/_apis/{area}/{resource}/{id}'],
  ['1a9c53f7-f243-4447-b110-35ef023636e4', 'wiql', '{project}/{team}/_apis/{area}/{resource}'],
  ['a02355f5-5f8a-4671-8e32-369d23aac83d', 'wiql', '{project}/{team}/_apis/{area}/{resource}/{id}'],
  [
    '608aac0a-32e1-4493-a863-b9cf4566d257',
    'comments',
    '{project}/_apis/{area}/workItems/{workItemId}/{resource}/{commentId}',
  ],
].map(([id, resourceName, routeTemplate]) => ({
  id,
  area: 'wit',
  resourceName,
  routeTemplate,
  resourceVersion: 4,
  minVersion: '1.0',
  maxVersion: '7.2',
  releasedVersion: '7.1',
}));

const PROJECT = 'Web Shop';
const COMMENT_PAGE = 50;
const refusal = (status, message) => ({ status, json: { $id: '1', message, errorCode: 0 } });
const guidOf = (id) => `${String(id).padStart(8, '0')}-0000-4000-8000-000000000000`;

export function azure(data) {
  const site = `${data.origin}/acme`;
  const projectOf = ({ moved }) => (moved ? 'Operations' : PROJECT);
  const byId = (id) => data.tickets.find(({ number, deleted }) => String(number) === id && !deleted);
  const missing = (id) =>
    refusal(404, `TF401232: Work item ${id} does not exist, or you do not have permissions to read it.`);
  const commentOf = ({ id, author, body, at }) => ({
    id,
    text: body,
    format: 'html',
    createdBy: { id: guidOf(author.id), displayName: author.name },
    createdDate: at,
  });

  const itemOf = (ticket, query) => ({
    id: ticket.number,
    rev: 1,
    // A field without a value is left out.
    fields: {
      'System.TeamProject': projectOf(ticket),
      'System.WorkItemType': ticket.type ?? 'User Story',
      'System.Title': ticket.title,
      'System.CommentCount': ticket.comments.length,
      [ticket.type === 'Bug' ? 'Microsoft.VSTS.TCM.ReproSteps' : 'System.Description']:
        ticket.description || undefined,
      'Microsoft.VSTS.Common.AcceptanceCriteria': ticket.criteria,
    },
    relations: /^(?:1|relations)$/i.test(query.get('$expand'))
      ? ticket.files.map(({ id, name, content, link }) => ({
          rel: 'AttachedFile',
          url: link ?? `${site}/${guidOf(77)}/_apis/wit/attachments/${guidOf(id)}`,
          attributes: { name, resourceSize: content.length },
        }))
      : undefined,
  });

  function wiql(project, text, query) {
    if (project !== PROJECT)
      return refusal(404, `TF200016: The following project does not exist: ${project}.`);
    if (text !== undefined && !/^SELECT .* FROM WorkItems WHERE .*\[System\.(?:State|Id)\] [=>]/i.test(text))
      return refusal(400, 'TF51005: The query references a field that does not exist.');
    const found = data.tickets
      .filter(({ deleted, moved }) => !deleted && !moved)
      .slice(0, Number(query.get('$top')));
    return { json: { queryType: 'flat', workItems: found.map(({ number }) => ({ id: number })) } };
  }

  function batch(query) {
    const ids = query.get('ids').split(',');
    if (ids.length > 200)
      return refusal(500, `VS403474: You requested ${ids.length} work items which exceeds the limit of 200`);
    const absent = ids.find((id) => !byId(id));
    if (absent && !/^(?:2|omit)$/i.test(query.get('errorPolicy'))) return missing(absent);
    return {
      json: { count: ids.length, value: ids.map((id) => (byId(id) ? itemOf(byId(id), query) : null)) },
    };
  }

  function comments({ method, body, url }, person, ticket, commentId) {
    const fields = { body: body.text, sent: body.text };
    if (method === 'POST') return { json: commentOf(data.comment(ticket, person, '', fields)) };
    if (method === 'PATCH') {
      const comment = ticket.comments.find(({ id }) => String(id) === commentId);
      if (comment.author !== person) return refusal(403, 'Only the author of a comment can edit it.');
      return { json: commentOf(Object.assign(comment, fields)) };
    }
    const oldestFirst = /^(?:1|asc)$/i.test(url.searchParams.get('order'));
    const all = oldestFirst ? ticket.comments : ticket.comments.toReversed();
    const start = Number(url.searchParams.get('continuationToken'));
    const page = all.slice(start, start + COMMENT_PAGE).map(commentOf);
    const more = start + COMMENT_PAGE < all.length && { continuationToken: String(start + COMMENT_PAGE) };
    return { json: { totalCount: all.length, count: page.length, comments: page, ...more } };
  }

  function serve(request) {
    const { method, url, body } = request;
    const query = url.searchParams;
    const person = data.personOf(request, (token) => data.basic('', token));
    if (!person) return data.webPage(203);
    const [, project, path] = /^\/acme(?:\/([^/]+))?\/_apis\/(.*)/.exec(request.path) ?? [];
    if (!path) return data.webPage(404);
    if (method === 'OPTIONS') return { json: { count: ROUTES.length, value: ROUTES } };
    if (path === 'connectionData')
      return { json: { authenticatedUser: { id: guidOf(person.id), providerDisplayName: person.name } } };
    const [, resource, id, below, commentId] = path.split('/');
    if (resource === 'attachments') return { body: data.files[parseInt(id, 10)].content };
    if (!request.headers.accept.includes('api-version=7.1'))
      return refusal(400, 'No api-version was supplied.');
    if (resource === 'wiql') return wiql(project, body.query, query);
    if (!id) return batch(query);
    const ticket = byId(id);
    if (!ticket || (below && project !== projectOf(ticket))) return missing(id);
    if (below) return comments(request, person, ticket, commentId);
    return method === 'GET' ? { json: itemOf(ticket, query) } : refusal(405, 'Not in this stand-in.');
  }

  return {
    address: `${site}/${encodeURIComponent(PROJECT)}`,
    serve,
    query: "[System.State] = 'New'",
    keyOf: ({ number }) => `AB-${number}`,
    linkOf: (ticket) => `${site}/${encodeURIComponent(projectOf(ticket))}/_workitems/edit/${ticket.number}`,
  };
}
