import type { Call } from '../../shared/api/commands';
import { callThrough } from '../../shared/api/transport';
import { toastFailure } from '../ui/toasts';
import { withDecider } from './decider';
import { notingSteps } from './steps';
import { transport } from './transport';

/** For the save that other calls wait for. */
export const callAtOnce = callThrough(notingSteps(transport.dispatch));

let saving: Promise<unknown> = Promise.resolve();

/** Makes later calls wait for this save, so that a click straight after typing acts on what was typed. */
export function holdCallsFor(save: Promise<unknown>): void {
  saving = Promise.allSettled([saving, save]).then(() => undefined);
}

/** Runs a command in core, and throws a `Failure` when it fails. */
export const call: Call = async (name, input, options) => {
  const named = withDecider(name, input);
  await saving;
  return callAtOnce(name, named, options);
};

/** Shows a failure as a toast, and gives undefined in its place. */
export async function attempt<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    toastFailure(error);
    return undefined;
  }
}
