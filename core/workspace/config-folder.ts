import { homedir } from 'node:os';
import path from 'node:path';

/** The app and the command line share it, so a name or an endpoint is set once. */
export function configFolder(env: Record<string, string | undefined>): string {
  if (env.AMIGOS_CONFIG_DIR) return path.resolve(env.AMIGOS_CONFIG_DIR);
  if (process.platform === 'win32' && env.APPDATA) return path.join(env.APPDATA, 'three-amigos');
  if (process.platform === 'darwin')
    return path.join(homedir(), 'Library', 'Application Support', 'three-amigos');
  return path.join(env.XDG_CONFIG_HOME || path.join(homedir(), '.config'), 'three-amigos');
}
