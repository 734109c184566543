import type { z } from 'zod';
import type { Picture } from '../../shared/sources/source';
import type { ListedModel, ModelChoice, SentRequest, Tokens } from '../../shared/story/models';
import type { Provider } from '../../shared/story/providers';

export interface Connection {
  provider: Provider;
  url: string;
  key: string | undefined;
  /** The Anthropic workspace that a key of several acts in. */
  workspace?: string;
  timeoutMs: number;
  fetch: typeof fetch;
}

export interface Model extends ModelChoice {
  connection: Connection;
  maxTokens: number;
}

/** Something that a model may call before it answers. */
export interface Tool<Input extends z.ZodType = z.ZodType> {
  name: string;
  description: string;
  /** An object. What the model gives is checked against it before `run` sees it. */
  input: Input;
  /** Its result is sent to the model, and so is the message of a `Failure`. */
  run(input: z.output<Input>): Promise<string>;
}

export interface Question<Schema extends z.ZodType = z.ZodType> {
  /** Instructions. Nothing that a user or a repository wrote belongs here, but for their own prompt files. */
  system: string;
  /** Data that many questions share. It is cached with the instructions. */
  context?: string;
  prompt: string;
  pictures?: Picture[];
  tools?: Tool[];
  /** An object. Anthropic takes no records, no recursion, and at most 24 optional and 16 nullable fields. */
  schema: Schema;
}

export interface ToolCall {
  id: string;
  name: string;
  /** As JSON. */
  input: string;
}

/** One message in which the model called tools, and what they gave. */
export interface ToolRound {
  message: unknown;
  results: { call: ToolCall; text: string; failed: boolean }[];
}

/** A question, with all that has happened since it was first asked. */
export interface Asking extends Question {
  rounds: ToolRound[];
  /** The tools are put away: the next message must be the answer. */
  mustAnswer?: boolean;
  /** Goes last, since a model refuses a conversation whose earlier turns were edited. */
  reminder?: string;
  /** What this server has refused. */
  without: Set<'max_tokens' | 'bounds'>;
}

export interface Reply {
  text: string;
  stop: 'done' | 'calls' | 'truncated' | 'context-full' | 'refused' | 'unusable';
  /** The server's own word for why it stopped. */
  detail: string;
  calls: ToolCall[];
  /** In the vendor's form, to be sent back unchanged. */
  message: unknown;
  /** The server was not asked to enforce the schema. */
  freeForm?: boolean;
}

export interface Listener {
  signal: AbortSignal;
  onText(textSoFar: string): void;
  onTokens(tokens: Tokens): void;
}

/** One vendor's protocol. It makes a single attempt and throws what its SDK throws. */
export interface Client {
  /** Its `parts` are the texts that this client adds to the question. */
  request(model: Model, asking: Asking): SentRequest;
  send(model: Model, asking: Asking, listener: Listener): Promise<Reply>;
  list(connection: Connection, signal: AbortSignal): Promise<ListedModel[]>;
}

/** Loaded on first use, since each brings its vendor's SDK. */
export const CLIENTS: Record<Provider, () => Promise<Client>> = {
  anthropic: async () => (await import('./anthropic')).anthropic,
  'openai-compatible': async () => (await import('./openai-compatible')).openAiCompatible,
};

/** Both SDKs read a variable of extra headers when they are made, and it could replace the key. */
export function withoutVariable<T>(name: string, make: () => T): T {
  const value = process.env[name];
  Reflect.deleteProperty(process.env, name);
  try {
    return make();
  } finally {
    if (value !== undefined) process.env[name] = value;
  }
}
