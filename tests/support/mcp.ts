import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { AMIGOS } from './sandbox';

/**
 * The official MCP client on a workspace. `built` starts `amigos mcp`; otherwise the server runs in this process.
 * `person` fills in the forms, and `modern` speaks the protocol of July 2026.
 */
export async function agentOn(box, { built, person, modern } = {}) {
  const client = new Client(
    { name: 'robot', version: '1.0.0' },
    {
      capabilities: person ? { elicitation: { form: {} } } : {},
      versionNegotiation: { mode: modern ? { pin: '2026-07-28' } : 'legacy' },
    },
  );
  if (person) client.setRequestHandler('elicitation/create', ({ params }) => person(params));
  if (built) {
    const args = [AMIGOS, 'mcp', box.root];
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env: box.env() }));
  } else {
    // Imported here, since Playwright cannot load the server's source.
    const { createServer } = await import('../../cli/mcp/server');
    const [near, far] = InMemoryTransport.createLinkedPair();
    serveStdio(() => createServer(box.session.host), { transport: far });
    await client.connect(near);
  }
  /** The tool's text. It throws when the tool reports an error. */
  async function use(name, input = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(content[0].text);
    return content[0].text;
  }
  /** All parts of a long result, joined. */
  async function read(name, input) {
    const [text, next] = (await use(name, input)).split(/\n\[Part \d+ of \d+\. (?:.* part (\d+)\.|.*)\]$/);
    return next ? text + (await read(name, { ...input, part: Number(next) })) : text;
  }
  return { client, use, read };
}

const RULE = 'A member can hold 3 reservations at most';
export const DRAFT = `As a member, I want to reserve a book, so that I get it next.\n\nAcceptance criteria:\n- ${RULE}`;

/** What a model might reply to the request for a round on `DRAFT`. `ba` adds to the analyst's answer. */
export function reviewFor(request, ba = {}) {
  const [story, ticket] = ['story', 'request'].map(
    (name) => [...request.matchAll(new RegExp(`"${name}": "(.*)"`, 'g'))].at(-1)[1],
  );
  const gherkin = `Scenario: A fourth reservation
  Given a member with 3 reservations
  When the member reserves a book
  Then the member sees "Reservation limit reached"`;
  const question = {
    text: 'How long is a reserved book kept?',
    why: 'The next member waits meanwhile.',
    cost: 'high',
    options: [{ text: 'For 3 days' }, { text: 'For 7 days' }],
  };
  return JSON.stringify({
    story,
    request: ticket,
    ba: { says: 'One rule.', claims: [{ text: RULE, quote: RULE }], questions: [question], ...ba },
    tester: { says: 'The limit.', scenarios: [{ gherkin, claim: RULE }] },
    technician: { says: 'Nothing to add.' },
  });
}
