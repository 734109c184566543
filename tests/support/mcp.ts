import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createServer } from '../../cli/mcp/server';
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
    const [near, far] = InMemoryTransport.createLinkedPair();
    serveStdio(() => createServer(box.session.host), { transport: far });
    await client.connect(near);
  }
  return {
    client,
    /** The tool's text. It throws when the tool reports an error. */
    async use(name, input = {}) {
      const { content, isError } = await client.callTool({ name, arguments: input });
      if (isError) throw new Error(content[0].text);
      return content[0].text;
    },
  };
}
