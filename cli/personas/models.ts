import { Failure } from '../../shared/contract/failure';
import { BUILT_IN } from '../../shared/story/item';
import {
  modelSettingsSchema,
  type Effort,
  type ModelSettings,
  type ModelStatus,
} from '../../shared/story/models';
import { SEATS, seatSchema, type Seat } from '../../shared/story/personas';
import { call, interruption, type Report } from '../host/action';
import { PROVIDERS, type Provider } from '../../shared/story/providers';

export interface ModelsFlags {
  list?: boolean;
  use?: string;
  role?: Seat;
  effort?: Effort;
  provider?: Provider;
  endpoint?: string;
  anthropicWorkspace?: string;
  timeout?: number;
  maxTokens?: number;
  reset?: boolean;
}

function providerOf({ provider, endpoint, role }: ModelsFlags, settings: ModelSettings): Provider {
  return (
    provider ??
    (endpoint ? 'openai-compatible' : ((role && settings.seats[role]) ?? settings.default).provider)
  );
}

function changed(settings: ModelSettings, flags: ModelsFlags): ModelSettings {
  const { role, use, effort, reset } = flags;
  if (reset && !role) return modelSettingsSchema.parse({});
  const next = {
    ...settings,
    seats: Object.fromEntries(Object.entries(settings.seats).filter(([seat]) => !reset || seat !== role)),
    endpoint: flags.endpoint ?? settings.endpoint,
    anthropicWorkspace: (flags.anthropicWorkspace ?? settings.anthropicWorkspace) || undefined,
    timeoutSeconds: flags.timeout ?? settings.timeoutSeconds,
    maxTokens: flags.maxTokens ?? settings.maxTokens,
  };
  if (!use && !effort) return next;
  const present = (role && settings.seats[role]) ?? settings.default;
  const choice = use ? { provider: providerOf(flags, settings), model: use, effort } : { ...present, effort };
  return role ? { ...next, seats: { ...next.seats, [role]: choice } } : { ...next, default: choice };
}

const WITHOUT_MODEL = `No model is set up. For one, set ${PROVIDERS.anthropic.keyVariable}, or name your own server with --endpoint and --use.
With no key, “amigos refine STORY --ask” prints a request to carry to any chat.`;

function describe({ settings, reviewers }: ModelStatus): string {
  const rows = seatSchema.options.map((seat) => {
    const { provider, model, effort } = settings.seats[seat] ?? settings.default;
    const { name, hosted } = PROVIDERS[provider];
    const where = hosted ? name : settings.endpoint;
    const without = seat === 'blind-spot' ? 'not available' : 'built-in rules';
    const who =
      reviewers[seat] === BUILT_IN ? without : `${model} at ${where}${effort ? `, ${effort} effort` : ''}`;
    return `${SEATS[seat].name.padEnd(19)}${who}`;
  });
  const seatsWithout = Object.values(reviewers).filter((reviewer) => reviewer === BUILT_IN).length;
  const remarks = [
    settings.anthropicWorkspace && `Anthropic workspace: ${settings.anthropicWorkspace}`,
    seatsWithout === rows.length
      ? WITHOUT_MODEL
      : seatsWithout > 0 && `The seats without a model need ${PROVIDERS.anthropic.keyVariable}.`,
  ];
  return [rows.join('\n'), ...remarks.filter(Boolean)].join('\n\n');
}

export async function models(flags: ModelsFlags): Promise<Report> {
  if (flags.provider && !flags.use && !flags.list)
    throw new Failure(
      'usage',
      'Add --use MODEL to choose one of that provider’s models, or --list to see them.',
    );
  let status = await call('personas.status', {});
  const settings = changed(status.settings, flags);
  if (JSON.stringify(settings) !== JSON.stringify(status.settings))
    status = await call('personas.configure', settings);
  if (!flags.list) return { json: status, text: describe(status) };

  const listed = await call(
    'personas.listModels',
    { provider: providerOf(flags, settings) },
    { signal: interruption() },
  );
  const rows = listed.map(({ id, efforts }) =>
    efforts?.length ? `${id}  (effort: ${efforts.join(', ')})` : id,
  );
  return {
    json: { models: listed },
    text: rows.join('\n') || 'The connection works, but the server has no models.',
  };
}
