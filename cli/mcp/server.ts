import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  McpServer,
  type ClientCapabilities,
  type Implementation,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { createDispatcher } from '../../core/api/dispatcher';
import { Session } from '../../core/session/session';
import type { Host } from '../../core/workspace/host';
import { version } from '../../package.json';
import { callThrough } from '../../shared/api/transport';
import { describeFailure, failureOf } from '../../shared/contract/failure';
import { oneLine } from '../../shared/markdown/print';
import { askPerson } from './ask-person';
import { briefTools } from './brief-tools';
import { buildingTools } from './building-tools';
import { inParts } from './in-parts';
import { addPrompts, INSTRUCTIONS } from './prompts';
import { refiningTools } from './refining-tools';
import { tableTool } from './table-tool';
import { agentName, type ToolContext } from './tool';

const LONGEST_NAME = 60;

interface Envelope {
  [CLIENT_INFO_META_KEY]?: Implementation;
  [CLIENT_CAPABILITIES_META_KEY]?: ClientCapabilities;
}

/** A client introduces itself with each request since the protocol of July 2026, and once before that. */
function clientOf(
  { server }: McpServer,
  { mcpReq }: ServerContext,
): Pick<ToolContext, 'client' | 'canElicit'> {
  const envelope: Envelope = mcpReq.envelope ?? {};
  const info = envelope[CLIENT_INFO_META_KEY] ?? server.getClientVersion();
  const { elicitation } = envelope[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities() ?? {};
  return {
    client: oneLine(info?.name ?? '').slice(0, LONGEST_NAME) || 'MCP client',
    canElicit: elicitation !== undefined && (elicitation.form !== undefined || !elicitation.url),
  };
}

/** The workspace at the host's folder, for one coding agent. */
export function createServer(host: Host): McpServer {
  const server = new McpServer({ name: 'three-amigos', version }, { instructions: INSTRUCTIONS });
  const session = new Session(host);
  const dispatch = createDispatcher(session);
  // The user's own session serves one purpose: to record what the user typed into the client's form.
  const asPerson = callThrough(createDispatcher(new Session(host)));

  const tools = [...buildingTools, tableTool, ...refiningTools, ...briefTools, askPerson(asPerson)];
  for (const tool of tools.map((each) => (each.long ? inParts(each) : each))) {
    const { name, title, description, input, writes = false } = tool;
    const annotations = { readOnlyHint: !writes, destructiveHint: false, openWorldHint: false };
    server.registerTool(
      name,
      { title, description, inputSchema: input, annotations },
      async (given, context) => {
        const request = context.mcpReq;
        const client = clientOf(server, context);
        session.agent = agentName(client.client);
        const call = callThrough((command, fields) => dispatch(command, fields, { signal: request.signal }));
        try {
          const result = await tool.run(given, { ...client, call, request });
          return typeof result === 'string' ? { content: [{ type: 'text', text: result }] } : result;
        } catch (error) {
          return {
            content: [{ type: 'text', text: describeFailure(failureOf(error, name)) }],
            isError: true,
          };
        }
      },
    );
  }
  addPrompts(server);
  return server;
}
