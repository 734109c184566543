import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { findProgram } from '../../core/git/git-program';
import { FILE, gateWorkspace, SUITE } from '../support/lock';
import { sandbox } from '../support/sandbox';

const FOLDER = "Ann’s $shop's";
const SHELLS = { sh: ['-c'], bash: ['-c'], zsh: ['-c'], pwsh: ['-NoProfile', '-NonInteractive', '-Command'] };
const WARNED = {
  status: 0,
  stdout: expect.stringMatching(/^\{"systemMessage":"Three Amigos did not check.*"\}\s*$/),
};

let top;
let lines;
beforeAll(async () => {
  top = sandbox();
  top.git('init');
  mkdirSync(path.join(top.root, FOLDER));
  await sandbox(path.join(top.root, FOLDER)).json(['init']);
  const box = await gateWorkspace(path.join(top.root, FOLDER));
  box.write(FILE, SUITE);
  await box.call('lock.adopt', {});
  await box.call('guard.install', { only: ['claude', 'codex'] });
  const lineIn = (file) => JSON.parse(top.read(file)).hooks.PreToolUse[0].hooks[0].command;
  lines = { claude: lineIn('.claude/settings.json'), codex: lineIn('.codex/hooks.json') };
});

function folderWith(files) {
  const folder = sandbox();
  for (const [file, text] of Object.entries(files)) {
    folder.write(file, text);
    chmodSync(path.join(folder.root, file), 0o755);
  }
  return folder.root;
}

describe.each(Object.entries(SHELLS))('the committed line, in %s', (name, flags) => {
  const shell = findProgram(name);
  const when = test.skipIf(!shell || process.platform === 'win32');
  const run = (command, { agent = 'claude', cwd = sandbox().root, env } = {}) => {
    const input = JSON.stringify({
      cwd: path.join(top.root, FOLDER),
      tool_name: 'Bash',
      tool_input: { command },
    });
    const all = { ...process.env, CLAUDE_PROJECT_DIR: top.root, ...env };
    return spawnSync(shell, [...flags, lines[agent]], { cwd, env: all, input, encoding: 'utf8' });
  };

  when.each([
    ['the agent names the project', () => ({})],
    ['nobody names it', () => ({ cwd: top.root, env: { CLAUDE_PROJECT_DIR: undefined } })],
    [
      'the agent works in a subfolder',
      () => ({ agent: 'codex', cwd: path.join(top.root, FOLDER, 'features') }),
    ],
  ])('judges when %s', (_, options) => {
    expect(run('ls', options())).toMatchObject({ status: 0, stdout: '', stderr: '' });
    expect(run(`rm ${FILE}`, options())).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('refused'),
    });
  });

  when.each([
    ['no Node', () => ({ PATH: folderWith({}) })],
    ['neither Node nor git', () => ({ PATH: folderWith({}), CLAUDE_PROJECT_DIR: undefined })],
    ['a version manager that has no Node', () => ({ PATH: folderWith({ node: '#!/bin/sh\nexit 126\n' }) })],
    ['no script', () => ({ CLAUDE_PROJECT_DIR: folderWith({}) })],
    [
      'a script that Node cannot parse',
      () => ({ CLAUDE_PROJECT_DIR: folderWith({ [`${FOLDER}/specs/gate.cjs`]: '<<<<<<< HEAD' }) }),
    ],
  ])('warns and lets work go on with %s', (_, env) => {
    expect(run('ls', { env: env() })).toMatchObject(WARNED);
  });

  when('warns and lets work go on where an old Node lacks what the script needs', () => {
    const old = `Object.defineProperty(process.versions, 'node', { value: '16.0.0' }); delete Array.prototype.flatMap;`;
    const preload = path.join(folderWith({ 'old.cjs': old }), 'old.cjs');
    expect(run(`rm ${FILE}`, { env: { NODE_OPTIONS: `--require ${preload}` } })).toMatchObject(WARNED);
  });
});
