import { expect, test } from 'vitest';
import { adoptedWorkspace, FILE, lockedWorkspace, SUITE_FILE } from '../support/lock';
import { item } from '../support/workspace';

const review = ({ call, id }) => call('lock.review', { story: id });
const approve = ({ call, id }) => call('lock.approve', { story: id, reason: 'Unrelated' });
const names = async (box) => (await review(box)).scenarios.map(({ name }) => name).sort();

const adding = (name) => (story) => {
  const claim = item({ text: `The rule of ${name}` });
  story.claims.push(claim);
  story.scenarios.push(
    item({
      claim: claim.id,
      gherkin: `Scenario: ${name}\n  When it rains on ${name}\n  Then the count is 9`,
    }),
  );
};

/** Two branches approve a change each, and the merge keeps the second one's story and feature file. */
async function mergedAsTheirs(ours, theirs) {
  const box = await lockedWorkspace({ git: true });
  const fork = box.git('rev-parse', 'HEAD').trim();
  for (const [branch, change] of Object.entries({ theirs, ours })) {
    box.git('checkout', '-qb', branch, fork);
    await box.change(box.id, change);
    await approve(box);
    await box.call('lock.export', {});
    box.commit();
  }
  box.git('merge', '-q', '--no-commit', '-X', 'theirs', 'theirs');
  box.git('checkout', 'theirs', '--', 'features', 'specs/stories');
  return box;
}

test.each([
  ['a new scenario', adding('Case A')],
  ['a rewording', ({ scenarios: [first] }) => (first.gherkin = first.gherkin.replace('14', '21'))],
  ['a retirement', ({ scenarios }) => (scenarios[1].state = 'rejected')],
])('after a merge, restore brings %s of the other branch into the story', async (_what, ours) => {
  const box = await mergedAsTheirs(ours, adding('Case B'));
  await box.call('lock.restore', {});
  expect([await box.kinds(), (await approve(box)).approval]).toEqual([[], null]);
  expect((await box.call('lock.restore', {})).files).toEqual([]);
});

test('a scenario that the story has lost stops an approval, and restoring it keeps the owner’s edit', async () => {
  const box = await mergedAsTheirs(adding('Case A'), adding('Case B'));
  await box.change(box.id, adding('Case C'));
  expect((await review(box)).lost).toEqual(['Case A']);
  expect(await box.amigos(['approve', box.id, '--reason', 'Unrelated'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('“Case A” is approved, but missing from the story'),
  });
  await box.call('lock.restore', {});
  expect((await approve(box)).difference.scenarios).toMatchObject([{ name: 'Case C', change: 'added' }]);
  expect(await names(box)).toEqual(['A first renewal', 'A third renewal', 'Case A', 'Case B', 'Case C']);
});

test('a withdrawn scenario is named by restore, and again before it is retired', async () => {
  const box = await lockedWorkspace();
  box.edit(FILE, /\n {4}@scn-\w+\n {4}Scenario: A third[^]*/, '');
  await box.call('lock.amend', {});
  expect((await box.call('lock.restore', {})).retiring).toEqual([{ story: box.id, name: 'A third renewal' }]);
  expect(await box.amigos(['approve', box.id, '--reason', 'No limit'])).toMatchObject({
    status: 0,
    stderr: 'To retire:\n  A third renewal\n',
  });
  expect((await box.amigos(['retire', box.id, '--reason', 'Gone'])).stderr).toBe(
    'To retire:\n  A first renewal\n',
  );
  expect((await review(box)).state.stage).toBe('retired');
});

const NEW = '\n    Scenario: Free\n      Then all is free\n';

test('a scenario that is approved from the file gets its id tag, and is locked at once', async () => {
  const box = await adoptedWorkspace();
  box.edit(SUITE_FILE, /$/, NEW);
  await box.call('lock.amend', {});
  expect((await approve(box)).approval.exported).toBe(true);
  expect([box.read(SUITE_FILE).replace(/ *@scn-\w+\n(?= *Scenario: Free)/, ''), await box.kinds()]).toEqual([
    box.locked + NEW,
    [],
  ]);
});

test('where more waits for the export, it is not called unapproved', async () => {
  const box = await adoptedWorkspace();
  box.edit(SUITE_FILE, /$/, NEW);
  await box.call('lock.amend', {});
  await box.change(box.id, adding('Case A'));
  expect((await approve(box)).approval.exported).toBe(false);
  expect(await review(box)).toMatchObject({
    problems: [{ message: 'This change is approved, but not exported yet.' }],
    uncovered: [],
  });
});

test.each([
  ['a scenario’s', /@scn-\w+/],
  ['the story’s', /@story-\w+/],
])('taking %s id tag off is not said to be taken in', async (_whose, tag) => {
  const box = await adoptedWorkspace();
  await box.change(box.id, adding('Case A'));
  box.edit(SUITE_FILE, tag, '');
  expect((await box.call('lock.amend', {})).stories).toMatchObject([
    { taken: false, left: [{ message: expect.stringContaining('lost its tag') }] },
  ]);
});
