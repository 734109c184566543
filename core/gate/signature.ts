import { createPublicKey, verify, type KeyObject } from 'node:crypto';
import type { Seal } from '../../shared/lock/approval';
import { sha256 } from '../files/sha256';

const PUBLIC_KEY = /^ed25519:([\w-]{43})$/;
const loaded = new Map<string, KeyObject>();

export function isPublicKey(text: unknown): text is string {
  return typeof text === 'string' && PUBLIC_KEY.test(text);
}

export function fingerprintOf(publicKey: string): string {
  return sha256(publicKey).slice(0, 16);
}

/** What is signed. It names the list of approvers, so a signature from another repository is worth nothing here. */
export function signedMessage(root: string, digest: string): Buffer {
  return Buffer.from(`three-amigos 1\n${root}\n${digest}`);
}

export function hasValidSignature({ digest, signature }: Seal, root: string): boolean {
  if (!isPublicKey(signature?.key) || typeof signature.value !== 'string') return false;
  try {
    const jwk = { kty: 'OKP', crv: 'Ed25519', x: PUBLIC_KEY.exec(signature.key)?.[1] };
    const key = loaded.get(signature.key) ?? createPublicKey({ key: jwk, format: 'jwk' });
    loaded.set(signature.key, key);
    return verify(null, signedMessage(root, digest), key, Buffer.from(signature.value, 'base64url'));
  } catch {
    return false;
  }
}
