import { spawnSync } from 'node:child_process';

/** Runs a command line as an npm script would, and tells whether it succeeded. */
export function run(command: string, env: NodeJS.ProcessEnv = {}): boolean {
  const stdio: ('ignore' | 'inherit')[] = ['ignore', 'inherit', 'inherit'];
  return spawnSync(command, { shell: true, stdio, env: { ...process.env, ...env } }).status === 0;
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}
