// Takes the command's main job through Windows Node: under Wine, or directly on Windows.
import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { Command } from 'commander';
import { buildSync } from 'esbuild';

// Two folders down, as the test support expects of itself.
const TRIAL = 'dist/windows/trial.mjs';

const flags = new Command('npm run try:windows --')
  .description('Runs the command on Windows Node under Wine, with kills and files in use.')
  .option('--node <node.exe>', 'use this one (default: micromamba installs one from conda-forge)')
  .option(
    '--cache <folder>',
    'where Node and Wine’s drive are kept',
    path.join(homedir(), '.cache', 'three-amigos'),
  )
  .parse()
  .opts<{ node?: string; cache: string }>();
const cache = path.resolve(flags.cache);

function windowsNode(): string {
  const node = path.resolve(flags.node ?? path.join(cache, 'windows-node', 'node.exe'));
  if (!flags.node && !existsSync(node)) {
    const create = [
      'create',
      '-y',
      '-q',
      '-p',
      path.dirname(node),
      '--platform',
      'win-64',
      '-c',
      'conda-forge',
    ];
    spawnSync('micromamba', [...create, 'nodejs=20'], { stdio: 'inherit' });
  }
  if (existsSync(node)) return node;
  throw new Error(`There is no ${node}. Name a Windows node.exe with --node, or install micromamba.`);
}

/** Windows Node cannot use Unix pipes, so its three streams are files. */
function underWine(args: string[]): boolean {
  const [input, log] = [path.join(cache, 'wine.in'), path.join(cache, 'wine.log')];
  writeFileSync(input, '');
  const [from, to] = [openSync(input, 'r'), openSync(log, 'w')];
  const { status, error } = spawnSync('wine', args, {
    stdio: [from, to, to],
    // The overrides keep Wine from offering to download Mono and Gecko.
    env: {
      ...process.env,
      WINEPREFIX: path.join(cache, 'wine'),
      WINEDEBUG: '-all',
      WINEDLLOVERRIDES: 'mscoree,mshtml=',
    },
  });
  [from, to].forEach((stream) => closeSync(stream));
  if (error) throw new Error('This needs Wine. On Debian: apt-get install wine wine64');
  process.stdout.write(readFileSync(log));
  return status === 0;
}

async function passes(): Promise<boolean> {
  await import('./build');
  buildSync({
    entryPoints: ['tests/windows/trial.ts'],
    outfile: TRIAL,
    bundle: true,
    platform: 'node',
    format: 'esm',
  });
  const trial = ['--test-reporter=spec', TRIAL];
  if (process.platform === 'win32')
    return spawnSync(process.execPath, trial, { stdio: 'inherit' }).status === 0;
  mkdirSync(cache, { recursive: true });
  // Node refuses the older Windows that Wine plays at first.
  if (!underWine(['winecfg', '-v', 'win10'])) return false;
  const node = windowsNode();
  console.log('Running under Wine, which takes a few minutes…');
  return underWine([node, ...trial]);
}

try {
  process.exitCode = (await passes()) ? 0 : 1;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
