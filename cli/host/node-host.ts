import { fileURLToPath } from 'node:url';
import { configFolder } from '../../core/workspace/config-folder';
import { memorySecrets, type Host } from '../../core/workspace/host';

export function nodeHost(kind: 'cli' | 'browser'): Host {
  return {
    kind,
    folder: process.cwd(),
    configFolder: configFolder(process.env),
    // This module is bundled into dist/cli/.
    productFolder: fileURLToPath(new URL('../..', import.meta.url)),
    env: process.env,
    secrets: memorySecrets(),
    fetch,
  };
}
