import { z } from 'zod';
import { seatSchema, type Seat } from './personas';
import { PROVIDERS, providerSchema, type Provider } from './providers';
import { stored } from './stored';

export const effortSchema = z.enum(['low', 'medium', 'high', 'xhigh', 'max']);
export type Effort = z.infer<typeof effortSchema>;

const choiceSchema = z.object({
  provider: providerSchema,
  model: z.string().trim().min(1, 'name a model'),
  /** Left out, the model decides; not every model takes one. */
  effort: effortSchema.optional(),
});
export type ModelChoice = z.infer<typeof choiceSchema>;

export const DEFAULT_CHOICE: ModelChoice = { provider: 'anthropic', model: 'claude-sonnet-5-6' };

/** The reviewer of a pasted reply, unless the user names one. */
export const OWN_CHAT = 'own chat';

export const endpointSchema = z
  .url({ protocol: /^https?$/, error: 'write an address such as http://localhost:11434/v1' })
  .regex(/^https?:\/\/[^@?#]*$/i, 'leave passwords and parameters out of the address');

export const workspaceIdSchema = z
  .string()
  .trim()
  .regex(/^[\w-]{1,100}$/, 'a workspace id is one word, such as wrkspc_01AbC');

/** The `models` section of the user's own settings. */
export const modelSettingsSchema = z
  .object({
    default: choiceSchema.default(DEFAULT_CHOICE),
    seats: z.partialRecord(seatSchema, choiceSchema).default({}),
    /** The OpenAI-compatible server. */
    endpoint: endpointSchema.optional(),
    /** For an Anthropic key that is not scoped to one workspace. */
    anthropicWorkspace: workspaceIdSchema.optional(),
    /** What the user calls the chat that they carry requests to. */
    chat: z.string().trim().min(1).max(60).optional(),
    /** How long a model may be silent before the attempt is given up. */
    timeoutSeconds: z.number().positive().max(3600).default(180),
    maxTokens: z.number().int().min(64).optional(),
  })
  .refine(
    ({ endpoint, seats, default: choice }) =>
      endpoint || [choice, ...Object.values(seats)].every(({ provider }) => PROVIDERS[provider].hosted),
    { path: ['endpoint'], message: 'a model on your own server needs that server’s address' },
  );
export type ModelSettings = z.infer<typeof modelSettingsSchema>;

/** Everything that a page may know about the models. It never holds a key. */
export interface ModelStatus {
  settings: ModelSettings;
  keys: Record<Provider, 'stored' | 'environment' | 'none'>;
  protection: 'keyring' | 'memory';
  /** A model's id, or `built-in`. */
  reviewers: Record<Seat, string>;
}

export interface ListedModel {
  id: string;
  name: string;
  /** Null when the server does not say. */
  efforts: Effort[] | null;
}

/** `input` includes `cached`. */
export const tokensSchema = stored({ input: z.number(), cached: z.number(), output: z.number() });
export type Tokens = z.infer<typeof tokensSchema>;

export function sumTokens(all: (Tokens | undefined)[]): Tokens {
  const sum = (kind: keyof Tokens): number => all.reduce((total, tokens) => total + (tokens?.[kind] ?? 0), 0);
  return { input: sum('input'), cached: sum('cached'), output: sum('output') };
}

export function describeTokens({ input, cached, output }: Tokens): string {
  const count = (tokens: number): string => tokens.toLocaleString('en');
  return `${count(input)} tokens in${cached ? ` (${count(cached)} cached)` : ''}, ${count(output)} out`;
}

/** The title of the part that a reader looks for first. */
export const STORY_PART = 'The story';

/** All that leaves the computer in one request, but for the key. */
export interface SentRequest {
  url: string;
  /** A picture's bytes are named here, not repeated. */
  body: Record<string, unknown>;
  /** The body's texts, in order, for reading. */
  parts: { title: string; text: string }[];
}
