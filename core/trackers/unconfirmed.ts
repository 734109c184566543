import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { Failure } from '../../shared/contract/failure';
import { errorCode, fileFailure } from '../files/file-failure';
import { describeWait } from '../models/faults';
import type { UserSettings } from '../workspace/user-settings';
import { TrackerFault } from './faults';

const SECTION = 'unconfirmedComments';
/** A tracker can still be saving a comment after the connection has gone. */
const ARRIVES_WITHIN_MS = 120_000;
const sentSchema = z.record(z.string(), z.number());

/** One post at a time for this user, whichever window or command it comes from. */
export async function inPostingTurn<T>({ folder }: UserSettings, post: () => Promise<T>): Promise<T> {
  const { lock } = (await import('proper-lockfile')).default;
  const lockfilePath = path.join(folder, 'posting.lock');
  let unlock: () => Promise<void>;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const retries = { retries: 300, factor: 1, minTimeout: 100 };
    unlock = await lock(folder, { lockfilePath, retries, onCompromised: () => undefined });
  } catch (error) {
    if (errorCode(error) !== 'ELOCKED') throw fileFailure(error, 'write', lockfilePath);
    throw new Failure('busy', 'Another comment is still being posted. Try again.');
  }
  try {
    return await post();
  } finally {
    await unlock().catch(() => undefined);
  }
}

/** Sends a new comment, unless an earlier one for the same place may still be on its way. It outlasts a crash. */
export async function sendOnce(user: UserSettings, place: string, send: () => Promise<void>): Promise<void> {
  const now = Date.now();
  const recent = Object.entries(user.section(SECTION, sentSchema)).filter(
    ([, at]) => Math.abs(now - at) < ARRIVES_WITHIN_MS,
  );
  const { [place]: sentAt, ...others } = Object.fromEntries(recent);
  if (sentAt !== undefined)
    throw new Failure(
      'tracker-unconfirmed',
      `The last attempt was cut off, and its comment may still arrive. So that it is not posted twice, try again in ${describeWait(sentAt + ARRIVES_WITHIN_MS - now)}.`,
    );
  user.saveSection(SECTION, { ...others, [place]: now });
  try {
    await send();
    user.saveSection(SECTION, others);
  } catch (error) {
    const isRefused = error instanceof TrackerFault && !error.mayHaveArrived;
    user.saveSection(SECTION, isRefused ? others : { ...others, [place]: Date.now() });
    throw error;
  }
}
