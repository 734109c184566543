import {
  createCipheriv,
  createDecipheriv,
  createPrivateKey,
  generateKeyPairSync,
  randomBytes,
  scrypt,
  type KeyObject,
} from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { Failure } from '../../shared/contract/failure';
import { fileFailure } from '../files/file-failure';
import { parseJsonFile, printJson } from '../files/stored-file';
import { writeDurably } from '../files/transaction';
import { fingerprintOf } from '../gate/signature';
import type { Host } from '../workspace/host';

const SHORTEST_PASSPHRASE = 8;
// A coding agent can read this file, so each guess at the passphrase is made to cost 64 MB.
const SCRYPT = { N: 2 ** 16, r: 8, p: 1, maxmem: 2 ** 27 };

const keySchema = z.object({
  format: z.literal(1),
  publicKey: z.string(),
  created: z.string(),
  /** The private key under its passphrase. Without it, the key is in the system's key storage. */
  sealed: z.object({ salt: z.string(), iv: z.string(), tag: z.string(), data: z.string() }).optional(),
});
export type StoredKey = z.infer<typeof keySchema>;

export interface UnlockedKey {
  publicKey: string;
  privateKey: KeyObject;
}

const keysFolder = (host: Host): string => path.join(host.configFolder, 'keys');
const secretName = (publicKey: string): string => `signing-key-${fingerprintOf(publicKey)}`;
const bytesOf = (base64: string): Buffer => Buffer.from(base64, 'base64');

function derive(passphrase: string, salt: Buffer): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    scrypt(passphrase.normalize(), salt, 32, SCRYPT, (error, key) => (error ? reject(error) : resolve(key)));
  });
}

export async function hasKeyring(host: Host): Promise<boolean> {
  return (await host.secrets.protection()) === 'keyring';
}

/** This user's keys that this host can open, newest first. */
export async function usableKeys(host: Host): Promise<StoredKey[]> {
  const folder = keysFolder(host);
  const files = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
  const usable: StoredKey[] = [];
  for (const file of files.map((name) => path.join(folder, name))) {
    const key = parseJsonFile(readFileSync(file, 'utf8'), keySchema, file);
    if (key.sealed ?? (await host.secrets.get(secretName(key.publicKey)))) usable.push(key);
  }
  return usable.sort((a, b) => b.created.localeCompare(a.created));
}

async function sealWith(passphrase: string | undefined, secret: Buffer): Promise<StoredKey['sealed']> {
  if (!passphrase) throw new Failure('passphrase-needed', 'Choose a passphrase to protect the new key.');
  if (passphrase.length < SHORTEST_PASSPHRASE)
    throw new Failure('invalid-input', `A passphrase needs at least ${SHORTEST_PASSPHRASE} characters.`);
  const [salt, iv] = [randomBytes(16), randomBytes(12)];
  const cipher = createCipheriv('aes-256-gcm', await derive(passphrase, salt), iv);
  const data = Buffer.concat([cipher.update(secret), cipher.final()]).toString('base64');
  return {
    salt: salt.toString('base64'),
    iv: iv.toString('base64'),
    tag: cipher.getAuthTag().toString('base64'),
    data,
  };
}

export async function makeKey(host: Host, passphrase: string | undefined): Promise<UnlockedKey> {
  const pair = generateKeyPairSync('ed25519');
  const publicKey = `ed25519:${pair.publicKey.export({ format: 'jwk' }).x}`;
  const secret = pair.privateKey.export({ format: 'der', type: 'pkcs8' });
  const stored: StoredKey = { format: 1, publicKey, created: new Date().toISOString() };
  if (await hasKeyring(host)) await host.secrets.set(secretName(publicKey), secret.toString('base64'));
  else stored.sealed = await sealWith(passphrase, secret);
  const file = path.join(keysFolder(host), `${fingerprintOf(publicKey)}.json`);
  try {
    mkdirSync(keysFolder(host), { recursive: true, mode: 0o700 });
    await writeDurably(file, printJson(stored), 0o600);
  } catch (error) {
    throw fileFailure(error, 'write', file);
  }
  return { publicKey, privateKey: pair.privateKey };
}

async function unseal(
  sealed: NonNullable<StoredKey['sealed']>,
  passphrase: string | undefined,
): Promise<Buffer> {
  if (!passphrase) throw new Failure('passphrase-needed', 'Signing needs the passphrase of your key.');
  const decipher = createDecipheriv(
    'aes-256-gcm',
    await derive(passphrase, bytesOf(sealed.salt)),
    bytesOf(sealed.iv),
  );
  try {
    decipher.setAuthTag(bytesOf(sealed.tag));
    return Buffer.concat([decipher.update(bytesOf(sealed.data)), decipher.final()]);
  } catch {
    throw new Failure('wrong-passphrase', 'That is not the passphrase of your key.');
  }
}

export async function unlockKey(
  host: Host,
  { publicKey, sealed }: StoredKey,
  passphrase?: string,
): Promise<UnlockedKey> {
  const key = sealed
    ? await unseal(sealed, passphrase)
    : bytesOf((await host.secrets.get(secretName(publicKey))) ?? '');
  return { publicKey, privateKey: createPrivateKey({ key, format: 'der', type: 'pkcs8' }) };
}
