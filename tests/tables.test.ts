import { describe, expect, test } from 'vitest';
import { analyseWithin, LIMITS } from '../shared/tables/analyse';
import { resolveConflict } from '../shared/tables/resolve-conflict';
import { writeCasesCsv } from '../shared/tables/write-csv';
import { sandbox } from './support/sandbox';
import { retryTable, tableOf } from './support/tables';
import { item, readyStory, testWorkspace } from './support/workspace';

async function storyWith(table, fields) {
  const box = await testWorkspace();
  const { id: story } = await box.addStory({ ...readyStory(), tables: [table], ...fields });
  return {
    ...box,
    story,
    get: () => box.call('story.get', { story }),
    settle: (column, settlement) => box.call('tables.settle', { story, column, ...settlement }),
    edit: (...edits) => box.call('tables.edit', { story, table: table.id, edits }),
    write: async () => (await box.call('tables.scenarios', { story })).view,
  };
}

const delivery = () =>
  tableOf(
    { Total: 'decimal: >0' },
    [
      ['under 50', 'charged'],
      ['≥ 50', 'free'],
    ],
    { name: 'Delivery fee', outcomes: [{ name: 'Delivery' }] },
  );
const tableChecks = ({ findings }) =>
  findings
    .filter(({ check }) => /table|column|rule/.test(check))
    .map(({ check, severity }) => `${severity} ${check}`);
const written = ({ story }) => story.scenarios.filter(({ covers }) => covers);

describe('settling a column', () => {
  test('records who decided, adds the rule and its scenario, and makes the story ready', async () => {
    const { get, settle } = await storyWith(retryTable());
    const { blockers } = await get();
    expect(blockers).toMatchObject([
      {
        kind: 'unspecified',
        message: 'What should happen when the failure is transient and the request is not idempotent?',
      },
    ]);

    const view = await settle(blockers[0].item, { kind: 'answered', outcomes: ['Give up'], as: 'developer' });
    expect(view.status).toBe('ready');
    expect(view.story.tables[0].rules[2]).toMatchObject({
      when: ['transient', 'No'],
      then: ['give up'],
      origin: { kind: 'answered', by: 'developer' },
    });
    expect(written(view)[0].gherkin)
      .toBe(`Scenario: Give up when failure is transient and request is not idempotent
  Given the failure is "transient"
  And the request is not idempotent
  When the retry policy is applied
  Then the outcome is "give up"`);
    await expect(settle(blockers[0].item, { kind: 'answered', outcomes: ['retry'] })).rejects.toThrow(
      'developer has settled that column already',
    );
  });

  test('needs an outcome or a reason', async () => {
    const { get, settle } = await storyWith(retryTable());
    const [{ item: column }] = (await get()).blockers;
    await expect(settle(column, { kind: 'answered', outcomes: ['TBD'] })).rejects.toThrow(
      'Say what should happen',
    );
    await expect(settle(column, { kind: 'impossible' })).rejects.toThrow('Give a reason');
    const view = await settle(column, { kind: 'out-of-scope', reason: 'Next release' });
    expect(view.story.tables[0].rules[2].closed).toEqual({ as: 'out-of-scope', reason: 'Next release' });
    expect([view.blockers, written(view)]).toEqual([[], []]);
  });

  test('takes several outcomes in one text', async () => {
    const { get, settle } = await storyWith(
      tableOf({ Member: 'boolean' }, [], { outcomes: [{ name: 'Fee' }, { name: 'Speed' }] }),
    );
    const [{ item: column }] = (await get()).blockers;
    await expect(settle(column, { kind: 'answered', outcomes: ['4'] })).rejects.toThrow('“Fee; Speed”');
    const { story } = await settle(column, { kind: 'answered', outcomes: ['speed: fast; Fee: 4'] });
    expect(story.tables[0].rules[0].then).toEqual(['4', 'fast']);
  });
});

test('choosing a side of a conflict narrows the other column and opens no gap', async () => {
  const table = tableOf({ Age: 'integer', Member: 'boolean' }, [
    ['-', '-', 'full'],
    ['18-25', 'Yes', 'half'],
  ]);
  const { get, edit } = await storyWith(table);
  expect((await get()).blockers).toMatchObject([{ kind: 'conflict', table: table.id }]);
  const { blockers, story } = await edit(...resolveConflict(table, 'rule2', 'rule1'));
  expect(blockers).toEqual([]);
  expect(story.tables[0].rules.map(({ when }) => when.join(' / '))).toEqual([
    '< 18 / -',
    '> 25 / -',
    '18 to 25 / No',
    '18-25 / Yes',
  ]);
});

test('a row that was taken for a condition becomes an outcome, and back', async () => {
  const table = tableOf({ Member: 'boolean', Fee: 'integer' }, [
    ['Y', '0', 'fast'],
    ['N', '4', 'slow'],
  ]);
  const { edit } = await storyWith(table);
  const { blockers, story } = await edit({ type: 'flip-row', side: 'when', at: 1 });
  expect([blockers, story.tables[0].rules[1].then]).toEqual([[], ['4', 'slow']]);
  const back = await edit({ type: 'flip-row', side: 'then', at: 0 });
  expect(back.story.tables[0].rules).toEqual(table.rules);
});

describe('a table and its scenarios', () => {
  test('each column gets a scenario, with a value on each side of each threshold', async () => {
    const { get, write } = await storyWith(delivery());
    expect(tableChecks(await get())).toEqual(['warning column-without-scenario']);
    const view = await write();
    expect(written(view).map(({ gherkin }) => gherkin)).toEqual([
      `Scenario Outline: Charged when the total is over 0 and under 50
  Given the total is <Total>
  When the delivery fee is applied
  Then the delivery is "charged"

  Examples:
    | Total |
    | 0.01  |
    | 49.99 |`,
      expect.stringContaining('Given the total is 50\n'),
    ]);
    expect(
      view.findings.filter(({ item: id }) => written(view).some((scenario) => scenario.id === id)),
    ).toEqual([]);
    expect(tableChecks(view)).toEqual([]);
  });

  test('untouched scenarios follow the table; an edited one is kept, flagged and offered new text', async () => {
    const { call, story, edit, write } = await storyWith(delivery());
    const [, free] = written(await write());
    const own = free.gherkin.replace(/:.*/, ': A large order');
    await call('story.edit', { story, edits: [{ type: 'scenario', item: free.id, gherkin: own }] });

    const view = await edit(
      { type: 'cell', rule: 'rule1', side: 'when', at: 0, text: 'under 60' },
      { type: 'cell', rule: 'rule2', side: 'when', at: 0, text: '≥ 60' },
    );
    expect(written(view).map(({ gherkin }) => gherkin)).toEqual([expect.stringContaining('| 59.99 |'), own]);
    expect(view.blockers).toMatchObject([{ kind: 'stale', item: free.id }]);
    const kept = await call('story.edit', { story, edits: [{ type: 'accept', items: [free.id] }] });
    expect(kept.blockers).toMatchObject([
      {
        item: free.id,
        message: 'For Total 50 the scenario expects “free”, but column 1 of “Delivery fee” says “charged”.',
      },
    ]);

    const revision = (await write()).story.scenarios.at(-1);
    expect(revision).toMatchObject({ state: 'proposed', revises: free.id });
    expect(
      (await call('story.edit', { story, edits: [{ type: 'accept', items: [revision.id] }] })).blockers,
    ).toEqual([]);
    expect(written(await edit({ type: 'remove-rule', rule: 'rule1' }))[0].state).toBe('rejected');
  });

  test('an outline in other words is matched by its headings, and the row at fault is named', async () => {
    const gherkin = `Scenario Outline: Fees
  Given a basket worth <total>
  When I pay
  Then shipping comes <delivery>
  Examples:
    | total | delivery |
    | 10    | charged  |
    | 70    | charged  |`;
    const { findings } = await (await storyWith(delivery(), { scenarios: [item({ gherkin })] })).get();
    expect(findings.filter(({ check }) => /table|column/.test(check))).toMatchObject([
      { check: 'example-contradicts-table', severity: 'error', line: 8 },
      { message: '“Delivery fee”: Column 2 has no scenario.' },
    ]);
  });

  test('scenarios use the keywords of the story’s language', async () => {
    const { write, call, story } = await storyWith(delivery(), { language: 'de', scenarios: [] });
    const view = await write();
    expect(written(view)[0].gherkin).toMatch(/^Szenariogrundriss: .*\n {2}Angenommen /);
    const edits = [{ type: 'accept', items: written(view).map(({ id }) => id) }];
    expect((await call('story.edit', { story, edits })).blockers).toEqual([]);
  });
});

test('cases for a spreadsheet keep formulas as text, and add up what a table collects', () => {
  const table = tableOf(
    { '=Name': 'enum: "@a", "b, c"', Balance: 'integer' },
    [
      ['"@a"', '-5', '=1+1'],
      ['-', '-5', '-3'],
    ],
    { hitPolicy: 'collect' },
  );
  expect(writeCasesCsv(table)).toBe(`'=Name,Balance,Outcome\r\n'@a,-5,"'=1+1; -3"\r\n"b, c",-5,-3\r\n`);
});

test('a large table is advised to split, and one past the limit says so', () => {
  const rules = Array.from({ length: LIMITS.rules + 1 }, (_, at) => [at % 2 ? 'Y' : 'N', String(at), 'x']);
  const table = (count) => tableOf({ Member: 'boolean', Code: 'integer' }, rules.slice(0, count));
  expect(analyseWithin(table(30)).split).toMatch(/splitting it by Member/);
  expect(analyseWithin(table())).toMatchObject({
    complete: false,
    leftOut: [expect.stringContaining('10,001 rules')],
  });
});

test('rules without outcomes count towards the work limit', () => {
  const rules = Array.from({ length: 300 }, (_, at) => [`>${at}`, '']);
  expect(analyseWithin(tableOf({ Code: 'integer' }, rules), 10_000).complete).toBe(false);
});

describe('amigos table', () => {
  test('needs no workspace, and exits 0, 1 or 2', async () => {
    const { write, amigos } = sandbox();
    write('whole.csv', 'Age,Fare\n<100,a\n>=100,b');
    write('open.csv', 'Age,Fare\n<100,a\n>100,b\n101,c');
    write('odd.csv', 'Day,Fare\n< 2024-01-01,a\n> 01/02/2024,b');
    const [whole, open, odd] = await Promise.all(
      ['whole.csv', 'open.csv', 'odd.csv'].map((file) => amigos(['table', file, '--json'])),
    );
    expect([whole.status, open.status, odd.status]).toEqual([0, 1, 2]);
    expect(JSON.parse(open.stdout).tables).toMatchObject([
      {
        name: 'open',
        unspecified: [{ when: { Age: '100' }, example: { Age: 100 } }],
        overlaps: [{ rules: [2, 3], conflict: true, example: { Age: 101 } }],
      },
    ]);
    expect(odd.stderr).toContain('odd.csv:3: Rule 2, Day: “> 01/02/2024” could mean');
  });

  test('saves a story’s table as files that read back with the same results', async () => {
    const { amigos, json, addStory } = await testWorkspace();
    const { id } = await addStory({ ...readyStory(), tables: [retryTable()] });
    const results = async (source) => {
      const [{ unspecified, ...table }] = (await json(['table', source])).tables;
      return { ...table, open: unspecified.map(({ question }) => question) };
    };
    const expected = await results(id);
    for (const file of ['a.xlsx', 'a.csv', 'a.dmn']) {
      expect(await json(['table', id, '--out', file])).toEqual({ file, tables: ['Retry policy'] });
      expect(await results(file)).toEqual(expected);
    }
    expect((await amigos(['table', id, '--out', 'a.pdf'])).stderr).toContain('.xlsx, .csv or .dmn');
    expect((await amigos(['table', 'a.csv', '--out', './a.csv'])).stderr).toContain('would replace');
  });

  test('adds a file to a story, whose column is then answered by its id', async () => {
    const { write, amigos, json, addStory } = await testWorkspace();
    const { id } = await addStory(readyStory());
    write('fares.csv', 'Age,Fare\n<100,a\n>100,b');
    const { tables } = await json(['table', 'fares.csv', '--add-to', id, '--scenarios']);
    expect((await amigos(['answer', tables[0].unspecified[0].id, 'b'])).status).toBe(0);
    const { status, stdout } = await amigos(['table', id, '--format', 'markdown']);
    expect(status).toBe(0);
    expect(stdout).toContain('| When Age  | <100 | >100 | 100 |');
  });
});
