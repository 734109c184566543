// The two ways to run the built app from a checkout, for `npm start` and `npm run dev`.
import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { configFolder } from '../core/workspace/config-folder';
import { isRoot } from './run';

const given = process.argv[2];
export const folder = given && path.resolve(process.env.INIT_CWD ?? '', given);

export function startElectron(): ChildProcessByStdio<null, null, Readable> {
  // Chromium does not start as root with its sandbox on.
  const args = ['.', ...(folder ? [folder] : []), ...(isRoot() ? ['--no-sandbox'] : [])];
  // Editors that are built on Electron leave this set in their terminals.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const program = createRequire(import.meta.url)('electron') as string;
  return spawn(program, args, { env, stdio: ['ignore', 'inherit', 'pipe'] });
}

export function startServe(flags: string[]): ChildProcessByStdio<null, Readable, null> {
  // The checkout is a workspace too, but it holds the product's own stories.
  const cwd = folder || path.join(configFolder(process.env), 'workspace');
  mkdirSync(cwd, { recursive: true });
  const args = ['--enable-source-maps', path.resolve('dist/cli/amigos.js'), 'serve', ...flags];
  return spawn(process.execPath, args, { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
}
