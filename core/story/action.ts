import { AsyncLocalStorage } from 'node:async_hooks';

/** One command of a person's, however many times it saves. */
export interface Action {
  /** The step to undo that it made. */
  step?: number;
}

const running = new AsyncLocalStorage<{ action?: Action }>();

export function currentAction(): Action | undefined {
  return running.getStore()?.action;
}

export async function asAction<T>(work: () => T | Promise<T>): Promise<Action & { value: T }> {
  const scope: { action?: Action } = { action: {} };
  try {
    const value = await running.run(scope, work);
    return { value, ...scope.action };
  } finally {
    // A timer that it started is no part of it.
    scope.action = undefined;
  }
}
