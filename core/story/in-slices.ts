import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 8;

/** Hands out the items with short pauses, so that other commands are answered during work on a long backlog. */
export async function* inSlices<T>(items: Iterable<T>, signal?: AbortSignal): AsyncGenerator<T> {
  let pauseAt = Date.now() + SLICE_MS;
  for (const item of items) {
    yield item;
    if (Date.now() < pauseAt) continue;
    await setImmediate();
    signal?.throwIfAborted();
    pauseAt = Date.now() + SLICE_MS;
  }
}
