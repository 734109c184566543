const OLDEST_NODE = 20;

/**
 * The status of a hook that failed. 2 denies the call, so that a fault frees no lock. A Node that is too old would fail
 * on every call and stop all work, so it counts as no Node at all: the agent's hook then warns, and goes on.
 */
export const failureStatus = (): number => (parseInt(process.versions.node) < OLDEST_NODE ? 1 : 2);
