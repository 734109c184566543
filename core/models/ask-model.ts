import { setTimeout as sleep } from 'node:timers/promises';
import type { z } from 'zod';
import { Failure } from '../../shared/contract/failure';
import { sumTokens, type ListedModel, type SentRequest, type Tokens } from '../../shared/story/models';
import { CLIENTS, type Connection, type Model, type Question, type Reply } from './client';
import { faultOf, ModelFault, quoted, tooLong } from './faults';
import { readAnswer } from './read-answer';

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

export async function describeRequest(model: Model, question: Question): Promise<SentRequest> {
  const parts = [
    { title: 'Instructions', text: question.system },
    { title: 'From the repository', text: question.context ?? '' },
    { title: 'The story', text: question.prompt },
  ];
  const request = (await CLIENTS[model.provider]()).request(model, question);
  return { ...request, parts: parts.filter(({ text }) => text) };
}

function stopIfCancelled(signal: AbortSignal): void {
  if (signal.aborted) throw new Failure('cancelled', 'Cancelled.');
}

function unusable(cause: string): ModelFault {
  const advice = 'Try again, or choose a model and a server that enforce a JSON schema.';
  return new ModelFault('invalid-answer', `The model’s answer cannot be used: ${cause}.`, advice, 0);
}

function faultOfStop({ stop, detail }: Reply, model: Model, raisedLimit: boolean): ModelFault {
  if (stop === 'context-full') return tooLong();
  if (stop === 'refused') {
    const happened = `${model.model} declined to answer: ${quoted(detail, model.connection)}`;
    return new ModelFault('refused', happened, 'Reword the story, or choose another model.');
  }
  if (stop !== 'truncated') return unusable(`it stopped with “${detail}”`);
  const happened = `The answer was cut off at ${model.maxTokens.toLocaleString('en')} tokens.`;
  const advice = 'Split the story, lower the effort, or allow longer answers in Settings.';
  return new ModelFault('truncated', happened, advice, raisedLimit ? undefined : 0);
}

/**
 * Asks one question in a fresh context and returns the validated answer, with the tokens of all attempts.
 * It retries where that can help, and otherwise throws a `Failure` that says what to do.
 */
export async function askModel<Schema extends z.ZodType>(
  chosen: Model,
  asked: Question<Schema>,
  { signal, onRequest, onText, onRetry }: AskOptions,
): Promise<{ value: z.output<Schema>; tokens: Tokens; notes: string[] }> {
  const client = await CLIENTS[chosen.provider]();
  const model = { ...chosen };
  const question = { ...asked };
  const used: Tokens[] = [];
  const listener = { signal, onText: (text: string) => onText?.(text), onTokens: used.push.bind(used) };

  for (let attempt = 1; ; attempt++) {
    stopIfCancelled(signal);
    const request = await describeRequest(model, question);
    onRequest?.(request);
    try {
      const reply = await client.send(model, question, listener);
      if (reply.stop !== 'done') throw faultOfStop(reply, model, model.maxTokens > chosen.maxTokens);
      const answer = readAnswer(reply.text, asked.schema);
      if ('value' in answer) return { value: answer.value, tokens: sumTokens(used), notes: [] };
      question.prompt = `${asked.prompt}\n\nAn earlier answer was unusable (${answer.fault}). Answer with JSON that fits the schema.`;
      throw unusable(answer.fault);
    } catch (error) {
      stopIfCancelled(signal);
      const fault = faultOf(error, model.connection);
      if (attempt === ATTEMPTS) throw fault;
      if (fault.code === 'model-too-long' && question.context) {
        question.context = undefined;
        onRetry?.('That was too long for the model. Trying again without the glossary and the step wording.');
        continue;
      }
      if (fault.retryAfterMs === undefined) throw fault;
      if (fault.code === 'model-truncated') model.maxTokens *= 2;
      onRetry?.(`${fault.happened} Trying again (${attempt + 1} of ${ATTEMPTS}).`);
      await sleep(Math.max(fault.retryAfterMs, BACKOFF_MS * attempt), undefined, { signal });
    }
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
