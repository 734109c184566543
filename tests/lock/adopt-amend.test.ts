import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import {
  adoptedWorkspace,
  FILE,
  gateWorkspace,
  ID_TAG,
  lockedWorkspace,
  picklesOf,
  SUITE,
  SUITE_FILE,
  withoutIdLines,
} from '../support/lock';
import { item } from '../support/workspace';

const statusOf = async ({ call, id }) => (await call('story.get', { story: id })).status;
const approve = ({ call, id }) => call('lock.approve', { story: id, reason: 'It was wrong' });

test.each([
  ['LF', SUITE, 'utf8'],
  ['CRLF and a byte order mark', `\uFEFF${SUITE.replaceAll('\n', '\r\n')}`, 'utf8'],
  ['mixed endings', SUITE.replaceAll('basket.\n', 'basket.\r\n'), 'utf8'],
  ['a first line that is the feature’s, and no last newline', '\uFEFFFeature: A\n\tScenario: B', 'utf8'],
  ['Latin-1', '# encoding: iso-8859-1\nFeature: Café\n  Scenario: Crème\n    Given brûlée\n', 'latin1'],
  ['UTF-16', `\uFEFF${SUITE}`, 'utf16le'],
  ['no-break spaces', 'Feature: A\n Scenario: B\n\u00a0\u00a0Given c\n', 'utf8'],
  [
    'a tag of the team’s that looks like an id',
    '@story-checkout\nFeature:\n  Scenario:\n  Scenario:\n',
    'utf8',
  ],
])('adoption adds id tags and keeps every other byte: %s', async (_what, text, encoding) => {
  const box = await adoptedWorkspace({ text: Buffer.from(text, encoding) });
  const locked = box.bytes(SUITE_FILE).toString(encoding);
  const idLines = new RegExp(`[ \\t]*@(story-${box.id}|scn-\\w+)\\r?\\n`, 'g');
  expect(locked.replace(idLines, '')).toBe(text);
  expect(picklesOf(locked, ID_TAG)).toEqual(picklesOf(text, ID_TAG));
  expect(await box.verify()).toMatchObject({ ok: true, notices: [expect.stringContaining('unsigned')] });
  expect(await statusOf(box)).toBe('locked');
  expect(await box.call('lock.adopt', {})).toMatchObject({ files: [], unchanged: [SUITE_FILE] });
  expect((await box.call('lock.export', {})).written).toEqual([]);
});

test('a file with no feature is skipped, a broken one is named, and the others are locked', async () => {
  const box = await gateWorkspace();
  box.write('features/empty.feature', '# Nothing yet\n');
  box.write('features/broken.feature', 'Feature: A\n  Scenario: B\n    Given c\n    Nonsense\n');
  box.write('spec/checkout.feature', SUITE);
  expect(await box.call('lock.adopt', { paths: ['features', 'spec'] })).toMatchObject({
    files: ['spec/checkout.feature'],
    skipped: [{ file: 'features/empty.feature' }],
    failures: [{ place: { file: 'features/broken.feature', line: 4 } }],
  });
  box.edit('spec/checkout.feature', 'total is 5', 'total is 6');
  expect(await box.kinds()).toEqual(['changed']);
});

test.each([
  ['an edit', (box) => box.edit(SUITE_FILE, 'total is 5', 'total is 6')],
  [
    'an edit with the id tags taken off',
    (box) => box.write(SUITE_FILE, SUITE.replace('total is 5', 'total is 6')),
  ],
  ['deleted records', (box) => box.remove('specs/locks')],
])('locking again does not bless %s', async (_what, bend) => {
  const box = await adoptedWorkspace();
  bend(box);
  const { files, problems } = await box.call('lock.adopt', {});
  expect([files, problems.length > 0, (await box.verify()).ok]).toEqual([[], true, false]);
});

const reword = (at, from, to) => (story) =>
  (story.scenarios[at].gherkin = story.scenarios[at].gherkin.replace(from, to));

test.each([
  ['a step', reword(0, '1 apple', '2 apples'), '1 apple', '2 apples'],
  ['a step under a comment', reword(0, 'by card\n  Then', 'in cash\n  Then'), 'pays by card', 'pays in cash'],
  ['a doc string', reword(0, 'apple 2', 'apple 3'), 'apple 2', 'apple 3'],
  ['a cell', reword(1, '| 10      | 0 ', '| 11 | 0'), '| 10      | 0 ', '| 11      | 0 '],
  [
    'a new row',
    reword(1, /$/, '\n| 1 | 2 | 0 |'),
    '| 30      | 0     |\n',
    '$&        | 1     | 2       | 0     |\n',
  ],
  ['a tag', reword(0, '@smoke', '@core'), '@smoke @fast\n', '@fast\n  @core\n'],
  ['the title', (story) => (story.title = 'Till'), 'Feature: Checkout', 'Feature: Till'],
  ['a claim', (story) => (story.claims[0].text = 'Vouchers'), 'Discounts never go below zero', 'Vouchers'],
  [
    'a new scenario',
    (story) => story.scenarios.push(item({ gherkin: 'Scenario: Cash\n Then it is paid' })),
    '      """\n',
    '$&\n  Scenario: Cash\n    Then it is paid\n',
  ],
  [
    'a new claim',
    (story) =>
      story.scenarios.push(
        item({
          claim: story.claims[story.claims.push(item({ text: 'Tips' })) - 1].id,
          gherkin: 'Scenario: Tip\nThen thanks',
        }),
      ),
    /$/,
    '\n  Rule: Tips\n\n    Scenario: Tip\n      Then thanks\n',
  ],
  [
    'a scenario rejected',
    (story) => (story.scenarios[2].state = 'rejected'),
    /\n {4}Scenario: No voucher[^]*/,
    '',
  ],
])('an amendment of %s patches the file in place', async (_what, change, from, to) => {
  for (const ending of ['\n', '\r\n']) {
    const box = await adoptedWorkspace({
      text: SUITE.replaceAll('\n', ending),
      gate: { runnerTags: ['@js'] },
    });
    const touch = (text) =>
      text.replace('@vat', '@vat @js').replace('    Given a voucher', '    # Added later.\n$&');
    box.write(SUITE_FILE, touch(box.locked).replace(/\r?\n/g, ending));
    await box.change(box.id, change);
    await approve(box);
    await box.call('lock.export', {});
    const plain = withoutIdLines(box.read(SUITE_FILE)).replace(/@scn-\w+ /, '');
    expect(plain).toBe(touch(SUITE).replace(from, to).replaceAll('\n', ending));
    expect([await box.kinds(), await statusOf(box)]).toEqual([[], 'locked']);
  }
});

const DRIFTS = [
  ['a step', 'total is 5', 'total is 6'],
  ['a row', '| 3       | 7 ', '| 3       | 8 '],
  ['a doc string', 'apple 2', 'apple 9'],
  ['a tag', '@smoke', '@smoke @skip'],
  ['a tag on the feature', '@till', '@till @skip'],
  ['a tag on a rule', '@vat', '@vat @skip'],
  ['a tag on Examples', '@slow', '@slow @skip'],
  ['a background', 'Given a voucher', 'Given no voucher'],
  ['a new scenario', /$/, '\n    Scenario: Free\n      Then all is free\n'],
  [
    'a copy',
    /\n {4}@scn-\w+\n {4}Scenario: No voucher[^]*/,
    (text) => text + text.replace('No voucher', 'Copy'),
  ],
  ['a deleted scenario', /\n {4}@scn-\w+\n {4}Scenario: No voucher[^]*/, ''],
  [
    'a scenario made comments',
    /\n {4}@scn-\w+\n {4}Scenario: No voucher[^]*/,
    (text) => text.replace(/^(?=.)/gm, '# '),
  ],
];

test.each(DRIFTS)('restoring %s gives the file back byte for byte', async (_what, from, to) => {
  const box = await adoptedWorkspace();
  box.edit(SUITE_FILE, from, to);
  expect(await statusOf(box)).toBe('drifted');
  await expect(box.call('lock.export', {})).rejects.toThrow('Exporting would overwrite that');
  expect((await box.call('lock.restore', {})).files).toEqual([SUITE_FILE]);
  expect([box.read(SUITE_FILE), await statusOf(box)]).toEqual([box.locked, 'locked']);
});

test.each(DRIFTS)('%s can be reviewed and approved as an amendment', async (_what, from, to) => {
  const box = await adoptedWorkspace();
  box.edit(SUITE_FILE, from, to);
  const drifted = picklesOf(box.read(SUITE_FILE), ID_TAG);
  const { stories } = await box.call('lock.amend', {});
  expect(stories[0].difference.scenarios).not.toEqual([]);
  expect(await box.call('lock.amend', {})).toEqual({ stories });
  expect((await box.verify()).ok).toBe(false);
  await approve(box);
  await box.call('lock.export', {});
  expect([await box.kinds(), await statusOf(box)]).toEqual([[], 'locked']);
  expect(picklesOf(box.read(SUITE_FILE), ID_TAG)).toEqual(drifted);
});

test('taking in drift keeps the owner’s own unapproved words as a proposal', async () => {
  const box = await lockedWorkspace();
  await box.change(box.id, reword(0, '14', '21'));
  box.edit(FILE, '14 days', '7 days');
  await box.call('lock.amend', {});
  const days = box
    .story(box.id)
    .scenarios.map(({ gherkin, state }) => `${/\d+ days/.exec(gherkin)} ${state}`);
  expect(days).toEqual(['7 days accepted', 'null accepted', '21 days proposed']);
  expect((await approve(box)).approval.exported).toBe(true);
  expect(await box.kinds()).toEqual([]);
});

test('a discarded amendment leaves the story as approved', async () => {
  const box = await lockedWorkspace();
  await box.change(box.id, (story) => {
    reword(0, '14', '21')(story);
    story.scenarios[1].state = 'rejected';
    story.claims.push(item({ text: 'A new claim' }));
    story.draft = story.draft.replace('late fee', 'trip');
  });
  await box.call('lock.discardAmendment', { story: box.id });
  expect(await statusOf(box)).toBe('locked');
  expect(box.story(box.id).claims[1]).toMatchObject({ text: 'A new claim', state: 'proposed' });
});

test('a deleted file and story come back, with the comments that git has', async () => {
  const box = await adoptedWorkspace();
  box.remove(SUITE_FILE);
  await box.call('lock.restore', {});
  expect([await box.kinds(), picklesOf(box.read(SUITE_FILE))]).toEqual([[], picklesOf(box.locked)]);

  box.write(SUITE_FILE, box.locked);
  box.git('init', '-q');
  box.commit();
  box.write(SUITE_FILE, '<<<<<<< HEAD\n');
  box.remove(`specs/stories/${box.id}.yaml`);
  await box.call('lock.restore', { stories: [box.id] });
  expect([box.read(SUITE_FILE), await statusOf(box)]).toEqual([box.locked, 'locked']);
});

test('retiring a scenario approves nothing else, and retiring the story deletes its file', async () => {
  const box = await lockedWorkspace();
  const exported = box.read(FILE);
  await box.change(box.id, reword(0, '14', '21'));
  await box.call('lock.retire', {
    story: box.id,
    scenarios: ['A third renewal'],
    reason: 'There is no limit',
  });
  expect(box.read(FILE)).toBe(exported.replace(/\n {4}@scn-\w+\n {4}Scenario: A third[^]*/, ''));
  expect([await box.kinds(), await statusOf(box)]).toEqual([[], 'amending']);

  await box.call('lock.retire', { story: box.id, reason: 'Loans are gone' });
  expect([await box.kinds(), await statusOf(box)]).toEqual([[], 'retired']);
  expect(
    [FILE, `specs/hand-off/${box.id}.md`].filter((file) => existsSync(path.join(box.root, file))),
  ).toEqual([]);
  box.write(FILE, exported);
  expect((await box.verify()).ok).toBe(false);
  await box.call('lock.restore', {});

  await approve(box);
  await box.call('lock.export', {});
  expect([await box.kinds(), await statusOf(box)]).toEqual([[], 'locked']);
});

test('drift that is approved as it stands gains no right to the pending tag', async () => {
  const box = await adoptedWorkspace({ gate: { pendingTag: '@wip' } });
  box.edit(SUITE_FILE, 'total is 5', 'total is 6');
  await box.call('lock.amend', {});
  await approve(box);
  box.edit(SUITE_FILE, 'Scenario: No voucher', '@wip\n$&');
  expect(await box.kinds()).toEqual(['changed']);
});

test('drift beside an amendment that is not exported yet still shows', async () => {
  const box = await lockedWorkspace();
  await box.change(box.id, reword(0, '14', '21'));
  await approve(box);
  expect(await statusOf(box)).toBe('approved');
  box.edit(FILE, '2 times', '9 times');
  expect(await statusOf(box)).toBe('drifted');
});

test('approved drift still gets the description that was approved with it', async () => {
  const box = await lockedWorkspace();
  box.edit(FILE, '14 days', '7 days');
  await box.call('lock.amend', {});
  await box.change(box.id, (story) => void (story.draft = story.draft.replace('late fee', 'trip')));
  await approve(box);
  await box.call('lock.export', {});
  expect(box.read(FILE)).toMatch(/avoid a trip[^]*7 days/);
  expect([await box.kinds(), await statusOf(box)]).toEqual([[], 'locked']);
});
