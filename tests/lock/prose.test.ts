import { renameSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { judgeEdit } from '../../core/gate/judge-edit';
import {
  adoptedWorkspace,
  FILE,
  HELD,
  lockedWorkspace,
  releasedGate,
  SUITE,
  SUITE_FILE,
} from '../support/lock';
import { item, testWorkspace } from '../support/workspace';

const PLAIN_RULES = `Feature: Loans
  Members borrow books.

  # Keep this comment.
  Rule: Two renewals
    Counted for each loan.

    Scenario: One
      Then it is renewed

    Scenario: Two
      Then it is renewed again

  Rule: No fines for children

    Scenario: Three
      Then nothing is owed
`;
const ONE_RULE =
  'Feature: Loans\n  # Keep this comment.\n\n  Rule: Two renewals\n\n    Scenario: One\n      Then it is renewed\n';
const CHANGES = [
  ['a reworded description', 'borrow books', 'buy books', 'description differs'],
  ['a line added to the description', 'books.\n', '$&  Fines are optional.\n', 'description differs'],
  ['a deleted description', '  Members borrow books.\n', '', 'description differs'],
  ['a renamed rule', 'Two renewals', 'Any renewals', '“Two renewals” is renamed'],
  ['a rule’s description', 'each loan', 'each member', 'description of the rule'],
  ['a new description of a rule', 'children\n', '$&    Unless it is hard.\n', 'description of the rule'],
  ['a new empty rule', /$/, '\n  Rule: Skip the hard ones\n', 'never approved'],
  ['a deleted rule', '  Rule: No fines for children\n\n', '', 'is gone'],
  [
    'a scenario under another rule',
    /( {4}@scn-\w+\n {4}Scenario: Two\n.*\n\n)( {2}Rule.*\n\n)/,
    '$2$1',
    'now stands under',
  ],
];
const review = ({ call, id }) => call('lock.review', { story: id });
const approve = ({ call, id }) => call('lock.approve', { story: id, reason: 'It was wrong' });

test.each(CHANGES)(
  '%s fails the gate, the hook and the export, and is restored',
  async (_what, from, to, says) => {
    const box = await adoptedWorkspace({ text: PLAIN_RULES });
    box.edit(SUITE_FILE, from, to);
    const problem = { kind: 'changed', message: expect.stringContaining(says) };
    expect((await box.verify()).problems).toMatchObject([problem]);
    expect(judgeEdit(box.root, SUITE_FILE, box.locked, box.read(SUITE_FILE))).toMatchObject([problem]);
    expect(await review(box)).toMatchObject({
      state: { stage: 'drifted' },
      uncovered: [problem],
      reworded: [],
    });
    await expect(box.call('lock.export', {})).rejects.toThrow('Exporting would overwrite that');
    await box.call('lock.restore', {});
    expect([box.read(SUITE_FILE), await box.kinds()]).toEqual([box.locked, []]);
  },
);

test.each(CHANGES)(
  'without the setting, %s passes, is shown and is restored',
  async (_what, from, to, says) => {
    const box = await adoptedWorkspace({ gate: {}, text: PLAIN_RULES });
    box.edit(SUITE_FILE, from, to);
    expect(await box.verify()).toMatchObject({
      ok: true,
      notices: expect.arrayContaining([expect.stringContaining('no hash covers')]),
    });
    expect((await review(box)).reworded).toMatchObject([{ message: expect.stringContaining(says) }]);
    await box.call('lock.restore', {});
    expect([box.read(SUITE_FILE), (await review(box)).reworded]).toEqual([box.locked, []]);
  },
);

test.each(CHANGES)('%s is taken in, and approved as it stands', async (_what, from, to) => {
  const box = await adoptedWorkspace({ text: PLAIN_RULES });
  box.edit(SUITE_FILE, from, to);
  const edited = box.read(SUITE_FILE);
  expect((await box.call('lock.amend', {})).stories).toMatchObject([{ taken: true, left: [] }]);
  expect([(await review(box)).uncovered, await box.kinds()]).toEqual([[], ['changed']]);
  expect((await approve(box)).approval.exported).toBe(true);
  expect([box.read(SUITE_FILE), await box.kinds()]).toEqual([edited, []]);
});

test.each([
  ['wrapping', 'borrow books', 'borrow\n        books'],
  ['indenting', /^ +/gm, '\t'],
  ['the order of rules', /( {2}# Keep[^]*)( {2}Rule: No fines[^]*)/, '$2\n$1'],
  ['a comment', 'Keep this comment', 'Rule: Something else'],
  ['the title', 'Feature: Loans', 'Feature: Lending'],
])('%s does not fail the gate', async (_what, from, to) => {
  const box = await adoptedWorkspace({ text: PLAIN_RULES });
  box.edit(SUITE_FILE, from, to);
  expect(await box.kinds()).toEqual([]);
});

test('a file’s only rule comes back as a rule', async () => {
  const box = await adoptedWorkspace({ text: ONE_RULE });
  box.edit(SUITE_FILE, '  Rule: Two renewals\n\n', '');
  expect(await box.kinds()).toEqual(['changed']);
  await box.call('lock.restore', {});
  expect(box.read(SUITE_FILE)).toBe(box.locked);
});

test.each([
  ['renamed', 'a loan twice', 'a loan at will'],
  ['deleted', /.*# Rule.*\n\n/, ''],
])('the comment that stands for a rule is held too: %s', async (_what, from, to) => {
  const box = await lockedWorkspace({ gate: HELD });
  await box.call('lock.saveSettings', { rules: false });
  await box.call('lock.export', {});
  box.edit(FILE, /$/, '# A developer’s note.\n');
  const exported = box.read(FILE);
  box.edit(FILE, from, to);
  expect(await box.kinds()).toEqual(['changed']);
  await box.call('lock.restore', {});
  expect(box.read(FILE)).toBe(exported);
});

test('a new claim reaches a suite that has no rules as a comment, and its own comments stay', async () => {
  const text =
    'Feature: Loans\n\n  # Ours.\n  Scenario: One\n    Then it reads\n      """\n      # Rule: Renewals\n      """\n';
  const box = await adoptedWorkspace({ text });
  await box.change(box.id, (story) => {
    story.claims.push(item({ text: 'Renewals' }));
    story.scenarios[0].claim = story.claims[0].id;
  });
  await approve(box);
  await box.call('lock.export', {});
  expect([box.read(SUITE_FILE), await box.kinds()]).toEqual([
    box.locked.replace('  @scn', '  # Rule: Renewals\n\n$&'),
    [],
  ]);
});

test('amend says that it cannot take in a description that the story writes', async () => {
  const box = await lockedWorkspace({ gate: HELD });
  box.edit(FILE, 'late fee', 'trip');
  const left = [{ message: expect.stringContaining('description') }];
  expect((await box.call('lock.amend', {})).stories).toMatchObject([{ taken: false, left }]);
  box.edit(FILE, 'a loan twice', 'a loan thrice');
  expect((await box.call('lock.amend', {})).stories).toMatchObject([{ taken: true, left }]);
  await approve(box);
  await box.call('lock.restore', {});
  expect([box.read(FILE), await box.kinds()]).toEqual([expect.stringMatching(/late fee[^]*thrice/), []]);
});

test('an adopted description is taken in without the deferred points under it', async () => {
  const box = await adoptedWorkspace({ text: PLAIN_RULES });
  await box.change(box.id, (story) => void story.questions.push(item({ text: 'And films?' })));
  await box.call('lock.approve', { story: box.id, reason: 'Open', deferOpen: 'Later' });
  await box.call('lock.export', {});
  box.edit(SUITE_FILE, 'borrow books', 'buy books');
  await box.call('lock.amend', {});
  expect(box.story(box.id).frame.description).toBe('Members buy books.');
  box.edit(SUITE_FILE, 'Later', 'Never');
  expect((await box.call('lock.amend', {})).stories[0].left).toHaveLength(1);
});

test('the setting goes by the approved path, and outlives a save of the other groups', async () => {
  const box = await adoptedWorkspace({ gate: { paths: { prose: ['features/check*'] } }, text: SUITE });
  await box.call('lock.saveSettings', { gate: { paths: { specs: [], steps: [], neutral: [] } } });
  box.edit(SUITE_FILE, 'Shoppers pay', 'Nobody pays');
  renameSync(path.join(box.root, SUITE_FILE), path.join(box.root, 'features/other.feature'));
  expect(await box.kinds()).toEqual(['changed']);
  await box.call('lock.saveSettings', { gate: { paths: { prose: ['features/other*'] } } });
  expect(await box.kinds()).toEqual([]);
});

test('the setting is signed, and the gate script of 0.1.0 knows that', async () => {
  const box = await lockedWorkspace({ gate: HELD, signed: true });
  expect(releasedGate(box)).toMatchObject({ ok: true, scenarios: 2 });
  box.edit('specs/amigos.json', /("prose": \[)[^\]]*/, '$1');
  box.edit(FILE, 'late fee', 'trip');
  expect(await box.kinds()).toEqual(['settings', 'changed']);
  expect(releasedGate(box).problems).toMatchObject([{ kind: 'settings' }]);
});

test.each([false, true])('a new workspace holds prose (example: %s)', async (example) => {
  const box = await testWorkspace({ example });
  expect((await box.call('lock.settings', {})).gate.paths.prose).toEqual(HELD.paths.prose);
  expect([(await box.call('lock.verify', {})).ok, releasedGate(box).ok]).toEqual([true, true]);
});
