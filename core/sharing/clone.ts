import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Cloned, CloneProgress } from '../../shared/api/sharing';
import { Failure } from '../../shared/contract/failure';
import { addressIfAny, readAddress, type RepositoryAddress } from '../../shared/sharing/address';
import { errorCode, fileFailure } from '../files/file-failure';
import { renamePatiently } from '../files/patiently';
import { workspaceAround } from '../gate/root';
import { ask } from '../git/git';
import { gitProgram } from '../git/git-program';
import { unignoredFiles } from '../git/list-files';
import { gitOverNetwork } from '../git/network';
import type { Context } from '../session/handle';
import { DEFAULT_SPECS, POINTER_FILE, SETTINGS_FILE } from '../workspace/locate';

const UNFINISHED = '.amigos-clone-';
// A pasted address is never a file's, but the user's own git settings may turn it into a mirror's.
const PROTOCOLS = 'https:http:ssh:file';
const STEPS: Record<string, string> = {
  'Receiving objects': 'Downloading',
  'Resolving deltas': 'Unpacking',
  'Updating files': 'Writing the files',
};

// Git may still be ending, and writing, when it has been told to stop.
const remove = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 8 });

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
}

/** A crash or a power cut leaves a clone that nobody will finish. */
async function removeAbandoned(parent: string): Promise<void> {
  for (const name of readdirSync(parent).filter((each) => each.startsWith(UNFINISHED))) {
    const pid = Number(/^(\d+)-\w{6}$/.exec(name.slice(UNFINISHED.length))?.[1]);
    if (pid > 0 && hasEnded(pid)) await remove(path.join(parent, name));
  }
}

async function isCloneOf(folder: string, { web }: RepositoryAddress): Promise<boolean> {
  if (!existsSync(path.join(folder, '.git'))) return false;
  const origin = addressIfAny((await ask(folder, ['config', '--local', 'remote.origin.url'])) ?? '');
  return origin?.web.toLowerCase() === web.toLowerCase();
}

/** The clone that is there already, or else a name that nothing has. A link counts as taken, and is not followed. */
async function placeFor(parent: string, address: RepositoryAddress): Promise<Omit<Cloned, 'workspaces'>> {
  if (await isCloneOf(parent, address)) return { folder: parent, wasThere: true };
  const entries = readdirSync(parent, { withFileTypes: true });
  for (let number = 1; ; number++) {
    const name = number === 1 ? address.name : `${address.name}-${number}`;
    const entry = entries.find((each) => each.name.toLowerCase() === name.toLowerCase());
    const folder = path.join(parent, entry?.name ?? name);
    if (!entry) return { folder, wasThere: false };
    if (entry.isDirectory() && (await isCloneOf(folder, address))) return { folder, wasThere: true };
  }
}

async function download(
  { clone }: RepositoryAddress,
  folder: string,
  { signal, progress }: Context<CloneProgress>,
): Promise<void> {
  const parent = path.dirname(folder);
  const unfinished = await mkdtemp(path.join(parent, `${UNFINISHED}${process.pid}-`));
  const onProgress = (said: string): void => {
    const [, words = '', percent] = [...said.matchAll(/(\w+ \w+): +(\d+)%/g)].at(-1) ?? [];
    const step = STEPS[words];
    if (step) progress({ step, percent: Number(percent) });
  };
  try {
    progress({ step: 'Connecting' });
    const args = ['clone', '--progress', '--no-recurse-submodules', '--origin=origin', '--', clone, 'clone'];
    await gitOverNetwork(unfinished, args, { signal, onProgress, env: { GIT_ALLOW_PROTOCOL: PROTOCOLS } });
    signal.throwIfAborted();
    await renamePatiently(path.join(unfinished, 'clone'), folder);
  } finally {
    await remove(unfinished);
  }
}

/** The workspace that the pasted page lies in, or else the one at the top, or else all. */
async function workspacesIn(folder: string, { page }: RepositoryAddress): Promise<string[]> {
  const signs = [POINTER_FILE, `${DEFAULT_SPECS}/${SETTINGS_FILE}`].map((file) => `:(glob)**/${file}`);
  const roots = ((await unignoredFiles(folder, ...signs)) ?? []).flatMap((file) => {
    const root = workspaceAround(path.join(folder, path.dirname(file)));
    const inner = root && (path.relative(folder, root).replaceAll(path.sep, '/') || '.');
    return inner && !inner.startsWith('..') ? inner : [];
  });
  const all = [...new Set(roots)].sort();
  const meant = all.findLast((root) => `/${page}/`.includes(`/${root}/`)) ?? all.find((root) => root === '.');
  return meant ? [meant] : all;
}

/**
 * Clones into a new folder, which appears only once it is whole. The desktop app asks where, and a browser host
 * writes only in the folder that it serves.
 */
export async function cloneRepository(
  pasted: string,
  context: Context<CloneProgress>,
): Promise<Cloned | null> {
  const address = readAddress(pasted);
  // Nobody should choose a folder only to learn that there is no git.
  gitProgram();
  const { host } = context.session;
  const chosen = host.folder ?? (await host.pickFolder?.());
  if (!chosen) return null;
  try {
    const parent = realpathSync.native(chosen);
    const place = await placeFor(parent, address);
    if (!place.wasThere) {
      if (workspaceAround(parent) || (await ask(parent, ['rev-parse', '--git-dir']))) {
        const way = host.folder
          ? 'Run “amigos serve” in a folder outside it.'
          : 'Choose a folder outside it.';
        throw new Failure('confined', `${parent} is within another repository or workspace. ${way}`);
      }
      await removeAbandoned(parent);
      await download(address, place.folder, context);
    }
    return { ...place, workspaces: await workspacesIn(place.folder, address) };
  } catch (error) {
    if (context.signal.aborted) throw new Failure('cancelled', 'Cancelled. Nothing was kept.');
    throw error instanceof Failure || !errorCode(error) ? error : fileFailure(error, 'write', chosen);
  }
}
