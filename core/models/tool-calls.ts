import { Failure } from '../../shared/contract/failure';
import type { Asking, Reply, Tool, ToolCall, ToolRound } from './client';
import { readAnswer } from './read-answer';

/** For one question. No call starts once the calls or the characters are used up. */
export const TOOL_BUDGET = { rounds: 10, calls: 30, characters: 120_000 };

type Result = ToolRound['results'][number];

function hasRoom(results: Result[]): boolean {
  const characters = results.reduce((sum, { text }) => sum + text.length, 0);
  return results.length < TOOL_BUDGET.calls && characters < TOOL_BUDGET.characters;
}

export function isSpent(rounds: ToolRound[]): boolean {
  return rounds.length >= TOOL_BUDGET.rounds || !hasRoom(rounds.flatMap(({ results }) => results));
}

async function run(call: ToolCall, tools: Tool[]): Promise<Result> {
  const refuse = (text: string): Result => ({ call, text, failed: true });
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool) return refuse(`There is no such tool. Use ${tools.map(({ name }) => name).join(' or ')}.`);
  const input = readAnswer(call.input.trim() || '{}', tool.input);
  if ('fault' in input) return refuse(`The input cannot be used: ${input.fault}.`);
  try {
    return { call, text: (await tool.run(input.value)) || 'Nothing.', failed: false };
  } catch (error) {
    if (!(error instanceof Failure) || error.code === 'cancelled') throw error;
    return refuse(error.message);
  }
}

/** Adds a round in which every call has a result, as both protocols demand. */
export async function runCalls(
  { calls, message }: Reply,
  asking: Asking,
  signal: AbortSignal,
): Promise<void> {
  const earlier = asking.rounds.flatMap(({ results }) => results);
  const results: Result[] = [];
  for (const call of calls) {
    results.push(
      hasRoom([...earlier, ...results]) && !signal.aborted
        ? await run(call, asking.tools ?? [])
        : { call, text: 'Not run: you have used all your look-ups.', failed: true },
    );
  }
  asking.rounds.push({ message, results });
}
