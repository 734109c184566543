import { Failure } from '../../shared/contract/failure';
import { runGit, type GitOptions } from './git';
import { gitFailure } from './git-failure';

// Just under the time between background fetches, so that one that hangs is reported before the next replaces it.
const NETWORK_MS = 115_000;

/** The remote may or may not have done what it was asked. */
export class NoAnswer extends Failure {
  constructor() {
    super('unreachable', 'The remote did not answer in time.');
  }
}

/** Talks to a remote, and gives up on one that never answers. Returns git's account of it. */
export async function gitOverNetwork(
  root: string,
  args: string[],
  options: GitOptions = {},
): Promise<string> {
  options.signal?.throwIfAborted();
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), NETWORK_MS);
  const signal = AbortSignal.any([patience.signal, options.signal ?? []].flat());
  // A large repository may take as long as it needs, while it keeps coming.
  const onProgress =
    options.onProgress &&
    ((said: string): void => {
      timer.refresh();
      options.onProgress?.(said);
    });
  try {
    const { status, stdout, stderr } = await runGit(root, args, { ...options, signal, onProgress });
    // A pre-push hook may give its reason on standard output.
    if (status !== 0) throw gitFailure(args[0] ?? 'run', stdout.toString() + stderr);
    return stderr;
  } catch (error) {
    throw patience.signal.aborted ? new NoAnswer() : error;
  } finally {
    clearTimeout(timer);
  }
}
