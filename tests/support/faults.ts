import { existsSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { PRODUCT } from './sandbox';

const FAULTS = path.join(PRODUCT, 'tests/support/file-faults.js');
export const withFault = (FAULT, at) => ({
  env: { FAULT, FAULT_AT: String(at), NODE_OPTIONS: `--import ${pathToFileURL(FAULTS)}` },
});

/** Every file but the scratch folder's, with its content. */
export function filesOf(root) {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const files = entries.map((entry) => path.relative(root, path.join(entry.parentPath, entry.name)));
  return Object.fromEntries(
    files
      .filter((file) => !file.includes('.scratch'))
      .map((file) => [file.replaceAll(path.sep, '/'), readFileSync(path.join(root, file), 'utf8')]),
  );
}

/** As if a dead or paused writer's lock had had its time. */
export function expireLock(root) {
  const lock = path.join(root, 'specs/.scratch/lock');
  if (existsSync(lock)) utimesSync(lock, 0, 0);
}
