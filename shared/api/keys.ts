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
  'lock.keys': command<KeyRing>()(noInput),
  /** Makes this user's key, unless they have one. A workspace's first key becomes its approver and signs the locks so far. */
  'lock.createKey': command<KeyRing>()(z.object(signer)),
  /** `listedAs` is the name under which the key was listed before, in which case nothing changes. */
  'lock.addApprover': command<KeyRing & { listedAs: string | null }>()(
    z.object({ ...signer, name: words, publicKey: words }),
  ),
  /** `approver` is a fingerprint or a name. What the key has signed so far stays valid. */
  'lock.removeApprover': command<KeyRing>()(z.object({ ...signer, approver: words })),
  /** For when every approver's key is lost: starts the list afresh, with a new key. */
  'lock.resetKeys': command<KeyRing>()(z.object(signer)),
  /** Vouches for these stories' unsigned approvals, for gate settings that were edited by hand, and for a removed approver's record. */
  'lock.sign': command<Vouched>()(
    z.object({
      ...signer,
      stories: z.array(storyRef).default([]),
      settings: z.boolean().default(false),
      record: z.string().optional(),
    }),
  ),
  /** The stories, or the one named, that lack records which git has. */
  'lock.settlements': command<Settlement[]>()(z.object({ story: storyRef.optional() })),
  /** Brings a story's missing records back, and signs an amendment that leaves out what they changed. `problems` counts what the gate still finds in the story. */
  'lock.settle': command<{ settlement: Settlement | null; problems: number }>()(
    z.object({ ...signer, story: storyRef, reason: words.optional(), fingerprint: z.string().optional() }),
  ),
  /** The workspace's last move, by git's history. */
  'lock.lastMove': command<Move | null>()(noInput),
  /** Signs that move, and takes the hooks and CI jobs along. `files` are those that it changed for that. */
  'lock.signMove': command<{ move: Move; files: string[]; notices: string[] }>()(z.object(signer)),
  /** Allows the workspace to be deleted, until anything else is signed in it. */
  'lock.end': command<{ file: string }>()(z.object(signer)),
  /** Whether CI may run a gate script that does not know of moves, ends and vouched records. */
  'lock.scriptIsOlder': command<boolean>()(noInput),
};
