import type { SafeStorage } from 'electron';
import { fileFailure } from '../core/files/file-failure';
import type { SecretStore } from '../core/workspace/host';
import { readStateFile, writeStateFile } from './state-file';

/** Older versions of Electron have only the blocking calls, and cannot name the Linux backend. */
export type Keychain = Pick<SafeStorage, 'isEncryptionAvailable' | 'encryptString' | 'decryptString'> &
  Partial<SafeStorage>;

const NO_KEYRING = ['basic_text', 'unknown'];
// On Linux, Chromium marks with this what it encrypted with its built-in password.
const BUILT_IN_PASSWORD = 'v10';

/** Keeps secrets in `file`, encrypted by the system's keyring. Without a real keyring, nothing is written. */
export function keyStorage(keychain: Keychain, file: string, platform = process.platform): SecretStore {
  const memory = new Map<string, string | undefined>();
  const encrypt = async (text: string): Promise<Buffer> =>
    keychain.encryptStringAsync?.(text) ?? keychain.encryptString(text);

  async function hasKeyring(): Promise<boolean> {
    if (platform === 'linux' && NO_KEYRING.includes(keychain.getSelectedStorageBackend?.() ?? 'unknown'))
      return false;
    if (!(await (keychain.isAsyncEncryptionAvailable?.() ?? keychain.isEncryptionAvailable()))) return false;
    // A desktop can name a keyring that is not running.
    return platform !== 'linux' || !(await encrypt('probe')).toString('latin1').startsWith(BUILT_IN_PASSWORD);
  }

  const protection: SecretStore['protection'] = async () =>
    (await hasKeyring().catch(() => false)) ? 'keyring' : 'memory';
  const stored = (): Record<string, unknown> => ({ ...(readStateFile(file).secrets as object) });

  async function set(name: string, value: string | undefined): Promise<void> {
    const keeps = value !== undefined && (await protection()) === 'keyring';
    const encrypted = keeps ? (await encrypt(value)).toString('base64') : undefined;
    try {
      // An older key must not come back at the next launch.
      if (encrypted || stored()[name]) writeStateFile(file, { secrets: { ...stored(), [name]: encrypted } });
    } catch (error) {
      throw fileFailure(error, 'write', file);
    }
    memory.set(name, value);
  }

  async function decrypt(name: string, encrypted: Buffer): Promise<string> {
    if (!keychain.decryptStringAsync) return keychain.decryptString(encrypted);
    const { result, shouldReEncrypt } = await keychain.decryptStringAsync(encrypted);
    if (shouldReEncrypt) await set(name, result);
    return result;
  }

  return {
    protection,
    set,
    async get(name) {
      if (memory.has(name)) return memory.get(name);
      const encrypted = stored()[name];
      // A locked keyring, or another computer's, reads as no key. The file stays for when it opens.
      return typeof encrypted === 'string'
        ? decrypt(name, Buffer.from(encrypted, 'base64')).catch(() => undefined)
        : undefined;
    },
  };
}
