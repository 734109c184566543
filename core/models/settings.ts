import { Failure } from '../../shared/contract/failure';
import { BUILT_IN } from '../../shared/story/item';
import {
  endpointSchema,
  modelSettingsSchema,
  seatSchema,
  type ModelSettings,
  type ModelStatus,
  type Provider,
  type Seat,
} from '../../shared/story/models';
import type { Session } from '../session/session';
import type { Connection, Model } from './client';
import { patientFetch } from './patient-fetch';

const SECTION = 'models';
const KEY_VARIABLES = { anthropic: 'ANTHROPIC_API_KEY', 'openai-compatible': 'AMIGOS_ENDPOINT_KEY' };
// Thinking counts towards Anthropic's limit; a local model's context is often small.
const MAX_TOKENS = { anthropic: 16_000, 'openai-compatible': 4096 };

function settingsOf(session: Session): ModelSettings {
  return session.user.section(SECTION, modelSettingsSchema);
}

export function saveSettings(session: Session, settings: ModelSettings): void {
  session.user.saveSection(SECTION, settings);
}

// A key is filed under its server, so changing the address never sends it to another.
function secretName(session: Session, provider: Provider): string {
  const { endpoint } = settingsOf(session);
  return provider === 'anthropic' ? 'anthropic-key' : `endpoint-key ${endpoint && new URL(endpoint).origin}`;
}

export async function saveKey(session: Session, provider: Provider, key: string | null): Promise<void> {
  urlOf(session, provider);
  await session.host.secrets.set(secretName(session, provider), key ?? undefined);
}

async function keyOf(
  session: Session,
  provider: Provider,
): Promise<{ key?: string; source: ModelStatus['keys'][Provider] }> {
  const stored = await session.host.secrets.get(secretName(session, provider));
  if (stored) return { key: stored, source: 'stored' };
  const key = session.host.env[KEY_VARIABLES[provider]]?.trim();
  return key ? { key, source: 'environment' } : { source: 'none' };
}

function urlOf(session: Session, provider: Provider): string {
  const url =
    provider === 'anthropic'
      ? session.host.env.ANTHROPIC_BASE_URL?.trim() || 'https://api.anthropic.com'
      : settingsOf(session).endpoint;
  if (!url) throw new Failure('no-model', 'Enter the server’s address first.');
  if (!endpointSchema.safeParse(url).success)
    throw new Failure(
      'invalid-input',
      'ANTHROPIC_BASE_URL must be an http or https address without a password.',
    );
  return url.replace(/\/+$/, '');
}

export async function connectionTo(session: Session, provider: Provider): Promise<Connection> {
  const { key } = await keyOf(session, provider);
  if (provider === 'anthropic' && !key)
    throw new Failure(
      'no-model',
      'There is no Anthropic key. Enter one in Settings, or set ANTHROPIC_API_KEY.',
    );
  if (key && /[^!-~]/.test(key))
    throw new Failure(
      'invalid-input',
      `${KEY_VARIABLES[provider]} holds a space or a character that no key has.`,
    );
  const timeoutMs = Math.ceil(settingsOf(session).timeoutSeconds * 1000);
  return {
    provider,
    url: urlOf(session, provider),
    key,
    timeoutMs,
    fetch: patientFetch(session.host.fetch, timeoutMs),
  };
}

async function choiceFor(session: Session, seat?: Seat): Promise<ModelSettings['default'] | null> {
  const settings = settingsOf(session);
  const choice = (seat && settings.seats[seat]) ?? settings.default;
  return choice.provider === 'anthropic' && !(await keyOf(session, 'anthropic')).key ? null : choice;
}

/** The model that the user chose for a seat, or else their default one. Null when none is configured. */
export async function configuredModel(session: Session, seat?: Seat): Promise<Model | null> {
  const choice = await choiceFor(session, seat);
  if (!choice) return null;
  const maxTokens = settingsOf(session).maxTokens ?? MAX_TOKENS[choice.provider];
  return { ...choice, maxTokens, connection: await connectionTo(session, choice.provider) };
}

export async function modelStatus(session: Session): Promise<ModelStatus> {
  const reviewers = {} as ModelStatus['reviewers'];
  for (const seat of seatSchema.options)
    reviewers[seat] = (await choiceFor(session, seat))?.model ?? BUILT_IN;
  return {
    settings: settingsOf(session),
    keys: {
      anthropic: (await keyOf(session, 'anthropic')).source,
      'openai-compatible': (await keyOf(session, 'openai-compatible')).source,
    },
    protection: await session.host.secrets.protection(),
    reviewers,
  };
}
