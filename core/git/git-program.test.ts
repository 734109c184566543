import { expect, it } from 'vitest';
import { findProgram } from './git-program';

const TOOLS = '/Library/Developer/CommandLineTools';

it.each<[string, NodeJS.Platform, string, string[], string | undefined, string?]>([
  ['the first on the path', 'linux', '/a:/b:/c', ['/b/git', '/c/git'], '/b/git'],
  [
    'none in the working folder',
    'linux',
    '.::bin:/usr/bin',
    ['git', 'bin/git', '/usr/bin/git'],
    '/usr/bin/git',
  ],
  [
    'no git.exe in the working folder',
    'win32',
    '.;;C:;\\tools;"C:\\Program Files\\Git\\cmd"',
    ['git.exe', 'C:git.exe', 'C:\\git.exe', '\\tools\\git.exe', 'C:\\Program Files\\Git\\cmd\\git.exe'],
    'C:\\Program Files\\Git\\cmd\\git.exe',
  ],
  ['nothing if only the repository has one', 'win32', 'C:\\Windows', ['git.exe'], undefined],
  ['one on a share', 'win32', '\\\\host\\tools', ['\\\\host\\tools\\git.exe'], '\\\\host\\tools\\git.exe'],
  ['no stub without developer tools', 'darwin', '/usr/bin', ['/usr/bin/git'], undefined],
  ['no stub whose tools an upgrade removed', 'darwin', '/usr/bin', ['/usr/bin/git'], undefined, TOOLS],
  [
    'a real git behind the stub',
    'darwin',
    '/usr/bin:/opt/bin',
    ['/usr/bin/git', '/opt/bin/git'],
    '/opt/bin/git',
  ],
  [
    'the stub with its tools',
    'darwin',
    '/usr/bin',
    ['/usr/bin/git', `${TOOLS}/usr/bin/git`],
    '/usr/bin/git',
    TOOLS,
  ],
])('finds %s', (_name, platform, searchPath, programs, expected, tools) => {
  const isProgram = (file: string): boolean => programs.includes(file);
  expect(findProgram('git', { platform, searchPath, isProgram, developerFolder: () => tools })).toBe(
    expected,
  );
});
