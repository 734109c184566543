// Jira's REST API, versions 2 and 3: the calls that the product makes, with the limits that each kind of Jira has.

const CRITERIA = 'customfield_10040';
const FIELDS = [
  { id: 'summary', name: 'Summary' },
  { id: 'customfield_10020', name: 'Sprint' },
  { id: CRITERIA, name: 'Acceptance criteria' },
];
const LARGEST_PAGE = 50;
const EMBEDDED_COMMENTS = 20;

const refusal = (status, message) => ({ status, json: { errorMessages: [message], errors: {} } });

/** Version 2 gives a document as wiki markup. */
function wikiOf({ type, text, content = [], attrs }) {
  const inner = content.map(wikiOf);
  if (type === 'text') return text;
  if (type === 'heading') return `h${attrs.level}. ${inner.join('')}`;
  if (type === 'codeBlock') return `{noformat}${inner.join('')}{noformat}`;
  if (type === 'bulletList') return inner.map((item) => `* ${item}`).join('\n');
  return inner.join(type === 'doc' ? '\n\n' : '');
}

const isValid = (node) =>
  node.type === 'text' ? node.text !== '' : node.content?.length > 0 && node.content.every(isValid);

function jira(data, isCloud) {
  const context = isCloud ? '' : '/jira';
  const address = data.origin + context;
  const keyOf = ({ number, moved }) => (moved ? `OPS-${number + 500}` : `SHOP-${number}`);
  const idOf = ({ number }) => String(10_000 + number);
  const userOf = ({ id, name }) => ({ [isCloud ? 'accountId' : 'key']: `user${id}`, displayName: name });
  const commentOf = ({ id, author, body, at, restricted }) => ({
    id: String(id),
    author: userOf(author),
    body,
    created: at.replace('Z', '+0000'),
    ...(restricted && { visibility: { type: 'role', value: 'Administrators' } }),
  });
  const commentPage = ({ comments }, startAt, size) => ({
    startAt,
    maxResults: size,
    total: comments.length,
    comments: comments.slice(startAt, startAt + size).map(commentOf),
  });

  function issueOf(ticket, query) {
    const all = {
      summary: ticket.title,
      description: ticket.description || null,
      issuetype: { name: ticket.type ?? 'Story' },
      [CRITERIA]: ticket.criteria ?? null,
      comment: commentPage(ticket, 0, EMBEDDED_COMMENTS),
      attachment: ticket.files.map(({ id, name, content, link }) => ({
        filename: name,
        size: content.length,
        content:
          link ?? `${address}${isCloud ? '/rest/api/2/attachment/content' : '/secure/attachment'}/${id}`,
      })),
    };
    // A search gives only ids unless fields are named.
    const named = query.get('fields')?.split(',') ?? [];
    const fields = Object.fromEntries(Object.entries(all).filter(([name]) => named.includes(name)));
    return { id: idOf(ticket), key: keyOf(ticket), fields };
  }

  function search(path, query) {
    if (isCloud !== path.endsWith('/jql'))
      return refusal(isCloud ? 410 : 404, 'The requested API has been removed.');
    if (query.get('jql') !== 'project = SHOP')
      return refusal(400, 'Error in the JQL Query: Expecting an operator.');
    const found = data.tickets.filter(({ deleted, moved }) => !deleted && !moved);
    const startAt = Number(isCloud ? atob(query.get('nextPageToken') ?? '') : query.get('startAt'));
    const end = startAt + Math.min(Number(query.get('maxResults')), LARGEST_PAGE);
    const issues = found.slice(startAt, end).map((ticket) => issueOf(ticket, query));
    if (!isCloud) return { json: { startAt, maxResults: LARGEST_PAGE, total: found.length, issues } };
    return {
      json: {
        issues,
        isLast: end >= found.length,
        ...(end < found.length && { nextPageToken: btoa(String(end)) }),
      },
    };
  }

  function write(ticket, person, version, { body }, commentId) {
    const isDocument = body?.type === 'doc' && isValid(body);
    if (version === '3' ? !isDocument : typeof body !== 'string')
      return refusal(400, 'Comment body is not valid!');
    if (JSON.stringify(body).length > 34_000) return refusal(400, 'The entered text is too long.');
    const fields = { body: isDocument ? wikiOf(body) : body, sent: body };
    if (!commentId) return { status: 201, json: commentOf(data.comment(ticket, person, '', fields)) };
    const comment = ticket.comments.find(({ id }) => String(id) === commentId);
    if (comment.author !== person)
      return refusal(400, 'You do not have the permission to edit this comment.');
    return { json: commentOf(Object.assign(comment, fields)) };
  }

  function serve(request) {
    const { method, url, body } = request;
    const query = url.searchParams;
    const person = data.personOf(request, (token) =>
      isCloud ? data.basic(data.email, token) : `Bearer ${token}`,
    );
    // A search with a bad token is answered as a stranger's: with nothing, and no error.
    if (!person && request.path.includes('/search'))
      return { headers: { 'x-seraph-loginreason': 'AUTHENTICATED_FAILED' }, json: { issues: [], total: 0 } };
    if (!person)
      return { status: 401, headers: { 'content-type': 'text/plain' }, body: 'Client must be authenticated' };
    const file = /attachment\/(?:content\/)?(\d+)$/.exec(request.path)?.[1];
    if (file && isCloud)
      return { status: 303, headers: { location: `${data.elsewhere.origin}/file/${file}` } };
    if (file) return { body: data.files[file].content };

    const [, version, path] =
      new RegExp(`^${context}/rest/api/(2${isCloud ? '|3' : ''})/(.*)`).exec(request.path) ?? [];
    if (!path) return data.webPage(404);
    if (path === 'myself') return { json: userOf(person) };
    if (path === 'field') return { json: FIELDS };
    if (path.startsWith('search')) return search(path, query);
    const [, reference, comments, commentId] = path.split('/');
    const ticket = data.tickets.find((one) =>
      [idOf(one), keyOf(one), `SHOP-${one.number}`].includes(reference),
    );
    if (!ticket || ticket.deleted)
      return refusal(404, 'Issue does not exist or you do not have permission to see it.');
    if (!comments)
      return method === 'GET' ? { json: issueOf(ticket, query) } : refusal(405, 'Not in this stand-in.');
    if (method === 'GET') return { json: commentPage(ticket, Number(query.get('startAt')), LARGEST_PAGE) };
    return write(ticket, person, version, body, commentId);
  }

  return {
    address,
    serve,
    keyOf,
    query: 'project = SHOP',
    linkOf: (ticket) => `${address}/browse/${keyOf(ticket)}`,
  };
}

export const jiraCloud = (data) => jira(data, true);
export const jiraDataCenter = (data) => jira(data, false);
