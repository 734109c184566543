import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { kindsByRelease } from '../support/branches';
import { FILE, gateWorkspace, lockedWorkspace } from '../support/lock';
import { readyStory } from '../support/workspace';

const BASE = { base: 'main' };

async function amended(...changes) {
  const owner = await lockedWorkspace({ signed: true, git: true, gate: { pendingTag: '@wip' } });
  owner.git('branch', 'release');
  for (const [from, to] of changes) {
    await owner.amend(owner.id, from, to);
    owner.commit();
  }
  owner.git('switch', '-qc', 'work');
  return owner;
}

async function expectSettled(box, base = 'main') {
  box.git('add', '-A');
  expect(await box.kinds({ staged: true })).toEqual([]);
  box.commit();
  expect([await box.kinds({ base }), kindsByRelease(box, '--base', base)]).toEqual([[], []]);
}

describe('settling', () => {
  const THREE = [
    ['14 days', '15 days'],
    ['limit reached', 'limit hit'],
    ['15 days', '16 days'],
  ];
  const TWO = THREE.slice(0, 2);

  test.each([
    [
      'a revert of the last amendment',
      TWO,
      ['revert', '--no-edit', 'main'],
      'main',
      /15 days[^]*limit reached/,
    ],
    [
      'a revert of an earlier amendment',
      TWO,
      ['revert', '--no-edit', 'main~1'],
      'main',
      /14 days[^]*limit hit/,
    ],
    [
      'a revert of two amendments',
      THREE,
      ['revert', '--no-edit', 'main', 'main~1'],
      'main',
      /15 days[^]*limit reached/,
    ],
    ['a revert that is not committed', TWO, ['revert', '-n', 'main'], 'main', /15 days[^]*limit reached/],
    ['a cherry-pick of the later amendment', TWO, ['cherry-pick', 'main'], 'release', /14 days[^]*limit hit/],
  ])('%s takes the one action that the gate names', async (_what, changes, command, base, wording) => {
    const owner = await amended(...changes);
    owner.git('reset', '-q', '--hard', base);
    owner.git(...command);
    const { problems } = await owner.verify({ base });
    expect(problems[0].fix).toContain(`“amigos key settle ${owner.id}”`);
    const request = { story: owner.id };
    await expect((await gateWorkspace(owner.root)).call('lock.settle', request)).rejects.toMatchObject({
      code: 'not-approver',
    });
    const [shown] = await owner.call('lock.settlements', request);
    expect(await owner.call('lock.settle', { ...request, fingerprint: shown.fingerprint })).toEqual({
      settlement: shown,
      problems: 0,
    });
    expect(await owner.call('lock.settle', request)).toEqual({ settlement: null, problems: 0 });
    await expectSettled(owner, base);
    expect(owner.read(FILE)).toMatch(wording);
    expect(await owner.call('lock.review', request)).toMatchObject({
      state: { stage: 'locked', amending: false },
    });
  });

  test('a revert of a story’s first approval names its scenarios, and retires it', async () => {
    const owner = await amended();
    const { id } = await owner.addStory({ ...readyStory(), title: 'Another' });
    await owner.call('lock.approve', { story: id });
    await owner.call('lock.export', {});
    owner.commit();
    owner.git('branch', '-f', 'main');
    owner.git('revert', '--no-edit', 'HEAD');
    expect(await owner.call('lock.settlements', {})).toMatchObject([
      {
        story: id,
        difference: { scenarios: [{ change: 'retired', name: 'A first renewal' }, { change: 'retired' }] },
      },
    ]);
    await owner.call('lock.settle', { story: id });
    await expectSettled(owner);
  });

  test('a revert of a retirement brings the story back', async () => {
    const owner = await amended();
    await owner.call('lock.retire', { story: owner.id, reason: 'Over' });
    owner.commit();
    owner.git('branch', '-f', 'main');
    owner.git('revert', '--no-edit', 'HEAD');
    await owner.call('lock.settle', { story: owner.id });
    await expectSettled(owner);
    expect((await owner.verify()).scenarios).toBe(2);
  });

  test('signs no wording that was slipped in beside a revert', async () => {
    const owner = await amended(...TWO);
    owner.git('revert', '--no-edit', 'HEAD');
    const [{ fingerprint }] = await owner.call('lock.settlements', {});
    for (const file of [FILE, `specs/stories/${owner.id}.yaml`]) owner.edit(file, '15 days', '1 day');
    await expect(owner.call('lock.settle', { story: owner.id, fingerprint })).rejects.toMatchObject({
      code: 'changed-meanwhile',
    });
    expect(await owner.call('lock.settle', { story: owner.id })).toMatchObject({
      settlement: { difference: null },
      problems: 2,
    });
    expect(await owner.kinds(BASE)).toEqual(['changed', 'changed']);
  });

  test('says what to fetch when the clone lacks the approval left out', async () => {
    const owner = await amended(...TWO);
    owner.git('reset', '-q', '--hard', 'release');
    owner.git('cherry-pick', 'main');
    owner.git('branch', '-D', 'main');
    owner.git('reflog', 'expire', '--expire=now', '--all');
    await expect(owner.call('lock.settle', { story: owner.id })).rejects.toThrow('Fetch the branch');
  });
});

describe('an approver who is removed meanwhile', () => {
  /** Bob's work is on the branch, and his removal on main. */
  async function parallel(work) {
    const owner = await lockedWorkspace({ signed: true, git: true });
    const bob = { ...(await gateWorkspace(owner.root)), id: owner.id };
    await owner.call('lock.addApprover', {
      name: 'Bob',
      publicKey: (await bob.call('lock.createKey', {})).mine.publicKey,
    });
    owner.commit();
    owner.git('branch', 'work');
    await owner.call('lock.removeApprover', { approver: 'Bob' });
    owner.commit();
    owner.git('switch', '-q', 'work');
    await work(bob);
    owner.commit();
    return { owner, bob };
  }

  test('leaves an amendment for another to sign', async () => {
    const { owner } = await parallel((bob) => bob.amend(bob.id, '14', '15'));
    expect((await owner.verify(BASE)).problems).toMatchObject([
      { fix: expect.stringMatching(/^Merge main/) },
    ]);
    owner.git('merge', '-q', 'main');
    const fix = `Ask an approver to review it and run “amigos key sign ${owner.id}”.`;
    expect((await owner.verify()).problems).toMatchObject([
      { message: expect.stringContaining('Bob, who was removed'), fix },
      { fix },
    ]);
    await owner.call('lock.sign', { stories: [owner.id] });
    await expectSettled(owner);
  });

  test.each([
    ['main', 'main'],
    ['the branch', 'work~1'],
  ])('leaves a decision for another to sign, judged against %s', async (_what, side) => {
    const { owner, bob } = await parallel((one) => one.call('lock.saveSettings', { gate: { strict: true } }));
    owner.git('merge', '-q', 'main');
    const base = owner.git('rev-parse', side);
    const { file, fix } = (await owner.verify()).problems.find(({ remedy }) => remedy === 'sign-record');
    const record = /--record (\w+)/.exec(fix)[1];
    expect(file).toBe(`specs/approvers/${record}.json`);
    await expect(bob.call('lock.sign', { record })).rejects.toMatchObject({ code: 'not-approver' });
    await owner.call('lock.sign', { record });
    expect(await owner.kinds({ base })).toEqual([]);
    await expect(owner.call('lock.sign', { record })).rejects.toMatchObject({ code: 'not-found' });
  });
});

test('two signed changes to different settings take one signature after their merge', async () => {
  const owner = await lockedWorkspace({ signed: true, git: true });
  const state = (gate) =>
    owner.write(
      'specs/amigos.json',
      JSON.stringify(
        { format: 1, gate: { strict: false, pendingTag: null, runnerTags: [], ...gate } },
        null,
        2,
      ),
    );
  state({});
  owner.commit();
  owner.git('branch', 'work');
  for (const [branch, gate] of [
    ['main', { strict: true }],
    ['work', { runnerTags: ['@js'] }],
  ]) {
    owner.git('switch', '-q', branch);
    state(gate);
    await owner.call('lock.sign', { settings: true });
    owner.commit();
  }
  owner.git('merge', '-q', 'main');
  expect((await owner.verify(BASE)).problems).toMatchObject([
    {
      message: expect.stringContaining('A merge of two signed changes'),
      fix: expect.stringContaining('key sign --settings'),
    },
  ]);
  await owner.call('lock.sign', { settings: true });
  await expectSettled(owner);
});

test('an older gate script is pointed out before anything that it would refuse is signed', async () => {
  const owner = await lockedWorkspace({ git: true });
  const env = { AMIGOS_PASSPHRASE: 'a long phrase' };
  await owner.amigos(['key', 'new'], { env });
  owner.write('specs/gate.cjs', readFileSync('tests/fixtures/release-0.1.0/gate.cjs'));
  expect(await owner.amigos(['key', 'end'], { env })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Update it first'),
  });
  await owner.call('guard.install', { only: ['github'] });
  expect(await owner.call('lock.scriptIsOlder', {})).toBe(false);
});

test('adding a key that is listed already says so, and still needs the passphrase', async () => {
  const box = await lockedWorkspace();
  const env = { AMIGOS_PASSPHRASE: 'a long phrase' };
  const { mine } = await box.json(['key', 'new'], { env });
  const add = (AMIGOS_PASSPHRASE) =>
    box.amigos(['key', 'add', 'Bob', mine.publicKey], { env: { AMIGOS_PASSPHRASE } });
  expect(await add('another phrase')).toMatchObject({ status: 2, stdout: '' });
  expect(await add('a long phrase')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^This key was listed already, as “owner”/),
  });
});
