import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { z } from 'zod';
import { Failure } from '../../shared/contract/failure';
import { sumTokens, type ListedModel, type SentRequest, type Tokens } from '../../shared/story/models';
import { CLIENTS, type Asking, type Connection, type Model, type Question, type Reply } from './client';
import { faultOf, ModelFault, quoted, tooLong } from './faults';
import { giveWay, shorten } from './give-way';
import { readAnswer } from './read-answer';
import { sentRequest } from './sent-request';
import { isSpent, runCalls } from './tool-calls';

const ATTEMPTS = 3;
const BACKOFF_MS = 500;

export interface AskOptions {
  signal: AbortSignal;
  onRequest?(request: SentRequest): void;
  onText?(jsonSoFar: string): void;
  /** Says why another attempt follows. */
  onRetry?(message: string): void;
}

/** Wraps text that a person or a repository wrote, so that it cannot close its own tag and pose as an instruction. */
export function asData(tag: string, text: string): string {
  return `<${tag}>\n${text.replace(new RegExp(`<(?=\\s*/?\\s*${tag}\\b)`, 'gi'), '&lt;')}\n</${tag}>`;
}

function askingOf(question: Question): Asking {
  return { ...question, rounds: [], without: new Set() };
}

export async function describeRequest(model: Model, question: Question): Promise<SentRequest> {
  return sentRequest(await CLIENTS[model.provider](), model, askingOf(question));
}

function stopIfCancelled(signal: AbortSignal): void {
  if (signal.aborted) throw new Failure('cancelled', 'Cancelled.');
}

function unusable(cause: string): ModelFault {
  const advice = 'Try again, or choose a model and a server that enforce a JSON schema.';
  return new ModelFault('invalid-answer', `The model’s answer cannot be used: ${cause}.`, advice, 0);
}

function faultOfStop({ stop, detail }: Reply, model: Model, mayRaise: boolean): ModelFault {
  if (stop === 'context-full') return tooLong();
  if (stop === 'refused') {
    const happened = `${model.model} declined to answer: ${quoted(detail, model.connection)}`;
    return new ModelFault('refused', happened, 'Reword the story, or choose another model.');
  }
  if (stop !== 'truncated') return unusable(`it stopped with “${detail}”`);
  const happened = `The answer was cut off at ${model.maxTokens.toLocaleString('en')} tokens.`;
  const advice = 'Split the story, lower the effort, or allow longer answers in Settings.';
  return new ModelFault('truncated', happened, advice, mayRaise ? 0 : undefined);
}

/**
 * Asks one question in a fresh context, runs the tools that the model calls, and returns the validated answer with
 * the tokens of all requests. `notes` tell the owner what the model had to do without.
 * It retries where that can help, and otherwise throws a `Failure` that says what to do.
 */
export async function askModel<Schema extends z.ZodType>(
  chosen: Model,
  asked: Question<Schema>,
  { signal, onRequest, onText, onRetry }: AskOptions,
): Promise<{ value: z.output<Schema>; tokens: Tokens; notes: string[] }> {
  const client = await CLIENTS[chosen.provider]();
  const model = { ...chosen };
  const asking = askingOf(asked);
  const used: Tokens[] = [];
  const notes: string[] = [];
  const listener = { signal, onText: (text: string) => onText?.(text), onTokens: used.push.bind(used) };
  let mayRaise = true;
  // OpenAI's SDK leaves a listener behind for each request, and Node would warn at the eleventh.
  setMaxListeners(0, signal);

  /** The answer, or else the reply whose calls are to be run. */
  async function ask(): Promise<{ value: z.output<Schema> } | Reply> {
    onRequest?.(sentRequest(client, model, asking));
    const reply = await client.send(model, asking, listener);
    const mayCall = Boolean(asking.tools?.length) && !asking.mustAnswer;
    if (reply.stop === 'calls' && reply.calls.length > 0 && mayCall) return reply;
    if (reply.stop !== 'done') throw faultOfStop(reply, model, mayRaise);
    const answer = readAnswer(reply.text, asked.schema);
    if ('value' in answer) return answer;
    asking.mustAnswer = true;
    asking.reminder = `An earlier answer was unusable (${answer.fault}). Answer with JSON that fits the schema.`;
    if (reply.freeForm) return ask();
    throw unusable(answer.fault);
  }

  async function askUntilHeard(): ReturnType<typeof ask> {
    for (let attempt = 1; ;) {
      stopIfCancelled(signal);
      try {
        return await ask();
      } catch (error) {
        stopIfCancelled(signal);
        const limit = model.maxTokens;
        if (giveWay(error, model, asking, notes)) {
          mayRaise &&= model.maxTokens === limit;
          continue;
        }
        const fault = faultOf(error, model.connection);
        if (fault.code === 'model-too-long' && shorten(model, asking, notes)) {
          onRetry?.('That was too long for the model. Trying again with less from the repository.');
          continue;
        }
        if (attempt === ATTEMPTS || fault.retryAfterMs === undefined) throw fault;
        if (fault.code === 'model-truncated') {
          model.maxTokens *= 2;
          mayRaise = false;
        }
        onRetry?.(`${fault.happened} Trying again (${attempt + 1} of ${ATTEMPTS}).`);
        await sleep(Math.max(fault.retryAfterMs, BACKOFF_MS * attempt++), undefined, { signal });
      }
    }
  }

  for (;;) {
    const heard = await askUntilHeard();
    if ('value' in heard) return { value: heard.value, tokens: sumTokens(used), notes };
    await runCalls(heard, asking, signal);
    if (!isSpent(asking.rounds)) continue;
    asking.mustAnswer = true;
    asking.reminder = 'You have used all your look-ups. Answer now, from what you have read.';
    notes.push(`${model.model} used all its look-ups, and answered from what it had read by then.`);
  }
}

export async function listModels(connection: Connection, signal: AbortSignal): Promise<ListedModel[]> {
  try {
    return await (await CLIENTS[connection.provider]()).list(connection, signal);
  } catch (error) {
    stopIfCancelled(signal);
    throw faultOf(error, connection);
  }
}
