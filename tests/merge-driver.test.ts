import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { adoptedWorkspace, FILE, lockedWorkspace, SUITE_FILE } from './support/lock';
import { PRODUCT, sandbox } from './support/sandbox';
import { item } from './support/workspace';

const scenario = (name) => `Scenario: ${name}\n  When the member ${name}\n  Then the fee is 0`;
const tryGit = (box, ...args) => spawnSync('git', args, { cwd: box.root, env: box.env(), encoding: 'utf8' });
const conflicted = (box) => box.git('diff', '--name-only', '--diff-filter=U').split('\n');

/** Branches `one` and `two` from main, each with an approved and exported change. `one` is checked out. */
async function withBranches(box, change) {
  await box.call('guard.install', { only: ['merge'] });
  box.commit('Install the merge driver');
  for (const name of ['two', 'one']) {
    box.git('checkout', '-qb', name, 'main');
    await box.change(box.id, (story) => change(story, name));
    await box.call('lock.approve', { story: box.id, reason: `Case ${name}` });
    await box.call('lock.export', {});
    box.commit(name);
  }
  return box;
}

const addScenario = ({ claims, scenarios }, name) =>
  void scenarios.push(item({ claim: claims.at(-1)?.id, gherkin: scenario(`tries ${name}`) }));
const addClaim = (story, name) => {
  story.claims.push(item({ text: `Claim ${name}` }));
  addScenario(story, name);
};
const signed = () => lockedWorkspace({ signed: true, git: true });

async function expectBoth(box, file) {
  expect(box.git('status', '--porcelain')).toBe('');
  const verdict = await box.verify({ base: 'main' });
  expect(verdict.problems).toEqual([]);
  expect(await box.call('story.get', { story: box.id })).toMatchObject({ status: 'locked' });
  for (const name of [file, `specs/stories/${box.id}.yaml`, `specs/hand-off/${box.id}.md`]) {
    expect(box.read(name)).toContain('tries one');
    expect(box.read(name)).toContain('tries two');
  }
}

describe('two owners who each add a scenario to one story', () => {
  test.each([
    ['merge', 'one', 'two'],
    ['merge', 'two', 'one'],
    ['rebase', 'one', 'two'],
  ])('git %s on %s ends with both locked, also for the gate of 0.1.0', async (command, ours, theirs) => {
    const box = await withBranches(await signed(), addScenario);
    box.git('checkout', '-q', ours);
    box.git(command, theirs);
    await expectBoth(box, FILE);
    expect(await box.json(['verify'])).toMatchObject({ ok: true, scenarios: 4 });
    const released = path.join(box.config, 'gate.cjs');
    copyFileSync(path.join(PRODUCT, 'tests/fixtures/release-0.1.0/gate.cjs'), released);
    expect(spawnSync('node', [released, 'verify', '--base', 'main'], { cwd: box.root }).status).toBe(0);

    await box.amend(box.id, '14 days', '21 days');
    expect(await box.verify()).toMatchObject({ ok: true, scenarios: 4 });
  });

  test('keep each scenario under its claim when one of them adds a claim', async () => {
    const change = (story, name) => (name === 'one' ? addClaim : addScenario)(story, name);
    const box = await withBranches(await signed(), change);
    box.git('merge', 'two');
    await expectBoth(box, FILE);
    for (const file of [FILE, `specs/hand-off/${box.id}.md`])
      expect(box.read(file)).toMatch(/tries two[^]*Claim one[^]*tries one/);
  });

  test('keep an adopted file’s own layout, and merge the page that both added', async () => {
    const box = await adoptedWorkspace();
    box.git('init', '-q');
    await withBranches(box, addScenario);
    box.git('merge', 'two');
    await expectBoth(box, SUITE_FILE);
    expect(box.read(SUITE_FILE).startsWith(box.locked)).toBe(true);
  });
});

describe('git’s ordinary conflict', () => {
  async function expectOrdinary(box, words = ['tries one', 'tries two']) {
    expect(tryGit(box, 'merge', 'two').status).toBe(1);
    const files = conflicted(box);
    expect(files).toContain(FILE);
    for (const file of files.filter((name) => !name.endsWith('.md')))
      expect(box.read(file)).toMatch(new RegExp(`<{7}[^]*${words[0]}[^]*={7}[^]*${words[1]}[^]*>{7}`));
    box.git('merge', '--abort');
    expect(box.git('status', '--porcelain')).toBe('');
    return files;
  }

  test('is what a clone gets until it installs the driver', async () => {
    const { root } = await withBranches(await signed(), addScenario);
    const clone = sandbox();
    clone.git('clone', root, '.');
    clone.git('branch', 'two', 'origin/two');
    expect(await expectOrdinary(clone)).toHaveLength(3);
    const { changes } = await clone.json(['install-hooks', '--only', 'merge']);
    expect(changes.map(({ file }) => file)).toEqual(['.git/config']);
    clone.git('merge', 'two');
    expect(await clone.json(['verify'])).toMatchObject({ ok: true, scenarios: 4 });
  });

  test.each([
    ['is gone', undefined],
    ['is a release without the command', 'process.exit(2);'],
  ])('is what remains when the program %s', async (_case, text) => {
    const box = await withBranches(await signed(), addScenario);
    const other = sandbox();
    if (text) other.write('amigos.js', text);
    box.git('config', 'three-amigos.amigos.program', path.join(other.root, 'amigos.js'));
    const folders = process.env.PATH.split(path.delimiter);
    const PATH = folders.filter((folder) => !existsSync(path.join(folder, 'amigos'))).join(path.delimiter);
    expect(await expectOrdinary({ ...box, env: () => ({ ...box.env(), PATH }) })).toHaveLength(3);
  });

  test('is what two rewordings of one step get', async () => {
    const reword = ({ scenarios: [first] }, name) => void (first.gherkin = first.gherkin.replace('14', name));
    await expectOrdinary(await withBranches(await signed(), reword), ['one days', 'two days']);
  });
});

test('the command names a file that it cannot read', async () => {
  expect(await sandbox().amigos(['merge-driver', 'a', 'b', 'c', FILE])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^amigos: a\b/),
  });
});
