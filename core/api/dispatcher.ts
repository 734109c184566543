import type { Dispatch } from '../../shared/api/transport';
import { Failure, failureOf } from '../../shared/contract/failure';
import type { Domain } from '../session/handle';
import type { Session } from '../session/session';
import { asAction } from '../story/action';

// Loaded on first use, so that a command pays only for its own domain's libraries.
const DOMAINS = new Map<string, () => Promise<{ default: Domain }>>([
  ['workspace', () => import('./workspace')],
  ['story', () => import('./story')],
  ['tables', () => import('./tables')],
  ['lock', () => import('./lock')],
  ['guard', () => import('./hooks')],
  ['personas', () => import('./personas')],
  ['sources', () => import('./sources')],
  ['across', () => import('./across')],
  ['checks', () => import('./checks')],
  ['backlog', () => import('./import')],
  ['trackers', () => import('./trackers')],
  ['briefs', () => import('./briefs')],
  ['git', () => import('./sharing')],
  ['evidence', () => import('./evidence')],
  ['report', () => import('./report')],
  ['errors', () => import('./errors')],
]);

/** The one way into core for every host. It validates the input and never throws. */
export function createDispatcher(session: Session): Dispatch {
  return async (name, input, options = {}) => {
    try {
      const domain = (await DOMAINS.get(name.split('.')[0] ?? '')?.())?.default;
      const command = domain?.commands[name];
      const handler = domain?.handlers[name];
      if (!command || !handler) throw new Failure('unknown-command', `There is no command “${name}”.`);
      if (session.agent !== undefined && command.caller !== 'anyone')
        throw new Failure('person-only', `Only a person can do this: ${command.description}`);

      const parsed = command.input.safeParse(input);
      if (!parsed.success) {
        const causes = parsed.error.issues.map(
          ({ path, message }) => `${path.join('.') || 'input'}: ${message}`,
        );
        throw new Failure('invalid-input', causes.join('; '));
      }
      await session.finishInterruptedWrite();
      const signal = options.signal ?? new AbortController().signal;
      const progress = options.onProgress ?? (() => undefined);
      const { value, ...made } = await asAction(() => handler(parsed.data, { session, signal, progress }));
      return { ok: true, value: value ?? null, ...made };
    } catch (error) {
      return { ok: false, failure: failureOf(error, name) };
    }
  };
}
