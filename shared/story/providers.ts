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
  /** Where the id of a workspace may stand in the environment, for a service whose keys can span several. */
  workspaceVariable?: string;
  /** The longest answer with its reasoning, unless the user sets one. The two highest efforts get twice this. */
  maxTokens: number;
}

const ENTRIES = {
  anthropic: {
    name: 'Anthropic',
    hint: 'The story that you refine is sent there, with its attachments and what the personas read of your repository.',
    keyVariable: 'ANTHROPIC_API_KEY',
    hosted: { url: 'https://api.anthropic.com', urlVariable: 'ANTHROPIC_BASE_URL' },
    workspaceVariable: 'ANTHROPIC_WORKSPACE_ID',
    maxTokens: 32_000,
  },
  'openai-compatible': {
    name: 'Your own server',
    hint: 'Any OpenAI-compatible one, such as Azure’s or Gemini’s. With Ollama or llama.cpp, a confidential story stays on this computer.',
    keyVariable: 'AMIGOS_ENDPOINT_KEY',
    maxTokens: 16_000,
  },
};

export const providerSchema = z.enum(keysOf(ENTRIES));
export type Provider = z.infer<typeof providerSchema>;

/** Each needs a client for its protocol in `core/models/client.ts`. */
export const PROVIDERS: Record<Provider, ProviderEntry> = ENTRIES;
