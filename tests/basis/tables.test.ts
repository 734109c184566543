import { describe, expect, test } from 'vitest';
import { accepted, notRejected } from '../../shared/story/item';
import { resolveConflict } from '../../shared/tables/resolve-conflict';
import { tableOf } from '../support/tables';
import { testWorkspace } from '../support/workspace';
import { drafted, draftOf, EXAMPLE, ownerOf, refined } from './owner';

const TABLE = '| Seats | Fee |\n|---|---|\n| up to 8 | 5 |\n| over 8 | 7 |';
const fees = (feature) => feature.match(/(?<=Then the \w+ is ")\d+/g);
const ofColumns = ({ story }) => notRejected(story.scenarios).filter(({ covers }) => covers);

async function withTable() {
  const owner = await refined(draftOf(EXAMPLE, TABLE));
  await owner.call('tables.scenarios', { story: 'hold' });
  const { id: table } = (await owner.view()).story.tables[0];
  return {
    ...owner,
    table,
    change: (...edits) => owner.call('tables.edit', { story: 'hold', table, edits }),
  };
}

test('steps that are pieced together from headings are proposed, and their columns are exported as words', async () => {
  const owner = await withTable();
  const view = await owner.view();
  expect([ofColumns(view).map(({ state }) => state), view.withoutExample.length]).toEqual([
    ['proposed', 'proposed'],
    2,
  ]);
  const { feature } = await owner.lock();
  expect([fees(feature), feature]).toEqual([null, expect.stringContaining('Seats: over 8 → Fee: 7')]);
});

describe.each([
  ['proposed', false],
  ['accepted', true],
])('with its scenarios %s', (_name, isAccepted) => {
  const start = async () => {
    const owner = await withTable();
    if (isAccepted) await owner.acceptAll();
    return owner;
  };
  /** Takes each update, withdraws the rest, and accepts what is proposed. */
  const finish = async (owner) => {
    const { stale } = await owner.view();
    expect(stale.length > 0).toBe(isAccepted);
    await owner.edit(
      ...stale.map(({ item, update }) => ({ type: update ? 'update' : 'reject', items: [item] })),
    );
    await owner.acceptAll();
    return (await owner.lock()).feature;
  };

  test('an unreadable cell, a new heading and a new value leave the new value', async () => {
    const owner = await start();
    await owner.cell(0, 'when', 0, 'upto eight');
    await owner.cell(0, 'when', 0, 'up to 8');
    await owner.change({ type: 'put-outcome', at: 0, outcome: { name: 'Charge' } });
    await owner.cell(0, 'then', 0, '3');
    expect(fees(await finish(owner))).toEqual(['3', '7']);
  });

  test.each([
    [{ kind: 'out-of-scope', reason: 'Groups phone us' }, ['5']],
    [{ kind: 'answered', outcomes: ['9'] }, ['5', '9']],
  ])('a column that is cleared and then closed as %j', async (settlement, expected) => {
    const owner = await start();
    const { item: column } = (await owner.cell(1, 'then', 0, '')).blockers.find(
      ({ kind }) => kind === 'unspecified',
    );
    await owner.call('tables.settle', { story: 'hold', column, ...settlement });
    expect(fees(await finish(owner))).toEqual(expected);
  });

  test('a table that is removed leaves no scenario', async () => {
    const owner = await start();
    await owner.edit({ type: 'reject', items: [owner.table] });
    expect(fees(await finish(owner))).toBeNull();
  });

  test('a cell that changes in the draft changes the table', async () => {
    const owner = await start();
    await owner.redraft('| 7 |', '| 8 |');
    expect(fees(await finish(owner))).toEqual(['5', '8']);
  });
});

test('a scenario that is kept against its column blocks, whatever the headings have become', async () => {
  const owner = await withTable();
  await owner.acceptAll();
  await owner.change({ type: 'put-outcome', at: 0, outcome: { name: 'Charge' } });
  const [{ item }] = (await owner.cell(0, 'then', 0, '3')).stale;
  expect((await owner.edit({ type: 'accept', items: [item] })).blockers).toMatchObject([
    { kind: 'finding', item },
  ]);
});

test('a column that the owner decided outlives a change to the draft’s table', async () => {
  const owner = await refined(draftOf(EXAMPLE, TABLE.replace('\n| over 8 | 7 |', '')));
  const [{ item: column }] = (await owner.view()).blockers;
  await owner.call('tables.settle', { story: 'hold', column, kind: 'answered', outcomes: ['9'] });
  const [{ item }] = (await owner.redraft('| 5 |', '| 4 |')).stale;
  const { story } = await owner.edit({ type: 'update', items: [item] });
  expect(story.tables.map(({ rules }) => rules.map(({ then }) => then[0]))).toEqual([['4', '9']]);
});

test('columns that a mended conflict splits, or that are filled cell by cell, each get a scenario', async () => {
  const table = tableOf(
    { Age: 'integer', Member: 'boolean' },
    [
      ['-', '-', 'full', '1'],
      ['18-25', 'Yes', '', ''],
    ],
    {
      outcomes: [{ name: 'Fare' }, { name: 'Points' }],
    },
  );
  const owner = await drafted(draftOf(EXAMPLE), { tables: [table] });
  await owner.cell(1, 'then', 0, 'half');
  const { story } = await owner.cell(1, 'then', 1, '2');
  const edits = resolveConflict(story.tables[0], 'rule2', 'rule1');
  const view = await owner.call('tables.edit', { story: 'hold', table: table.id, edits });
  expect(
    ofColumns(view)
      .map(({ covers }) => covers.rules[0])
      .sort(),
  ).toEqual(view.story.tables[0].rules.map(({ id }) => id).sort());
  expect(ofColumns(view)[0].gherkin).toMatch(/fare is "half"\s+And the points is "2"/);
});

test('in the example, a decided column survives the round table, and its scenario is under no other column’s rule', async () => {
  const owner = ownerOf(await testWorkspace({ example: true }), 'retry');
  const column = (await owner.view()).blockers.find(({ kind }) => kind === 'unspecified').item;
  await owner.call('tables.settle', {
    story: 'retry',
    column,
    kind: 'answered',
    outcomes: ['marked as dead'],
  });
  const { story, blockers } = await owner.round();
  expect([story.tables.length, blockers.filter(({ table }) => table)]).toEqual([1, []]);
  const written = accepted(story.scenarios).filter(({ gherkin }) => gherkin.includes('not idempotent'));
  expect(written.map(({ claim }) => claim)).toEqual([undefined]);
});

test('an amendment shows the column with its outcome before and after', async () => {
  const owner = await withTable();
  await owner.lock();
  await owner.cell(1, 'then', 0, '8');
  expect((await owner.call('lock.review', { story: 'hold' })).difference.other).toEqual([
    'In the table “Fee”, column 2 (Seats: over 8) goes from “Fee: 7” to “Fee: 8”.',
  ]);
});
