import type { InputRequiredResult, ServerContext } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Call } from '../../shared/api/commands';

export interface ToolContext {
  /** Reaches only the commands that anyone may call, under the agent's name. */
  call: Call;
  /** As the client introduced itself. */
  client: string;
  /** The client can put a form before the person. */
  canElicit: boolean;
  request: ServerContext['mcpReq'];
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  description: string;
  /** It adds something to the workspace. No tool removes anything. */
  writes?: true;
  /** Its result grows with the story, and is given in parts. */
  long?: true;
  input: Input;
  run(input: z.output<Input>, context: ToolContext): Promise<string | InputRequiredResult>;
}

/** Gives `run` the type of its input. */
export function tool<Input extends z.ZodObject>(declared: Tool<Input>): Tool {
  return declared;
}

/** Whatever a client calls itself, its work cannot pass for a person's. */
export const agentName = (client: string): string => `${client} (agent)`;

export const storyInput = z.string().min(1).describe('The story’s id, title or @story- tag');

const MOST_LISTED = 40;

/** A titled list that says what it leaves out. Empty when there are no entries. */
export function listed(title: string, entries: string[], advice = ''): string {
  if (entries.length === 0) return '';
  const rest = entries.length - MOST_LISTED;
  const more = rest > 0 ? [`… and ${rest} more. ${advice}`.trimEnd()] : [];
  return [`${title}:`, ...entries.slice(0, MOST_LISTED).map((entry) => `- ${entry}`), ...more].join('\n');
}
