import { existsSync, readFileSync } from 'node:fs';
import { beforeEach, describe, expect, test } from 'vitest';
import { findStory, readStories, updateStory } from '../core/story/story-store';
import { item, testWorkspace } from './support/workspace';

const WISH = 'As a guest, I want to book a court, so that I can play.';
const FULL = {
  'Issue key': 'GYM-1',
  'Issue Type': 'Story',
  Summary: 'Book',
  Description: `${WISH}\n\nCourts open at 8.`,
  'Acceptance criteria': '- One hour at most',
};
const DRAFT = `${FULL.Description}\n\nAcceptance criteria:\n- One hour at most`;

let box;
beforeEach(async () => void (box = await testWorkspace()));

const csv = (...rows) =>
  [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `"${cells.join('","')}"`).join('\n');
const without = (row, ...names) =>
  Object.fromEntries(Object.entries(row).filter(([name]) => !names.includes(name)));
const bring = (text, options?) =>
  box.call('backlog.import', {
    files: [{ name: 'export.csv', base64: Buffer.from(text).toString('base64'), ...options }],
  });
const outcomes = async (text, options?) => (await bring(text, options)).stories.map(({ outcome }) => outcome);
const stories = () => readStories(box.workspace).stories;
const story = () => findStory(box.workspace, 'GYM-1');
const edit = (from, to) =>
  updateStory(box.workspace, 'GYM-1', (one) => (one.draft = one.draft.replace(from, to)));
const news = async () => (await box.call('story.list', {})).stories.map(({ importNews }) => importNews);

describe.each([
  ['now', () => undefined],
  ['by the first release', () => updateStory(box.workspace, 'GYM-1', (one) => delete one.imported.parts)],
])('a story imported %s', (_when, age) => {
  beforeEach(async () => {
    await bring(csv(FULL));
    await age();
  });

  test.each([
    [['Description']],
    [['Acceptance criteria']],
    [['Summary']],
    [['Description', 'Acceptance criteria']],
    [['Description', 'Acceptance criteria', 'Issue key']],
  ])('is the same after an export without %j', async (names) => {
    const before = story();
    expect(await outcomes(csv(without(FULL, ...names)))).toEqual(['unchanged']);
    expect(stories()).toEqual([before]);
  });

  test('takes the columns that an export has, one after the other', async () => {
    await bring(csv({ ...without(FULL, 'Acceptance criteria'), Description: WISH }));
    await bring(csv({ ...without(FULL, 'Acceptance criteria'), Description: `${WISH} Soon.` }));
    expect(story().draft).toBe(`${WISH} Soon.\n\nAcceptance criteria:\n- One hour at most`);
    await bring(
      csv({ ...without(FULL, 'Description'), Summary: 'Reserve', 'Acceptance criteria': '- Two hours' }),
    );
    expect(story()).toMatchObject({
      title: 'Reserve',
      draft: `${WISH} Soon.\n\nAcceptance criteria:\n- Two hours`,
    });
    expect(await outcomes(csv({ ...FULL, 'Acceptance criteria': '' }))).toEqual(['updated']);
    expect(story().draft).toBe(FULL.Description);
  });

  test('keeps an edit through a partial export and the full one after it', async () => {
    await edit('at 8', 'at 7');
    const later = { ...FULL, 'Acceptance criteria': '- Two hours' };
    await bring(csv(without(later, 'Description')), { take: 'theirs' });
    expect(await outcomes(csv(without(later, 'Description')))).toEqual(['unchanged']);
    await bring(csv(later));
    expect(story().draft).toBe(`${WISH}\n\nCourts open at 7.\n\nAcceptance criteria:\n- Two hours`);
  });
});

test('a clause column or an issue’s body that is absent changes nothing', async () => {
  const row = {
    Key: 'GYM-1',
    'As a': 'guest',
    'I want': 'to book',
    'So that': 'I can play',
    Details: 'Indoors.',
  };
  await bring(csv(row));
  expect(await outcomes(csv(without(row, 'So that')))).toEqual(['unchanged']);
  await bring(csv({ Key: 'GYM-1', Details: 'Outdoors.' }));
  expect(story().draft).toBe('As a guest, I want to book, so that I can play.\n\nOutdoors.');

  await bring(JSON.stringify([{ number: 4, title: 'Lights', body: WISH }]), { name: 'a.json' });
  expect(await outcomes(JSON.stringify([{ number: 4, title: 'Lights' }]), { name: 'a.json' })).toEqual([
    'unchanged',
  ]);
});

test('a story’s kind follows its type, where the export has one', async () => {
  await bring(csv({ ...FULL, 'Issue Type': 'Bug' }));
  await bring(csv(without(FULL, 'Issue Type')));
  expect(story().kind).toBe('bug');
  expect(await outcomes(csv(FULL))).toEqual(['updated']);
  expect(story().kind).toBeUndefined();
});

test.each([
  ['Story', 'task'],
  ['Bug', undefined],
])('a %s whose kind was changed here to %s stays so', async (type, kind) => {
  const row = { ...FULL, 'Issue Type': type };
  await bring(csv(row));
  await updateStory(box.workspace, 'GYM-1', (one) => void (one.kind = kind));
  expect(await outcomes(csv(row))).toEqual(['unchanged']);
  await bring(csv({ ...row, Description: WISH }));
  await bring(csv(row));
  expect(story().kind).toBe(kind);
});

test('an import without a file is a mistake of usage', async () => {
  const { status, stdout } = await box.amigos(['import', '--json']);
  expect([status, JSON.parse(stdout).error.code]).toEqual([2, 'usage']);
});

test('chosen columns are remembered for sheets of the same kind, and not by a dry run', async () => {
  const row = { Key: 'GYM-1', Title: 'Book', Description: 'Internal', Notes: WISH };
  box.write('a.csv', csv(row));
  await box.json(['import', 'a.csv', '--column', 'description=Notes', '--dry-run']);
  expect((await box.json(['import', 'a.csv', '--dry-run'])).stories[0].draft).toBe('Internal');
  await box.json(['import', 'a.csv', '--column', 'description=Notes']);

  const { notes } = await bring(csv({ Owner: 'Kim', ...row, Notes: `${WISH} Soon.` }));
  expect([story().draft, notes[0].message]).toEqual([
    `${WISH} Soon.`,
    'The columns are as chosen before: description from “Notes”.',
  ]);
  expect(await outcomes(csv(without(row, 'Notes')))).toEqual(['unchanged']);
  const other = await bring(csv({ Name: 'Pay', Body: 'By card', Notes: 'Later', Team: 'A' }), {
    name: 'b.csv',
  });
  expect(other.stories[0].draft).toBe('By card');
});

describe('where both sides changed', () => {
  const LATER = csv({ ...FULL, 'Acceptance criteria': '- One hour at most\n- Members first' });
  const [MINE, THEIRS] = [DRAFT.replace('at 8.', 'at 8.\nNot on holidays.'), `${DRAFT}\n- Members first`];
  beforeEach(async () => {
    await bring(csv(FULL));
    await edit('at 8.', 'at 8.\nNot on holidays.');
    box.write('later.csv', LATER);
  });

  test.each([
    ['mine', MINE],
    ['theirs', THEIRS],
    ['both', `${MINE}\n- Members first`],
  ])('the difference waits until %s is taken, and is then not asked again', async (side, draft) => {
    const { stdout } = await box.amigos(['import', 'later.csv']);
    expect(stdout).toMatch(/kept .*\n[^]*- Not on holidays\.[^]*\+ - Members first[^]*--take SIDE/);
    expect((await bring(LATER)).stories).toMatchObject([
      { outcome: 'kept', conflict: { mine: MINE, theirs: THEIRS } },
    ]);
    expect((await box.amigos(['status'])).stdout).toContain('Changed here and in the backlog');

    expect(await box.json(['import', '--story', 'GYM-1', '--take', side])).toMatchObject({ draft });
    expect([await outcomes(LATER), story().draft, await news()]).toEqual([['unchanged'], draft, [undefined]]);
  });

  test('the import itself can choose, and a later change asks again', async () => {
    expect((await box.json(['import', 'later.csv', '--take', 'both'])).stories[0].outcome).toBe('updated');
    expect(await outcomes(LATER.replace('first', 'only'))).toEqual(['kept']);
    expect(story().draft).toContain('Not on holidays.');
  });
});

describe('a locked story', () => {
  beforeEach(async () => {
    await bring(csv(FULL));
    await updateStory(box.workspace, 'GYM-1', (one) =>
      one.scenarios.push(
        item({ gherkin: 'Scenario: Booked\n  When I book court 2\n  Then court 2 is mine' }),
      ),
    );
    await box.json(['approve', 'GYM-1', '--as', 'Kim']);
    await box.json(['export', 'GYM-1']);
  });

  test('shows its ticket’s change in the list, and the build stays green', async () => {
    const before = (await box.amigos(['status', 'GYM-1'])).status;
    await bring(
      csv({
        ...FULL,
        Description: WISH.replace('a court', 'two courts'),
        'Acceptance criteria': '- All day',
      }),
    );
    expect(await news()).toEqual(['approved']);
    expect([(await box.amigos(['verify'])).status, (await box.amigos(['status', 'GYM-1'])).status]).toEqual([
      0,
      before,
    ]);
    expect((await box.amigos(['import', '--story', 'GYM-1'])).stdout).toMatch(
      /- - One hour at most\n.*\+ - All day/,
    );
    await box.call('backlog.settle', { story: 'GYM-1', take: 'theirs' });
    expect([await news(), story().draft]).toEqual([[undefined], expect.stringContaining('All day')]);
  });

  test('shows nothing once its ticket reads as it did', async () => {
    await bring(csv({ ...FULL, 'Acceptance criteria': '- All day' }));
    await bring(csv(FULL));
    expect(await news()).toEqual([undefined]);
  });
});

describe('undoing an import', () => {
  const SECOND = { ...FULL, 'Issue key': 'GYM-2', Summary: 'Cancel' };
  let before;
  const saved = () => readFileSync(box.workspace.absolute(`specs/stories/${story().id}.yaml`), 'utf8');
  beforeEach(async () => {
    await bring(csv(FULL));
    before = saved();
    await bring(csv({ ...FULL, Description: 'Gone' }, SECOND));
  });

  test('works from a later process, past an import that changed nothing, and once', async () => {
    await bring(csv(SECOND));
    const undone = await box.json(['import', '--undo']);
    expect(undone.stories.map(({ outcome }) => outcome)).toEqual(['restored', 'removed']);
    expect([stories().length, saved()]).toEqual([1, before]);
    expect(await box.amigos(['import', '--undo'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no import to undo'),
    });
  });

  test('refuses to lose a later edit, and can leave that story out', async () => {
    await updateStory(box.workspace, 'GYM-2', (one) => (one.draft += ' Mine.'));
    expect(await box.amigos(['import', '--undo'])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/“Cancel”.*--keep-edited/),
    });
    expect(story().draft).toMatch(/^Gone/);
    await box.json(['import', '--undo', '--keep-edited']);
    expect(stories().map(({ draft }) => draft)).toEqual([DRAFT, `${DRAFT} Mine.`]);
  });

  test('does not take away a story that has gained an approval or a brief', async () => {
    box.write(`specs/briefs/${stories()[1].id}/note.md`, 'Asked');
    await expect(box.call('story.undo', {})).rejects.toThrow(/later work on “Cancel”/);
    expect(stories()).toHaveLength(2);
  });

  test('is one named step in the app, which can be redone', async () => {
    expect(await box.call('story.undo', {})).toMatchObject({ step: 'import of 2 stories' });
    expect([stories().length, saved(), await box.call('backlog.last', {})]).toMatchObject([
      1,
      before,
      { stories: 1 },
    ]);
    await box.call('story.redo', {});
    expect(stories()).toHaveLength(2);
  });

  test('writes nowhere but among the stories', async () => {
    const files = [{ file: 'run.sh', before: 'eA==', after: '' }];
    box.write(
      'specs/.scratch/last-import.json',
      JSON.stringify({ at: '', files: [], groups: [{ story: 'abc', records: '', files }] }),
    );
    await expect(box.call('backlog.undo', {})).rejects.toThrow(/no import writes/);
    expect(existsSync(box.workspace.absolute('run.sh'))).toBe(false);
  });
});
