import { z } from 'zod';
import { keysOf } from '../contract/registry';

export interface ProviderEntry {
  name: string;
  /** What the user should know before choosing it. */
  hint: string;
  /** Where its key may stand in the environment. */
  keyVariable: string;
  /** A service with an address of its own, which needs a key. Without it, the user names the server. */
  hosted?: { url: string; urlVariable: string };
  /** The longest answer, unless the user sets one. */
  maxTokens: number;
}

const ENTRIES = {
  anthropic: {
    name: 'Anthropic',
    hint: 'The story that you refine is sent there, with your glossary, step wording and related scenarios.',
    keyVariable: 'ANTHROPIC_API_KEY',
    hosted: { url: 'https://api.anthropic.com', urlVariable: 'ANTHROPIC_BASE_URL' },
    // Thinking counts towards the limit.
    maxTokens: 16_000,
  },
  'openai-compatible': {
    name: 'Your own server',
    hint: 'Any OpenAI-compatible one. With Ollama or llama.cpp, a confidential story stays on this computer.',
    keyVariable: 'AMIGOS_ENDPOINT_KEY',
    // A local model's context is often small.
    maxTokens: 4096,
  },
};

export const providerSchema = z.enum(keysOf(ENTRIES));
export type Provider = z.infer<typeof providerSchema>;

/** Each needs a client for its protocol in `core/models/client.ts`. */
export const PROVIDERS: Record<Provider, ProviderEntry> = ENTRIES;
