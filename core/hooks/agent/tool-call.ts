import path from 'node:path';
import { Failure } from '../../../shared/contract/failure';

export type ToolInput = Record<string, unknown>;

/** What a PreToolUse event says that the agent is about to do. */
export interface ToolCall {
  tool: string;
  input: ToolInput;
  cwd: string;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function readToolCall(text: string, cwd: string): ToolCall {
  const event = parse(text);
  if (!isObject(event) || typeof event.tool_name !== 'string' || !isObject(event.tool_input)) {
    throw new Failure(
      'usage',
      'Standard input should be a PreToolUse event: JSON with tool_name and tool_input.',
    );
  }
  return {
    tool: event.tool_name,
    input: event.tool_input,
    cwd: path.resolve(cwd, typeof event.cwd === 'string' ? event.cwd : ''),
  };
}
