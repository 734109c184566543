import { z } from 'zod';
import { command, noInput } from '../contract/command';
import type { Difference, KeyRing } from '../lock/views';
import { storyRef } from './story';

/** A command that signs fails with `passphrase-needed`, `wrong-passphrase` or `not-approver`, and writes nothing. */
export const signer = { as: z.string().optional(), passphrase: z.string().optional() };
export const words = z.string().trim().min(1, 'needs some text');

export interface Vouched {
  approvals: number;
  settings: boolean;
  record?: string;
}

/** What settling a cherry-pick or a revert does to one story. */
export interface Settlement {
  story: string;
  title: string;
  language: string;
  /** The records that come back from git. */
  records: string[];
  /** What is signed. Null where the feature file is not simply the story without those records. */
  difference: Difference | null;
  /** Pass it to `lock.settle`, so that only what was shown is signed. */
  fingerprint: string;
}

export interface Move {
  /** From where to where, as a sentence. */
  description: string;
  signed: boolean;
}

/** Keys, approvers, and what an approver signs besides approvals. */
export const keyCommands = {
  'lock.keys': command<KeyRing>('anyone', 'Lists the approvers, and this user’s key.')(noInput),
  'lock.createKey': command<KeyRing>(
    'person',
    'Makes this user’s key. A workspace’s first key becomes its approver.',
  )(z.object(signer)),
  /** `listedAs` is the name under which the key was listed before, in which case nothing changes. */
  'lock.addApprover': command<KeyRing & { listedAs: string | null }>(
    'person',
    'Adds an approver’s public key.',
  )(z.object({ ...signer, name: words, publicKey: words })),
  /** `approver` is a fingerprint or a name. What the key has signed so far stays valid. */
  'lock.removeApprover': command<KeyRing>(
    'person',
    'Removes an approver.',
  )(z.object({ ...signer, approver: words })),
  'lock.resetKeys': command<KeyRing>(
    'person',
    'Starts the list of approvers afresh, for when every key is lost.',
  )(z.object(signer)),
  'lock.sign': command<Vouched>(
    'person',
    'Vouches for unsigned approvals, edited settings or a removed approver’s record.',
  )(
    z.object({
      ...signer,
      stories: z.array(storyRef).default([]),
      settings: z.boolean().default(false),
      record: z.string().optional(),
    }),
  ),
  'lock.settlements': command<Settlement[]>(
    'anyone',
    'Lists the stories that lack records which git has.',
  )(z.object({ story: storyRef.optional() })),
  /** `problems` counts what the gate still finds in the story. */
  'lock.settle': command<{ settlement: Settlement | null; problems: number }>(
    'person',
    'Signs an amendment that settles a cherry-pick or a revert.',
  )(z.object({ ...signer, story: storyRef, reason: words.optional(), fingerprint: z.string().optional() })),
  'lock.lastMove': command<Move | null>(
    'anyone',
    'Finds the workspace’s last move in git’s history.',
  )(noInput),
  /** `files` are those that it changed for that. */
  'lock.signMove': command<{ move: Move; files: string[]; notices: string[] }>(
    'person',
    'Signs the workspace’s move, and takes the hooks and CI jobs along.',
  )(z.object(signer)),
  'lock.end': command<{ file: string }>(
    'person',
    'Allows the workspace to be deleted, until anything else is signed in it.',
  )(z.object(signer)),
  'lock.scriptIsOlder': command<boolean>(
    'anyone',
    'Says whether CI may run a gate script too old for moves, ends and vouched records.',
  )(noInput),
};
