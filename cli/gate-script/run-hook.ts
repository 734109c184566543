import { readFileSync, writeSync } from 'node:fs';
import { judgeToolCall } from '../../core/hooks/agent/judge-tool-call';
import { readToolCall } from '../../core/hooks/agent/tool-call';
import { describeFailure, failureOf } from '../../shared/contract/failure';
import { failureStatus } from './failure-status';
import { wordRefusal } from './word-refusal';

async function readInput(): Promise<string> {
  try {
    return readFileSync(0, 'utf8');
  } catch {
    // A pipe that does not block has nothing to give until its writer is ready. Streams can wait, but load slowly.
    return (await import('node:stream/consumers')).text(process.stdin);
  }
}

export async function runHook(home?: string): Promise<void> {
  let refusal: string | undefined;
  let status = 2;
  let wantsJson: boolean | undefined;
  try {
    const call = readToolCall(await readInput(), process.cwd());
    ({ wantsJson } = call);
    const found = judgeToolCall(call, home);
    refusal = found && wordRefusal(found, call.cwd);
  } catch (error) {
    refusal = `amigos hook: ${describeFailure(failureOf(error))}`;
    status = failureStatus();
  }
  // Ending at once saves the few milliseconds in which Node would tidy up.
  if (refusal === undefined) process.exit(0);
  try {
    // process.stderr would first load the network stack.
    writeSync(2, `${refusal}\n`);
    if (wantsJson && status === 2)
      writeSync(1, JSON.stringify({ permissionDecision: 'deny', permissionDecisionReason: refusal }));
  } finally {
    process.exit(status);
  }
}
