import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const PRODUCT = fileURLToPath(new URL('../..', import.meta.url));
export const AMIGOS = path.join(PRODUCT, 'dist/cli/amigos.js');

const folders = [];

export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'amigos-test-')));
  folders.push(folder);
  return folder;
}

export function removeTemporaryFolders() {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** No test may meet this computer's keys, endpoints, settings or git configuration. */
export function isolateEnvironment() {
  for (const name of Object.keys(process.env)) {
    if (/^(ANTHROPIC|OPENAI|GIT)_/.test(name)) Reflect.deleteProperty(process.env, name);
  }
  Object.assign(process.env, {
    AMIGOS_CONFIG_DIR: temporaryFolder(),
    // Without it, the desktop app would ask the user's shell for its variables.
    TERM: process.env.TERM || 'dumb',
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_COUNT: '3',
    GIT_CONFIG_KEY_0: 'user.name',
    GIT_CONFIG_VALUE_0: 'owner',
    GIT_CONFIG_KEY_1: 'user.email',
    GIT_CONFIG_VALUE_1: 'owner@example.com',
    GIT_CONFIG_KEY_2: 'init.defaultBranch',
    GIT_CONFIG_VALUE_2: 'main',
  });
}

/** A temporary folder with a user of its own, and the ways to work in it. */
export function sandbox(root = temporaryFolder()) {
  const config = temporaryFolder();
  const env = () => ({ ...process.env, AMIGOS_CONFIG_DIR: config });

  /** Runs the built command. */
  const amigos = (args, options = {}) =>
    new Promise((resolve, reject) => {
      const child = spawn(process.execPath, [AMIGOS, ...args], {
        cwd: path.join(root, options.cwd ?? ''),
        env: { ...env(), ...options.env },
      });
      const output = { stdout: '', stderr: '' };
      for (const stream of ['stdout', 'stderr']) {
        child[stream].setEncoding('utf8').on('data', (chunk) => (output[stream] += chunk));
      }
      child.on('error', reject).on('close', (status) => resolve({ status, ...output }));
      child.stdin.on('error', () => undefined).end(options.input);
    });

  return {
    root,
    config,
    env,
    amigos,
    /** Runs the built command with --json and returns the document. It must have been able to run. */
    async json(args, options) {
      const { status, stdout, stderr } = await amigos([...args, '--json'], options);
      if (status !== 0 && status !== 1) throw new Error(`amigos ${args.join(' ')}: ${stderr}`);
      return JSON.parse(stdout);
    },
    git: (...args) =>
      execFileSync('git', args, { cwd: root, env: env(), encoding: 'utf8', stdio: 'pipe' }).trim(),
    read: (file) => readFileSync(path.join(root, file), 'utf8'),
    write(file, content) {
      mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
      writeFileSync(path.join(root, file), content);
    },
  };
}
