type Queues = Map<string, Promise<unknown>>;

const checkouts: Queues = new Map();
const remotes: Queues = new Map();
const background = new Map<string, AbortController>();

function enqueue<T>(queues: Queues, root: string, step: () => Promise<T>): Promise<T> {
  const done = (queues.get(root) ?? Promise.resolve()).then(step);
  queues.set(
    root,
    done.catch(() => undefined),
  );
  return done;
}

/** Runs one step at a time on a checkout. No such step may wait for a remote, which can hang for minutes. */
export function inTurn<T>(root: string, step: () => Promise<T>): Promise<T> {
  return enqueue(checkouts, root, step);
}

/** Runs one step at a time against a repository's remotes. A background step is stopped to make way. */
export function inRemoteTurn<T>(root: string, step: () => Promise<T>): Promise<T> {
  background.get(root)?.abort();
  return enqueue(remotes, root, step);
}

/** Takes a turn at the remotes for a step that nobody asked for, until somebody asks for another. */
export function inBackgroundTurn<T>(root: string, step: (makeWay: AbortSignal) => Promise<T>): Promise<T> {
  const makeWay = new AbortController();
  const done = inRemoteTurn(root, () => step(makeWay.signal));
  background.set(root, makeWay);
  return done;
}
