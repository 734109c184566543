import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { FILE, lockedWorkspace } from './support/lock';
import { sandbox, temporaryFolder } from './support/sandbox';

const HOOK = '.git/hooks/pre-commit';
const REFUSED = { status: 1, output: expect.stringContaining('Changed without approval') };

function commit(box, ...args) {
  const options = { cwd: box.root, env: box.env(), encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync('git', ['commit', '-m', 'Work', ...args], options);
  return { status, output: stdout + stderr };
}

function writeProgram(box, file, text) {
  box.write(file, text);
  chmodSync(path.join(box.root, file), 0o755);
}

/** A repository with a locked story and the hook, all committed. `prepare` runs before the hook is installed. */
async function hooked(prepare) {
  const box = await lockedWorkspace();
  box.git('init');
  prepare?.(box);
  await box.call('guard.install', { only: ['git'] });
  box.git('add', '-A');
  expect(commit(box)).toMatchObject({ status: 0 });
  return box;
}

test('a commit that bends a scenario is refused, and one that reformats it is not', async () => {
  const box = await hooked();
  const approved = box.read(FILE);
  box.edit(FILE, '14 days', '21 days');
  expect(commit(box, '-a')).toEqual(REFUSED);
  expect(commit(box, FILE)).toEqual(REFUSED);
  box.write(FILE, `# Loans\n${approved.replaceAll('  ', '\t')}`);
  expect(commit(box, '-a').status).toBe(0);
});

test('what is staged is judged, whatever the working tree holds', async () => {
  const box = await hooked();
  const approved = box.read(FILE);
  box.edit(FILE, '14 days', '21 days');
  box.git('add', FILE);
  box.write(FILE, approved);
  expect(commit(box)).toEqual(REFUSED);

  box.write('code.js', '');
  box.git('add', '-A');
  box.edit(FILE, '14 days', '21 days');
  expect(commit(box).status).toBe(0);
});

test.each([
  ['the feature file', ['features'], /Removed without approval/],
  ['story, lock and feature together', ['features', 'specs/locks', 'specs/stories'], /Approval taken away/],
  ['the script', ['specs/gate.cjs'], /script is missing/],
])('deleting %s is refused', async (_name, files, cause) => {
  const box = await hooked();
  box.git('rm', '-r', ...files);
  expect(commit(box)).toEqual({ status: 1, output: expect.stringMatching(cause) });
});

test('a renamed specs folder is refused, with the way to name it', async () => {
  const box = await hooked();
  box.git('mv', 'specs', 'spec2');
  expect(commit(box)).toEqual({
    status: 1,
    output: expect.stringMatching(/renamed.*\.amigos\.json.*amigos key move/),
  });
  commit(box, '--no-verify');
  expect((await box.json(['verify', '--base', 'HEAD~1'])).problems).toContainEqual(
    expect.objectContaining({
      message: expect.stringContaining('The workspace at the repository’s top is gone'),
      fix: expect.stringMatching(/renamed.*\.amigos\.json.*amigos install-hooks/),
    }),
  );
});

test('an approved amendment commits', async () => {
  const box = await hooked();
  box.edit(FILE, '14 days', '21 days');
  await box.call('lock.amend', {});
  await box.call('lock.approve', { story: box.id, reason: 'Loans are longer now' });
  await box.call('lock.export', {});
  box.git('add', '-A');
  expect(commit(box).status).toBe(0);
});

test.each([
  ['a shell script', '#!/bin/sh\necho ours ran\nexec test ! -e veto\n'],
  [
    'another language',
    '#!/usr/bin/env node\nconsole.log("ours ran");\nprocess.exit(+require("fs").existsSync("veto"));\n',
  ],
])('an existing hook in %s still runs and still has its say', async (_name, text) => {
  const box = await hooked((own) => writeProgram(own, HOOK, text));
  expect(commit(box, '--allow-empty')).toEqual({ status: 0, output: expect.stringContaining('ours ran') });
  box.write('veto', '');
  expect(commit(box, '--allow-empty').status).toBe(1);
  rmSync(path.join(box.root, 'veto'));
  box.edit(FILE, '14 days', '21 days');
  expect(commit(box, '-a')).toEqual(REFUSED);
});

test('with husky’s layout, the gate runs from the script that husky does not rewrite', async () => {
  const box = await hooked((own) => {
    writeProgram(own, '.husky/_/pre-commit', '#!/bin/sh\nexec sh -e "$(dirname "$0")/../pre-commit"\n');
    own.write('.husky/pre-commit', 'echo ours ran\n');
    own.git('config', 'core.hooksPath', '.husky/_');
  });
  expect(commit(box, '--allow-empty').output).toContain('ours ran');
  box.edit(FILE, '14 days', '21 days');
  expect(commit(box, '-a')).toEqual(REFUSED);
});

test('a worktree is judged by its own files, also with the workspace in a subfolder', async () => {
  const top = sandbox();
  top.git('init');
  top.git('commit', '--allow-empty', '-m', 'Before the gate');
  const box = await lockedWorkspace();
  cpSync(box.root, path.join(top.root, "the shop's"), { recursive: true });
  await top.json(['install-hooks', '--only', 'git'], { cwd: "the shop's" });
  top.git('add', '-A');
  expect(commit(top).status).toBe(0);

  const [linked, older] = [sandbox(), sandbox()];
  top.git('worktree', 'add', '-b', 'work', linked.root);
  top.git('worktree', 'add', '-b', 'older', older.root, 'HEAD~1');
  linked.write(`the shop's/${FILE}`, box.read(FILE).replace('14 days', '21 days'));
  expect(commit(linked, '-a')).toEqual(REFUSED);
  expect(commit(top, '--allow-empty').status).toBe(0);
  expect(commit(older, '--allow-empty').status).toBe(0);
});

test('after undo, commits are free again', async () => {
  const box = await hooked();
  await box.call('guard.install', { undo: true });
  box.edit(FILE, '14 days', '21 days');
  expect(commit(box, '-a').status).toBe(0);
  expect(existsSync(path.join(box.root, HOOK))).toBe(false);
});

test('the installed Claude Code command refuses an edit, and the brief that it suggests can be raised', async () => {
  const box = await lockedWorkspace();
  await box.call('guard.install', { only: ['claude'] });
  const { command } = JSON.parse(box.read('.claude/settings.json')).hooks.PreToolUse[0].hooks[0];
  const env = { ...box.env(), CLAUDE_PROJECT_DIR: box.root };
  const shell = (line, cwd, input) => spawnSync('sh', ['-c', line], { cwd, env, input, encoding: 'utf8' });
  const edit = (to) => {
    const input = { file_path: path.join(box.root, FILE), old_string: '14 days', new_string: to };
    return shell(
      command,
      temporaryFolder(),
      JSON.stringify({ cwd: box.root, tool_name: 'Edit', tool_input: input }),
    );
  };
  expect(edit('14 days\n# note')).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(shell(command, box.root, 'no event')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('PreToolUse'),
  });

  const { status, stderr } = edit('21 days');
  expect(status).toBe(2);
  expect(stderr).toMatch(/- +Then the due date moves by 14 days\n.*\+ +Then the due date moves by 21 days/);
  const words = ['Is a renewal 14 or 21 days?', '14 days', '21 days'];
  const suggested = stderr
    .trim()
    .split('\n')
    .at(-1)
    .replace(/"…\??"/g, () => `"${words.shift()}"`);
  expect(shell(suggested, box.root)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Raised brief'),
  });
  const folder = `specs/briefs/${box.id}`;
  expect(box.read(`${folder}/${readdirSync(path.join(box.root, folder))[0]}`)).toContain(
    'Is a renewal 14 or 21 days?',
  );
});

test('amigos hook gives the same answers with nothing installed', async () => {
  const box = await lockedWorkspace();
  const run = (command) =>
    box.amigos(['hook'], { input: JSON.stringify({ tool_name: 'Bash', tool_input: { command } }) });
  expect(await run('npm test')).toEqual({ status: 0, stdout: '', stderr: '' });
  expect(await run(`rm ${FILE}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`amigos brief new ${box.id}`),
  });
});
