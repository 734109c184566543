import { readFileSync, writeSync } from 'node:fs';
import { judgeToolCall } from '../../core/hooks/agent/judge-tool-call';
import { readToolCall } from '../../core/hooks/agent/tool-call';
import { describeFailure, failureOf } from '../../shared/contract/failure';
import { wordRefusal } from './word-refusal';

async function readInput(): Promise<string> {
  try {
    return readFileSync(0, 'utf8');
  } catch {
    // A pipe that does not block has nothing to give until its writer is ready. Streams can wait, but load slowly.
    return (await import('node:stream/consumers')).text(process.stdin);
  }
}

/** Claude Code lets a call through on any status but 2, so a failure denies it as well. */
export async function runHook(home?: string): Promise<void> {
  let refusal: string | undefined;
  try {
    const call = readToolCall(await readInput(), process.cwd());
    const found = judgeToolCall(call, home);
    refusal = found && wordRefusal(found, call.cwd);
  } catch (error) {
    refusal = `amigos hook: ${describeFailure(failureOf(error))}`;
  }
  // Ending at once saves the few milliseconds in which Node would tidy up.
  if (refusal === undefined) process.exit(0);
  try {
    // process.stderr would first load the network stack.
    writeSync(2, `${refusal}\n`);
  } finally {
    process.exit(2);
  }
}
