// GitHub's REST API for issues, at the address that GitHub Enterprise Server gives it.

const refusal = (status, message) => ({ status, json: { message, status: String(status) } });

export function github(data) {
  const { origin } = data;
  const api = `${origin}/api/v3`;
  const placeOf = ({ number, moved }) =>
    moved ? `acme/ops/issues/${number + 500}` : `acme/shop/issues/${number}`;
  const linkOf = (ticket) => `${origin}/${placeOf(ticket)}`;
  const userOf = ({ id, name }) => ({ id, login: name });
  const commentOf = ({ id, author, body, at }) => ({ id, user: userOf(author), body, created_at: at });
  const anchor = ({ id, name, link }) =>
    `<a href="${link ?? `${origin}/user-attachments/files/${id}/${encodeURIComponent(name)}`}">${name}</a>`;

  const issueOf = (ticket, { headers }) => ({
    id: 9000 + ticket.number,
    number: Number(placeOf(ticket).split('/').pop()),
    title: ticket.title,
    body: ticket.description || null,
    body_html: headers.accept.includes('full') ? ticket.files.map(anchor).join('') : undefined,
    html_url: ticket.pull ? linkOf(ticket).replace('issues', 'pull') : linkOf(ticket),
    labels: (ticket.labels ?? []).map((name) => ({ name })),
    type: ticket.type ? { name: ticket.type } : null,
    comments: ticket.comments.length,
    pull_request: ticket.pull && {},
  });

  /** The link to the next page names the repository by its id. */
  function paged(all, { url }, wrap = (items) => items) {
    const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100);
    const page = Number(url.searchParams.get('page') ?? 1);
    const next = new URL(url.href.replace('/repos/acme/shop/', '/repositories/1/'));
    next.searchParams.set('page', String(page + 1));
    const headers = page * size < all.length ? { link: `<${next}>; rel="next"` } : {};
    return { headers, json: wrap(all.slice((page - 1) * size, page * size)) };
  }

  function list(request) {
    const labels = request.url.searchParams.get('labels')?.split(',') ?? [];
    const found = data.tickets.filter(
      (one) => !one.deleted && !one.moved && labels.every((label) => one.labels?.includes(label)),
    );
    return paged(found, request, (items) => items.map((ticket) => issueOf(ticket, request)));
  }

  function search(request) {
    const [, words] = /^repo:acme\/shop is:issue ([^:]*)$/.exec(request.url.searchParams.get('q')) ?? [];
    if (!words)
      return {
        status: 422,
        json: { message: 'Validation Failed', errors: [{ message: 'The search is invalid.' }] },
      };
    const found = data.tickets.filter(({ title, pull }) => !pull && title.includes(words));
    return paged(found.slice(0, 1000), request, (items) => ({
      total_count: found.length,
      incomplete_results: false,
      items: items.map((ticket) => issueOf(ticket, request)),
    }));
  }

  function serve(request) {
    const { method, body } = request;
    const person = data.personOf(request, (token) => `Bearer ${token}`);
    if (!person) return refusal(401, 'Bad credentials');
    const file = /^\/user-attachments\/files\/(\d+)/.exec(request.path)?.[1];
    if (file) return { status: 302, headers: { location: `${data.elsewhere.origin}/file/${file}` } };
    const path = request.path
      .replace('/repositories/1/', '/repos/acme/shop/')
      .replace('/repositories/2/', '/repos/acme/ops/');
    if (path === '/api/v3/user') return { json: userOf(person) };
    if (path === '/api/v3/search/issues') return search(request);
    if (path === '/api/v3/repos/acme/shop/issues') return list(request);

    const fields = { body: body.body, sent: body.body };
    const commentId = /\/issues\/comments\/(\d+)$/.exec(path)?.[1];
    if (commentId && method === 'PATCH') {
      const comment = data.tickets
        .flatMap(({ comments }) => comments)
        .find(({ id }) => String(id) === commentId);
      if (comment.author !== person) return refusal(403, 'Must have admin rights to Repository.');
      return { json: commentOf(Object.assign(comment, fields)) };
    }
    const [, place, comments = ''] = /^\/api\/v3\/repos\/(.*\d)(\/comments)?$/.exec(path) ?? [];
    const ticket = data.tickets.find((one) =>
      [placeOf(one), `acme/shop/issues/${one.number}`].includes(place),
    );
    if (!ticket) return refusal(404, 'Not Found');
    if (ticket.deleted) return refusal(410, 'This issue was deleted');
    if (place !== placeOf(ticket))
      return {
        status: method === 'GET' ? 301 : 307,
        headers: { location: `${api}/repositories/2/issues/${ticket.number + 500}${comments}` },
      };
    if (!comments)
      return method === 'GET' ? { json: issueOf(ticket, request) } : refusal(405, 'Not in this stand-in.');
    if (method === 'GET') return paged(ticket.comments.map(commentOf), request);
    if (body.body.length > 65_536) return refusal(422, 'Body is too long (maximum is 65536 characters)');
    return { status: 201, json: commentOf(data.comment(ticket, person, '', fields)) };
  }

  return {
    address: `${origin}/acme/shop`,
    serve,
    linkOf,
    query: 'is:open',
    keyOf: ({ number }) => `GH-${number}`,
  };
}
