import { z } from 'zod';
import { command, noInput } from '../contract/command';
import { storyRef } from '../story/commands';
import type { KeyRing } from './views';

/** A command that signs fails with `passphrase-needed`, `wrong-passphrase` or `not-approver`, and writes nothing. */
export const signer = { as: z.string().optional(), passphrase: z.string().optional() };
export const words = z.string().trim().min(1, 'needs some text');

/** Keys, approvers, and what an approver signs besides approvals. */
export const keyCommands = {
  'lock.keys': command<KeyRing>()(noInput),
  /** Makes this user's key, unless they have one. A workspace's first key becomes its approver and signs the locks so far. */
  'lock.createKey': command<KeyRing>()(z.object(signer)),
  'lock.addApprover': command<KeyRing>()(z.object({ ...signer, name: words, publicKey: words })),
  /** `approver` is a fingerprint or a name. What the key has signed so far stays valid. */
  'lock.removeApprover': command<KeyRing>()(z.object({ ...signer, approver: words })),
  /** For when every approver's key is lost: starts the list afresh, with a new key. */
  'lock.resetKeys': command<KeyRing>()(z.object(signer)),
  /** Vouches for these stories' unsigned approvals, and for gate settings that were edited by hand. */
  'lock.sign': command<{ approvals: number; settings: boolean }>()(
    z.object({ ...signer, stories: z.array(storyRef).default([]), settings: z.boolean().default(false) }),
  ),
};
