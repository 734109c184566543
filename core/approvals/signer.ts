import { sign } from 'node:crypto';
import { Failure } from '../../shared/contract/failure';
import type { Seal } from '../../shared/lock/approval';
import type { Signing } from '../../shared/lock/views';
import { seal } from '../gate/record';
import { signedMessage } from '../gate/signature';
import type { Trust } from '../gate/trust';
import type { Host } from '../workspace/host';
import { unlockKey, usableKeys, type StoredKey, type UnlockedKey } from './signing-key';

/** Who acts, and what opens their key. */
export interface Credentials {
  as?: string;
  passphrase?: string;
}

/** Seals a record, and signs it where the workspace has approvers. */
export type Signer = <Body extends object>(body: Body) => Body & Seal;

/** Without `root`, the record begins a list of approvers and is its own root. */
export function signerWith({ publicKey, privateKey }: UnlockedKey, root?: string): Signer {
  return (body) => {
    const record = seal(body);
    const value = sign(null, signedMessage(root ?? record.digest, record.digest), privateKey).toString(
      'base64url',
    );
    return { ...record, signature: { key: publicKey, value } };
  };
}

/** This user's key: one that is an approver here, or else their newest. */
export async function ownKey(host: Host, trust: Trust): Promise<StoredKey | undefined> {
  const keys = await usableKeys(host);
  return keys.find(({ publicKey }) => trust.approvers.has(publicKey)) ?? keys[0];
}

export async function signingOf(host: Host, trust: Trust): Promise<Signing> {
  if (!trust.signed) return 'unsigned';
  const key = await ownKey(host, trust);
  if (!key || !trust.approvers.has(key.publicKey)) return 'not-approver';
  return key.sealed ? 'passphrase' : 'ready';
}

export async function signerFor(host: Host, trust: Trust, passphrase?: string): Promise<Signer> {
  if (!trust.signed) return seal;
  const key = await ownKey(host, trust);
  if (key && trust.approvers.has(key.publicKey))
    return signerWith(await unlockKey(host, key, passphrase), trust.root);
  const names = [...new Set([...trust.approvers.values()].map(({ name }) => name))];
  const message = trust.root
    ? `Only an approver can do this (${names.join(', ')}), and you have no approver’s key here.`
    : 'The list of approvers is damaged. Bring it back from git.';
  throw new Failure('not-approver', message);
}
