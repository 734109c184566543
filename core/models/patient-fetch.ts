const NODE_WAITS_MS = 300_000;

interface Dispatcher {
  dispatch(options: object, handler: unknown): boolean;
}

// Node exports no dispatcher. It keeps its own under these symbols, the newer where it has both.
function nodeDispatcher(): Dispatcher | undefined {
  const kept = (version: number): Dispatcher | undefined =>
    Reflect.get(globalThis, Symbol.for(`undici.globalDispatcher.${version}`)) as Dispatcher | undefined;
  return kept(2) ?? kept(1);
}

/** Node's fetch gives up after five silent minutes, and a model on a laptop can read for longer than that. */
export function patientFetch(plain: typeof fetch, timeoutMs: number): typeof fetch {
  if (timeoutMs < NODE_WAITS_MS) return plain;
  const dispatcher = {
    dispatch: (options: object, handler: unknown) =>
      nodeDispatcher()?.dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
  };
  return (input, init) => plain(input, { ...init, dispatcher } as RequestInit);
}
