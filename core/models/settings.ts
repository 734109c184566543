import { Failure } from '../../shared/contract/failure';
import { BUILT_IN } from '../../shared/story/item';
import {
  endpointSchema,
  modelSettingsSchema,
  workspaceIdSchema,
  type ModelSettings,
  type ModelStatus,
} from '../../shared/story/models';
import { seatSchema, type Seat } from '../../shared/story/personas';
import type { Session } from '../session/session';
import type { Connection, Model } from './client';
import { patientFetch } from './patient-fetch';
import { PROVIDERS, providerSchema, type Provider } from '../../shared/story/providers';

const SECTION = 'models';

function settingsOf(session: Session): ModelSettings {
  return session.user.section(SECTION, modelSettingsSchema);
}

export function saveSettings(session: Session, settings: ModelSettings): void {
  session.user.saveSection(SECTION, settings);
}

// A key is filed under its server, so changing the address never sends it to another.
function secretName(session: Session, provider: Provider): string {
  const { endpoint } = settingsOf(session);
  return PROVIDERS[provider].hosted
    ? `${provider}-key`
    : `endpoint-key ${endpoint && new URL(endpoint).origin}`;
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
  const key = session.host.env[PROVIDERS[provider].keyVariable]?.trim();
  return key ? { key, source: 'environment' } : { source: 'none' };
}

function urlOf(session: Session, provider: Provider): string {
  const { hosted } = PROVIDERS[provider];
  const url = hosted
    ? session.host.env[hosted.urlVariable]?.trim() || hosted.url
    : settingsOf(session).endpoint;
  if (!url) throw new Failure('no-model', 'Enter the server’s address first.');
  if (hosted && !endpointSchema.safeParse(url).success)
    throw new Failure(
      'invalid-input',
      `${hosted.urlVariable} must be an http or https address without a password.`,
    );
  return url.replace(/\/+$/, '');
}

function workspaceOf(session: Session, provider: Provider): string | undefined {
  const variable = PROVIDERS[provider].workspaceVariable;
  if (!variable) return undefined;
  const workspace = settingsOf(session).anthropicWorkspace ?? session.host.env[variable]?.trim();
  if (workspace && !workspaceIdSchema.safeParse(workspace).success)
    throw new Failure('invalid-input', `${variable} holds a character that no workspace id has.`);
  return workspace || undefined;
}

export async function connectionTo(session: Session, provider: Provider): Promise<Connection> {
  const { key } = await keyOf(session, provider);
  const { name, hosted, keyVariable } = PROVIDERS[provider];
  if (hosted && !key)
    throw new Failure('no-model', `There is no ${name} key. Enter one in Settings, or set ${keyVariable}.`);
  if (key && /[^!-~]/.test(key))
    throw new Failure('invalid-input', `${keyVariable} holds a space or a character that no key has.`);
  const timeoutMs = Math.ceil(settingsOf(session).timeoutSeconds * 1000);
  return {
    provider,
    url: urlOf(session, provider),
    key,
    workspace: workspaceOf(session, provider),
    timeoutMs,
    fetch: patientFetch(session.host.fetch, timeoutMs),
  };
}

async function choiceFor(session: Session, seat?: Seat): Promise<ModelSettings['default'] | null> {
  const settings = settingsOf(session);
  const choice = (seat && settings.seats[seat]) ?? settings.default;
  return PROVIDERS[choice.provider].hosted && !(await keyOf(session, choice.provider)).key ? null : choice;
}

/** The model that the user chose for a seat, or else their default one. Null when none is configured. */
export async function configuredModel(session: Session, seat?: Seat): Promise<Model | null> {
  const choice = await choiceFor(session, seat);
  if (!choice) return null;
  const room = choice.effort === 'xhigh' || choice.effort === 'max' ? 2 : 1;
  const maxTokens = settingsOf(session).maxTokens ?? PROVIDERS[choice.provider].maxTokens * room;
  return { ...choice, maxTokens, connection: await connectionTo(session, choice.provider) };
}

export async function modelStatus(session: Session): Promise<ModelStatus> {
  const reviewers = {} as ModelStatus['reviewers'];
  for (const seat of seatSchema.options)
    reviewers[seat] = (await choiceFor(session, seat))?.model ?? BUILT_IN;
  const keys = {} as ModelStatus['keys'];
  for (const provider of providerSchema.options) keys[provider] = (await keyOf(session, provider)).source;
  return {
    settings: settingsOf(session),
    keys,
    protection: await session.host.secrets.protection(),
    reviewers,
  };
}
