import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { temporaryFolder } from '../tests/support/sandbox';
import { keyStorage } from './key-storage';

let file;
beforeEach(() => void (file = path.join(temporaryFolder(), 'keys.json')));

const scramble = (mark, text) => Buffer.concat([Buffer.from(mark), Buffer.from(text).reverse()]);
const unscramble = (bytes) => Buffer.from(bytes.subarray(3)).reverse().toString();

function keychain({ backend = 'gnome_libsecret', mark = 'v11', available = true, stale = false } = {}) {
  return {
    getSelectedStorageBackend: () => backend,
    isAsyncEncryptionAvailable: async () => available,
    encryptStringAsync: async (text) => scramble(mark, text),
    decryptStringAsync: async (bytes) => ({ result: unscramble(bytes), shouldReEncrypt: stale }),
  };
}
const blocking = {
  isEncryptionAvailable: () => true,
  encryptString: (text) => scramble('v10', text),
  decryptString: unscramble,
};

test.each([
  ['a Linux keyring', 'linux', keychain()],
  ['the macOS keychain', 'darwin', keychain({ mark: 'v10' })],
  ['only the blocking calls', 'win32', blocking],
])('with %s a key outlives the app, encrypted, until it is removed', async (_what, platform, chain) => {
  const launch = () => keyStorage(chain, file, platform);
  await launch().set('model', 'sk-secret');
  expect(await launch().protection()).toBe('keyring');
  expect(await launch().get('model')).toBe('sk-secret');
  expect(readFileSync(file, 'utf8')).not.toMatch(new RegExp(`sk-secret|${btoa('sk-secret')}`));
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);
  await launch().set('model', undefined);
  expect(await launch().get('model')).toBeUndefined();
});

test.each([
  ['basic_text', keychain({ backend: 'basic_text' })],
  ['a keyring that is named but not running', keychain({ mark: 'v10' })],
  ['no encryption', keychain({ available: false })],
  ['no way to ask for the backend', blocking],
])('with %s on Linux a key stays in memory', async (_what, chain) => {
  const keys = keyStorage(chain, file, 'linux');
  await keys.set('model', 'sk-secret');
  expect([await keys.protection(), await keys.get('model'), existsSync(file)]).toEqual([
    'memory',
    'sk-secret',
    false,
  ]);
});

test('a locked keyring loses nothing, and a key that was replaced meanwhile does not come back', async () => {
  const locked = {
    ...keychain({ available: false }),
    decryptStringAsync: () => Promise.reject(new Error('Locked')),
  };
  await keyStorage(keychain(), file, 'linux').set('model', 'sk-old');
  expect(await keyStorage(locked, file, 'linux').get('model')).toBeUndefined();
  expect(await keyStorage(keychain(), file, 'linux').get('model')).toBe('sk-old');
  await keyStorage(locked, file, 'linux').set('model', 'sk-new');
  expect(await keyStorage(keychain(), file, 'linux').get('model')).toBeUndefined();
});

test('a key is encrypted afresh when the keyring asks, and a damaged file holds none', async () => {
  await keyStorage(keychain(), file, 'linux').set('model', 'sk-secret');
  await keyStorage(keychain({ stale: true, mark: 'v12' }), file, 'linux').get('model');
  expect(atob(JSON.parse(readFileSync(file, 'utf8')).secrets.model)).toMatch(/^v12/);
  writeFileSync(file, '{');
  expect(await keyStorage(keychain(), file, 'linux').get('model')).toBeUndefined();
});
