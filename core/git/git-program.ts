import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import path from 'node:path';
import { Failure } from '../../shared/contract/failure';

const APPLE_STUB = '/usr/bin/git';

/** What the search needs to know of a computer. */
export interface Computer {
  platform: NodeJS.Platform;
  searchPath: string;
  isProgram(file: string): boolean;
  /** Where a Mac's developer tools are said to be, if anywhere. */
  developerFolder(): string | undefined;
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

let knownDeveloperFolder: string | undefined;

// Unlike the stub, xcode-select answers without offering an installation.
function developerFolder(): string | undefined {
  knownDeveloperFolder ||= spawnSync('/usr/bin/xcode-select', ['-p'], { encoding: 'utf8' }).stdout?.trim();
  return knownDeveloperFolder;
}

export function thisComputer(): Computer {
  const searchPath = process.env.PATH ?? '/usr/bin:/bin';
  return { platform: process.platform, searchPath, isProgram, developerFolder };
}

/**
 * The full path of an installed program. A bare name must not be spawned in a repository: Windows looks in the
 * working folder first, and so does any system whose PATH has a relative entry.
 */
export function findProgram(name: string, computer = thisComputer()): string | undefined {
  const isWindows = computer.platform === 'win32';
  const { delimiter, join } = isWindows ? path.win32 : path.posix;
  const fullPath = isWindows ? /^([a-z]:[\\/]|[\\/]{2})/i : /^\//;
  const isEmptyStub = (file: string): boolean => {
    if (computer.platform !== 'darwin' || file !== APPLE_STUB) return false;
    const tools = computer.developerFolder();
    return !tools || !computer.isProgram(join(tools, APPLE_STUB));
  };
  return computer.searchPath
    .split(delimiter)
    .map((folder) => (isWindows ? folder.replaceAll('"', '') : folder))
    .filter((folder) => fullPath.test(folder))
    .map((folder) => join(folder, isWindows && !name.includes('.') ? `${name}.exe` : name))
    .find((file) => computer.isProgram(file) && !isEmptyStub(file));
}

/** The git to spawn. It is looked for each time, so one that is installed meanwhile is found. */
export function gitProgram(): string {
  const program = findProgram('git');
  if (!program) throw new Failure('no-git', 'This needs git, which is not installed.');
  return program;
}
