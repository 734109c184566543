import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { replaceFile } from '../core/files/replace-file';

/** What the app itself wrote earlier. It can do without, so a missing or damaged file reads as empty. */
export function readStateFile(file: string): Record<string, unknown> {
  try {
    const state = JSON.parse(readFileSync(file, 'utf8'));
    return state.format === 1 ? state : {};
  } catch {
    return {};
  }
}

export function writeStateFile(file: string, state: object): void {
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  replaceFile(file, `${JSON.stringify({ format: 1, ...state }, null, 2)}\n`, 0o600);
}
