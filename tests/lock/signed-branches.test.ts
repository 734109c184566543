import { cpSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { currentApproval } from '../../core/gate/current-approval';
import { seal, shortId } from '../../core/gate/record';
import { FILE, gateWorkspace, lockedWorkspace } from '../support/lock';
import { readyStory } from '../support/workspace';

const BASE = { base: 'main' };
const unique = (kinds) => [...new Set(kinds)].sort();
const records = (box) => readdirSync(path.join(box.root, 'specs/locks', box.id));

/** The owner's signed story on main, and somebody with no key on a branch. */
async function branch(options) {
  const owner = await lockedWorkspace({ signed: true, git: true, ...options });
  owner.git('switch', '-qc', 'work');
  return { owner, agent: { ...(await gateWorkspace(owner.root)), id: owner.id } };
}

/** Works while the approvers are out of sight, as anybody who can write files could. */
async function withoutApprovers(agent, work) {
  agent.remove('specs/approvers');
  await work();
  agent.git('restore', 'specs/approvers');
}

async function onMain(box, work) {
  box.git('switch', '-q', 'main');
  await work();
  box.commit('Move main on');
  box.git('switch', '-q', 'work');
}

test('the first key signs the locks so far, and from then on only an approver approves', async () => {
  const owner = await lockedWorkspace();
  const ring = await owner.call('lock.createKey', {});
  expect(ring).toMatchObject({ signing: 'ready', approvers: [{ name: 'owner', mine: true }] });
  expect(await owner.verify()).toMatchObject({ ok: true, signed: true, notices: [] });
  const agent = await gateWorkspace(owner.root);
  expect(await agent.call('lock.createKey', { as: 'owner' })).toMatchObject({ signing: 'not-approver' });
  await expect(agent.amend(owner.id, '14', '15')).rejects.toMatchObject({ code: 'not-approver' });
  for (const [name, input] of [
    ['lock.retire', { story: owner.id, reason: 'No' }],
    ['lock.saveSettings', { gate: { runnerTags: ['@skip'] } }],
    ['lock.addApprover', { name: 'me', publicKey: (await agent.call('lock.keys', {})).mine.publicKey }],
  ])
    await expect(agent.call(name, input)).rejects.toMatchObject({ code: 'not-approver' });
});

test('an owner’s amendment, new story, retirement and settings pass against the base', async () => {
  const { owner } = await branch();
  await owner.amend(owner.id, '14', '21');
  await owner.call('lock.retire', { story: owner.id, scenarios: [owner.scenarios[1]], reason: 'No limit' });
  await owner.call('lock.saveSettings', { gate: { runnerTags: ['@javascript'] } });
  const { id } = await owner.addStory({ ...readyStory(), title: 'Another' });
  await owner.call('lock.approve', { story: id });
  await owner.call('lock.export', {});
  owner.commit();
  expect(await owner.verify(BASE)).toMatchObject({ ok: true, notices: [], scenarios: 3 });
  expect(currentApproval(owner.workspace, owner.id, 'main').snapshot.scenarios).toHaveLength(2);
});

test.each([
  [
    'adds an unsigned amendment',
    ({ agent }) => withoutApprovers(agent, () => agent.amend(agent.id, '14', '15')),
    ['changed', 'unsigned'],
  ],
  [
    'locks the bent file afresh',
    ({ agent }) =>
      withoutApprovers(agent, async () => {
        agent.remove('specs/locks');
        await agent.amend(agent.id, '14', '15').catch(() => agent.remove(FILE));
        await agent.call('lock.export', {});
      }),
    ['rolled-back', 'unsigned'],
  ],
  [
    'deletes the approvers and amends',
    async ({ agent }) => {
      agent.remove('specs/approvers');
      await agent.amend(agent.id, '14', '15');
    },
    ['rolled-back', 'unsigned'],
  ],
  [
    'begins its own list of approvers',
    async ({ agent }) => {
      await agent.call('lock.resetKeys', { as: 'owner' });
      await agent.amend(agent.id, '14', '15');
    },
    ['unsigned'],
  ],
  [
    'adds its own approver beside the owner',
    ({ agent }) => withoutApprovers(agent, () => agent.call('lock.createKey', {})),
    ['unsigned'],
  ],
  [
    'allows itself a tag',
    ({ agent }) => {
      agent.edit('specs/amigos.json', '{', '{ "gate": { "runnerTags": ["@skip"] },');
      agent.edit(FILE, '@scn-', '@skip @scn-');
    },
    ['changed', 'settings'],
  ],
  [
    'points the gate at another features folder',
    ({ agent }) => {
      agent.git('mv', 'features', 'unused');
      agent.edit('specs/amigos.json', '"features": "features"', '"features": "unused"');
    },
    ['moved', 'settings'],
  ],
  [
    'points the gate at another specs folder',
    ({ agent }) => {
      agent.write('.amigos.json', '{ "format": 1, "specs": "empty" }');
      agent.remove(FILE);
    },
    ['rolled-back'],
  ],
  [
    'deletes story, lock and feature together',
    ({ agent }) => [FILE, 'specs/locks', 'specs/stories'].forEach(agent.remove),
    ['rolled-back'],
  ],
  [
    'deletes the lock and the feature, as if never exported',
    ({ agent }) =>
      [FILE, `specs/locks/${agent.id}/${records(agent).find((name) => name.includes('.lock.'))}`].forEach(
        agent.remove,
      ),
    ['rolled-back'],
  ],
])('catches a branch that %s', async (_what, trick, kinds) => {
  const people = await branch();
  await trick(people);
  people.agent.commit();
  expect(unique(await people.agent.kinds(BASE))).toEqual(expect.arrayContaining(kinds));
});

test('catches a record that is sealed again under the old signature', async () => {
  const { agent } = await branch();
  const name = records(agent).find((one) => one.includes('.approval.'));
  const { format, digest, signature, ...body } = JSON.parse(agent.read(`specs/locks/${agent.id}/${name}`));
  const forged = { ...seal({ ...body, parents: [digest], retired: true }), signature };
  agent.write(`specs/locks/${agent.id}/${shortId(forged.digest)}.approval.json`, JSON.stringify(forged));
  expect(await agent.kinds()).toEqual(['unsigned']);
  expect(currentApproval(agent.workspace, agent.id).retired).toBe(false);
});

test('a signature from another repository is worth nothing', async () => {
  const here = await lockedWorkspace({ signed: true });
  const copy = await gateWorkspace();
  cpSync(here.root, copy.root, { recursive: true });
  here.remove('specs/approvers');
  await here.call('lock.createKey', {});
  await here.amend(here.id, '14', '15');
  cpSync(path.join(here.root, 'specs/locks'), path.join(copy.root, 'specs/locks'), { recursive: true });
  expect(await copy.kinds()).toEqual(['unsigned']);
});

test.each([true, false])(
  'catches a rollback, but a branch that is behind is none (signed: %s)',
  async (signed) => {
    const { owner, agent } = await branch({ signed });
    agent.write('src/loans.js', '');
    agent.commit();
    await onMain(owner, () => owner.amend(owner.id, '14', '21'));
    expect(await agent.kinds(BASE)).toEqual([]);
    agent.git('merge', '-q', '-s', 'ours', 'main');
    expect(await agent.kinds()).toEqual([]);
    expect(await agent.kinds(BASE)).toEqual(['rolled-back']);
  },
);

test('a branch from before the first key gains nothing by it', async () => {
  const { owner, agent } = await branch({ signed: false });
  await onMain(owner, () => owner.call('lock.createKey', {}));
  expect(await agent.kinds(BASE)).toEqual([]);
  await agent.amend(agent.id, '14', '15');
  await agent.call('lock.saveSettings', { gate: { runnerTags: ['@skip'] } });
  agent.commit();
  expect(unique(await agent.kinds(BASE))).toEqual(['settings', 'unsigned']);

  agent.git('merge', '-q', 'main');
  await expect(owner.amend(owner.id, '2 times', '3 times')).rejects.toMatchObject({ code: 'unsigned' });
  expect(await owner.call('lock.sign', { stories: [owner.id], settings: true })).toEqual({
    approvals: 1,
    settings: true,
  });
  expect(await agent.kinds(BASE)).toEqual([]);
});

test('a branch from before a file was locked cannot edit it', async () => {
  const { owner, agent } = await branch();
  await onMain(owner, () => owner.write('features/own.feature', 'Feature: Own\n  Scenario: A\n    Then 1\n'));
  agent.git('merge', '-q', 'main');
  await onMain(owner, () => owner.call('lock.adopt', {}));
  agent.edit('features/own.feature', '1', '2');
  expect(await agent.kinds(BASE)).toEqual(['changed']);
});

test('nobody signs an approval whose hashes are not those of its text', async () => {
  const box = await lockedWorkspace();
  const name = records(box).find((one) => one.includes('.approval.'));
  const { format, digest, ...body } = JSON.parse(box.read(`specs/locks/${box.id}/${name}`));
  body.snapshot.scenarios[0].hash = '0'.repeat(64);
  const forged = seal({ ...body, parents: [digest] });
  box.write(`specs/locks/${box.id}/${shortId(forged.digest)}.approval.json`, JSON.stringify(forged));
  await expect(box.call('lock.createKey', {})).rejects.toThrow('not those of the text');
});

test('where the base has no approver, new approvals pass and are pointed out', async () => {
  const { agent } = await branch({ signed: false });
  await agent.amend(agent.id, '14', '15');
  const { ok, notices } = await agent.verify(BASE);
  expect([ok, notices.at(-1)]).toEqual([
    true,
    'main has no approver, so review these by hand: 1 new approval of “Renew a loan”.',
  ]);
});

test('an approval that came and went on the branch is pointed out', async () => {
  const { owner, agent } = await branch();
  await owner.amend(owner.id, '14', '21');
  owner.commit();
  agent.git('revert', '--no-edit', 'HEAD');
  expect((await agent.verify(BASE)).notices).toContainEqual(
    expect.stringMatching(/had the record .*approval.json and deleted it/),
  );
});

test('a new approver counts once the base lists them, and what they signed outlasts their removal', async () => {
  const { owner, agent: second } = await branch();
  const { mine } = await second.call('lock.createKey', {});
  await owner.call('lock.addApprover', { name: 'second', publicKey: mine.publicKey });
  owner.commit();
  expect(await owner.kinds(BASE)).toEqual([]);
  await second.amend(owner.id, '14', '21');
  expect([await owner.kinds(), await owner.kinds(BASE)]).toEqual([[], ['unsigned']]);
  owner.git('branch', '-f', 'main');
  owner.commit();
  expect(await owner.kinds(BASE)).toEqual([]);

  owner.git('branch', '-f', 'main');
  await onMain(owner, () => owner.call('lock.removeApprover', { approver: 'second' }));
  await second.amend(owner.id, '21', '28');
  second.commit();
  expect(await owner.kinds(BASE)).toEqual(['unsigned']);
  owner.git('switch', '-q', 'main');
  expect(await owner.kinds()).toEqual([]);
  await expect(owner.call('lock.removeApprover', { approver: 'owner' })).rejects.toMatchObject({
    code: 'last-approver',
  });
});

test('after a lost key, a fresh list needs one merge by hand and then holds', async () => {
  const { agent: successor } = await branch();
  await successor.call('lock.resetKeys', {});
  successor.git('add', '-A');
  for (const options of [{ staged: true }, BASE])
    expect(await successor.kinds(options)).toEqual(['unsigned']);
  successor.commit();
  successor.git('branch', '-f', 'main');
  await successor.amend(successor.id, '14', '21');
  expect(await successor.kinds(BASE)).toEqual([]);
});

test('parallel amendments of different scenarios merge', async () => {
  const { owner } = await branch();
  await onMain(owner, () => owner.amend(owner.id, '14', '21'));
  await owner.amend(owner.id, 'limit reached', 'limit hit');
  owner.commit();
  owner.git('merge', '-q', 'main');
  expect(await owner.verify(BASE)).toMatchObject({ ok: true, notices: [] });
  expect(owner.read(FILE)).toMatch(/21 days[^]*limit hit/);
  expect((await owner.call('story.get', { story: owner.id })).status).toBe('locked');
  owner.edit(FILE, '21 days', '14 days');
  expect(await owner.kinds()).toEqual(['changed']);
  await owner.call('lock.restore', {});
  await owner.amend(owner.id, '21', '28');
  expect(await owner.kinds(BASE)).toEqual([]);
});

test.each(['ours', 'theirs'])(
  'parallel amendments of one scenario wait for the owner (git keeps %s)',
  async (side) => {
    const { owner } = await branch();
    await onMain(owner, () => owner.amend(owner.id, '14', '21'));
    await owner.amend(owner.id, '14', '28');
    owner.commit();
    owner.git('merge', '-q', '-X', side, 'main');
    expect((await owner.verify(BASE)).problems).toMatchObject([
      { kind: 'conflict', scenario: owner.scenarios[0] },
    ]);
    await expect(owner.call('lock.export', {})).rejects.toMatchObject({ code: 'conflict' });
    const { difference } = await owner.call('lock.approve', { story: owner.id, reason: 'This one is right' });
    expect(difference.scenarios.map(({ id }) => id)).toEqual([owner.scenarios[0]]);
    expect(await owner.kinds(BASE)).toEqual([]);
  },
);

test('--staged judges the index, and sees records that a commit would take away', async () => {
  const { agent } = await branch();
  const staged = { staged: true };
  agent.edit(FILE, '14 days', '15 days');
  expect([await agent.kinds(), await agent.kinds(staged)]).toEqual([['changed'], []]);
  agent.git('add', '-A');
  agent.edit(FILE, '15 days', '14 days');
  expect([await agent.kinds(), await agent.kinds(staged)]).toEqual([[], ['changed']]);
  agent.git('rm', '-rqf', '--cached', 'features', 'specs/locks', 'specs/stories');
  expect(await agent.kinds(staged)).toEqual(['rolled-back']);
});

test('a workspace in a folder of its repository is judged alike', async () => {
  const top = await gateWorkspace();
  const inner = await lockedWorkspace({ signed: true });
  cpSync(inner.root, path.join(top.root, 'apps/loans é'), { recursive: true });
  top.git('init', '-q');
  top.commit();
  const box = await gateWorkspace(path.join(top.root, 'apps/loans é'));
  expect(await box.verify({ staged: true, ...BASE })).toMatchObject({ ok: true, scenarios: 2 });
  top.write('lib/other.js', '');
  expect((await box.verify({ ...BASE, kind: 'coverage' })).problems).toMatchObject([
    { file: '../../lib/other.js' },
  ]);
});

test('a base that git does not know is an error, never a pass', async () => {
  const box = await lockedWorkspace({ git: true });
  for (const base of ['nowhere', '--all', ''])
    await expect(box.verify({ base })).rejects.toMatchObject({ code: 'unknown-ref' });
});
