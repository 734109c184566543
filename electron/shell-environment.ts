import { spawnSync } from 'node:child_process';
import path from 'node:path';

const WAIT_MS = 5000;
/** Sets each variable off from the next, and from whatever a shell's start-up files print. */
const MARK = '<amigos-variable>';
// A value may hold a line break, and the env of older Macs lacks -0.
const LIST = `awk 'BEGIN { for (name in ENVIRON) print "${MARK}" name "=" ENVIRON[name]; print "${MARK}" }'`;
/** The shell's and awk's own bookkeeping, and what would change how the app's own processes start. */
const NOT_ADOPTED = /^(_|PWD|OLDPWD|SHLVL|AWK(LIB)?PATH|NODE_OPTIONS|ELECTRON_.*)$/;

function variablesOf(shell: string, env: NodeJS.ProcessEnv): Record<string, string> {
  // The C shells take -l only as their sole option.
  const flags = shell.endsWith('csh') ? ['-i'] : ['-i', '-l'];
  const { stdout } = spawnSync(shell, [...flags, '-c', LIST], {
    env,
    encoding: 'utf8',
    timeout: WAIT_MS,
    killSignal: 'SIGKILL',
  });
  const entries = (stdout ?? '').split(MARK).slice(1, -1);
  const variables = entries.map((entry) => /^([^=]+)=(.*)\n$/s.exec(entry)?.slice(1) ?? []);
  return Object.fromEntries(variables.filter(([name]) => name && !NOT_ADOPTED.test(name)));
}

/**
 * An app started from a dock or a menu lacks the variables of the user's shell: keys, the settings folder, and what git
 * and the team's runner need. Those that the app was given stay, but for two that every desktop sets to a default.
 */
export function shellEnvironment(own: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  if (process.platform === 'win32' || own.TERM || !own.SHELL) return { ...own };
  const theirs = variablesOf(own.SHELL, own);
  const folders = [theirs.PATH, own.PATH].flatMap((list) => list?.split(path.delimiter) ?? []);
  return {
    ...theirs,
    ...own,
    PATH: [...new Set(folders)].join(path.delimiter),
    ...(theirs.SSH_AUTH_SOCK && { SSH_AUTH_SOCK: theirs.SSH_AUTH_SOCK }),
  };
}
