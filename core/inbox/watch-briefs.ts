import { z } from 'zod';
import { briefsFolder } from '../briefs/brief-paths';
import { inBackgroundTurn } from '../git/turns';
import type { Session } from '../session/session';
import { fetchRemote, lastFetchFailure } from '../sharing/exchange';
import type { Workspace } from '../workspace/workspace';
import { takeInTicks } from './answer-brief';
import { readInbox } from './inbox';
import { newsIn } from './news';

const SETTLE_MS = 200;
// No watcher covers the authorities, or a fetch made in a terminal.
const LOOK_MS = 20_000;
const FETCH_MS = 120_000;

export const preferencesSchema = z.object({ backgroundFetch: z.boolean().default(true) });

/** Takes in ticked boxes, fetches now and then, and tells the user what is new. Returns how to stop. */
export function watchBriefs(session: Session, workspace: Workspace): () => void {
  const stop = new AbortController();
  const { signal } = stop;
  let shown: string | undefined;
  let looking = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  async function look(): Promise<void> {
    if (signal.aborted) return;
    // One that fails stays a blocker of its story, and is tried again at the next look.
    await takeInTicks(session).catch(() => undefined);
    if (signal.aborted) return;
    const inbox = await readInbox(session);
    const news = newsIn(workspace, inbox);
    const now = inbox.briefs
      .map(({ file, status, branch, sourceChanged }) => [file, status, branch, sourceChanged])
      .join();
    const before = shown;
    shown = now;
    if (before === undefined || signal.aborted) return;
    for (const each of news) session.emit({ type: 'notice', ...each });
    if (before !== now || news.length > 0) session.emit({ type: 'changed', files: [] });
  }

  // The inbox itself shows why it cannot be read.
  const lookNext = (): Promise<void> => (looking = looking.then(look).catch(() => undefined));

  async function fetchQuietly(): Promise<void> {
    // Once stopped, it must not take the turn of the watcher that follows it.
    if (signal.aborted || !session.user.section('git', preferencesSchema).backgroundFetch) return;
    const { root } = workspace;
    await inBackgroundTurn(root, async (makeWay) => {
      const until = AbortSignal.any([signal, makeWay]);
      const failure = lastFetchFailure(root);
      // The git bar shows why a fetch failed.
      const moved = await fetchRemote(root, { signal: until, unattended: true }).catch(() => false);
      if (moved || failure !== lastFetchFailure(root)) session.emit({ type: 'changed', files: [] });
    });
  }
  const fetchNext = (): void => void fetchQuietly().catch(() => undefined);

  const unsubscribe = session.subscribe((event) => {
    if (event.type !== 'changed') return;
    if (event.files.length > 0 && !event.files.some((file) => file.startsWith(briefsFolder(workspace))))
      return;
    clearTimeout(timer);
    timer = setTimeout(lookNext, SETTLE_MS);
  });
  const intervals = [setInterval(lookNext, LOOK_MS).unref(), setInterval(fetchNext, FETCH_MS).unref()];
  void lookNext().then(fetchNext);
  return () => {
    stop.abort();
    unsubscribe();
    clearTimeout(timer);
    intervals.forEach(clearInterval);
  };
}
