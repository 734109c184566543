export interface SecretStore {
  /** `memory` forgets everything when the program ends. */
  protection(): Promise<'keyring' | 'memory'>;
  get(name: string): Promise<string | undefined>;
  /** Undefined removes it. */
  set(name: string, value: string | undefined): Promise<void>;
}

/** What differs between Electron, the browser host and the command line. */
export interface Host {
  kind: 'desktop' | 'browser' | 'cli';
  /** Where the workspace is looked for. The desktop app has none and asks. */
  folder?: string;
  /** The user's own settings, outside any repository. */
  configFolder: string;
  /** The installed product: holds `templates/` and `dist/`. */
  productFolder: string;
  env: Record<string, string | undefined>;
  secrets: SecretStore;
  fetch: typeof fetch;
  pickFolder?(): Promise<string | undefined>;
}

export function memorySecrets(): SecretStore {
  const secrets = new Map<string, string | undefined>();
  return {
    protection: async () => 'memory',
    get: async (name) => secrets.get(name),
    set: async (name, value) => void secrets.set(name, value),
  };
}
