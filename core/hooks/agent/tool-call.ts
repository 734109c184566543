import path from 'node:path';
import { Failure } from '../../../shared/contract/failure';

export type ToolInput = Record<string, unknown>;

/** What an event says that the agent is about to do. */
export interface ToolCall {
  tool: string;
  input: ToolInput;
  cwd: string;
  /** Copilot shows its model no standard error, so it needs the reason for a refusal as JSON. */
  wantsJson?: boolean;
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The first of these fields that holds a text. Each agent has its own name for the same thing. */
export function textIn(input: ToolInput, ...names: string[]): string | undefined {
  return names.map((name) => input[name]).find((value) => typeof value === 'string');
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    return undefined;
  }
}

/** Copilot may send the arguments as JSON in a string, and sends a patch as bare text. */
function inputOf(given: unknown): ToolInput {
  const input = typeof given === 'string' ? parse(given) : given;
  return isObject(input) ? input : { input: input ?? given };
}

export function readToolCall(text: string, cwd: string): ToolCall {
  const event = parse(text);
  const tool = isObject(event) && textIn(event, 'tool_name', 'toolName');
  if (!tool) {
    throw new Failure(
      'usage',
      'Standard input should be a PreToolUse event: JSON with tool_name and tool_input.',
    );
  }
  return {
    tool,
    input: inputOf(event.tool_input ?? event.toolArgs),
    cwd: path.resolve(cwd, textIn(event, 'cwd') ?? ''),
    // Under Claude Code's field names, only its timestamp tells Copilot apart.
    wantsJson: 'toolName' in event || (event.hook_event_name === 'PreToolUse' && 'timestamp' in event),
  };
}
