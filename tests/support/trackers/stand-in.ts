import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { azure } from './azure';
import { github } from './github';
import { jiraCloud, jiraDataCenter } from './jira';

const DIALECTS = { 'jira-cloud': jiraCloud, 'jira-dc': jiraDataCenter, azure, github };
export const SERVICE_NAMES = Object.keys(DIALECTS);

export const PEOPLE = {
  owner: { id: 1, name: 'Olivia', token: 'token-of-olivia-0123456789' },
  teammate: { id: 2, name: 'Tom', token: 'token-of-tom-0123456789' },
  lawyer: { id: 3, name: 'Lena', token: 'token-of-lena-0123456789' },
};
export const EMAIL = 'someone@example.com';

const servers = [];

export function closeStandIns() {
  for (const server of servers.splice(0)) server.close().closeAllConnections();
}

/** A loopback server that records its requests. `answer` gives `{status, headers, json or body}`, or ends `socket`. */
async function listen(answer) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const { method, headers, socket } = incoming;
    const sent = await text(incoming);
    const url = new URL(incoming.url, origin);
    const request = {
      method,
      headers,
      url,
      path: decodeURIComponent(url.pathname),
      body: sent && JSON.parse(sent),
    };
    requests.push(request);
    const reply = await answer(request);
    if (reply.drop === 'at once') return socket.destroy();
    const body = reply.body ?? JSON.stringify(reply.json ?? {});
    const type = reply.body ? 'application/octet-stream' : 'application/json; charset=utf-8';
    response.writeHead(reply.status ?? 200, { 'content-type': type, ...reply.headers });
    if (reply.drop) response.write(body.slice(0, body.length / 2), () => socket.destroy());
    else response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  servers.push(server);
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { origin, requests, close: () => server.close().closeAllConnections() };
}

export const webPage = (status) => ({
  status,
  headers: { 'content-type': 'text/html' },
  body: '<!DOCTYPE html><html><title>Sign in</title></html>',
});

/** A tracker on loopback, written from its service's documentation. `elsewhere` is a second server, for files. */
export async function standIn(service) {
  const tickets = [];
  const files = [];
  const faults = [];
  let lastComment = 100;
  const elsewhere = await listen(({ path }) => ({
    body: files[Number(path.split('/').pop())]?.content ?? 'nothing',
  }));
  const server = await listen((request) => {
    const fault = faults.find(({ when, times }) => times > 0 && when(request));
    if (!fault) return dialect.serve(request);
    fault.times--;
    return typeof fault.reply === 'function'
      ? fault.reply(() => dialect.serve(request), request)
      : fault.reply;
  });

  const data = {
    origin: server.origin,
    elsewhere,
    tickets,
    files,
    /** `header` gives the Authorization header that a token would make. */
    personOf: ({ headers }, header) =>
      Object.values(PEOPLE).find(({ token }) => headers.authorization === header(token)),
    basic: (user, token) => `Basic ${btoa(`${user}:${token}`)}`,
    email: EMAIL,
    webPage,
    comment(ticket, author, body, fields) {
      const comment = { id: ++lastComment, author, body, at: '2026-03-02T09:00:00.000Z', ...fields };
      ticket.comments.push(comment);
      return comment;
    },
  };
  const dialect = DIALECTS[service](data);

  return {
    ...server,
    ...dialect,
    service,
    elsewhere,
    comment: data.comment,
    add(fields) {
      const number = tickets.length + 1;
      const ticket = {
        number,
        title: `Story ${number}`,
        description: '',
        comments: [],
        files: [],
        ...fields,
      };
      tickets.push(ticket);
      return ticket;
    },
    attach(ticket, name, content, fields) {
      const file = { id: files.length, name, content: Buffer.from(content), ...fields };
      files.push(file);
      ticket.files.push(file);
      return file;
    },
    /** Answers the next `times` requests that `when` accepts with `reply`, or with `reply(serve, request)`. */
    fail(reply, { when = () => true, times = Infinity } = {}) {
      faults.push({ reply, when, times });
    },
    mend: () => void faults.splice(0),
    /** What `trackers.connect` takes. */
    connection: (person = PEOPLE.owner) => ({
      service,
      address: dialect.address,
      email: EMAIL,
      token: person.token,
    }),
  };
}

export const isNewComment = ({ method, path }) => method === 'POST' && /\/comments?$/.test(path);
