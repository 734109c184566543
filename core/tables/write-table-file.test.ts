import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { analyseWithin } from '../../shared/tables/analyse';
import { chooseTables } from '../../shared/tables/choose-tables';
import { TABLE_FORMATS } from '../../shared/tables/table-files';
import { writeMarkdownTable } from '../../shared/tables/write-markdown';
import { tables } from '../../tests/support/random-tables';
import { feelMatches, retryTable, tableOf } from '../../tests/support/tables';
import { writeWorkbook } from '../sheets/write-workbook';
import { readTableFile } from './read-table-file';
import { writeTableFile } from './write-table-file';

const content = ({ name, hitPolicy, conditions, outcomes, rules, action }) => ({
  ...{ name, hitPolicy, conditions, outcomes, action },
  rules: rules.map(({ when, then, closed }) => ({ when, then, closed })),
});
const saved = (table, format) => Buffer.from(writeTableFile([table], format)).toString();
const read = async (text, file) => (await readTableFile(strToU8(text), file))[0];
const check = (arbitrary, numRuns, property) =>
  fc.assert(fc.asyncProperty(arbitrary, property), { seed: 20_260_105, numRuns });
const withoutCopy = (dmn) => dmn.replace(/<extensionElements>.*<\/extensionElements>/s, '');
const gaps = (table) => analyseWithin(table).unspecified.map(({ situation }) => situation);

const AWKWARD = [
  '=1+1',
  "'=A1",
  "'tis",
  '+44',
  '@home',
  '-x',
  '1-5',
  '007',
  'a, b',
  'a;b',
  'say "hi"',
  'two\nlines',
  'a\tb',
  '<b>&amp;]]>',
  '_x0041_',
  'a\u0001b',
  'Größe 😀',
  'Rule',
  'Kind',
  'Notes',
  'Total',
  'Impossible',
  'any',
  'a | b',
  '5.0',
];
const text = fc.constantFrom(...AWKWARD);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const worded = fc.record({
  name: text,
  hitPolicy: fc.constantFrom('unique', 'first', 'priority', 'rule-order', 'output-order'),
  action: maybe(text),
  conditions: fc.tuple(
    fc.record({ name: text, type: fc.constant('text'), step: maybe(text) }),
    fc.record({ name: text, type: fc.constant('duration'), domain: maybe(fc.constant('up to 30 days')) }),
  ),
  outcomes: fc.array(
    fc.record({
      name: text,
      step: maybe(text),
      values: maybe(fc.uniqueArray(text, { minLength: 1, maxLength: 3 })),
    }),
    { minLength: 2, maxLength: 2 },
  ),
  rules: fc.array(
    fc.record({
      id: fc.constant('rule1'),
      when: fc.tuple(
        fc.constantFrom('', '–', 'otherwise', '1-5', '@home', '007', 'a, b', 'not gold'),
        fc.constantFrom('-', 'under 48 hours', '2-5 days', 'over 1 week'),
      ),
      then: fc.tuple(text, fc.oneof(text, fc.constant(''))),
      closed: maybe(
        fc.record({
          as: fc.constantFrom('impossible', 'out-of-scope', 'deferred'),
          reason: fc.oneof(text, fc.constant('')),
        }),
      ),
    }),
    { maxLength: 4 },
  ),
});

describe.each(TABLE_FORMATS)('%s', (format) => {
  const expectSame = async (table) => {
    const found = await readTableFile(writeTableFile([table], format), `other.${format}`);
    expect(found.map((each) => [content(each.table), each.notes])).toEqual([[content(table), []]]);
  };
  test('every kind of condition reads back the same', () =>
    check(tables, 80, ({ table }) => expectSame(table)));
  test('so do awkward words, steps and closed columns', () => check(worded, 120, expectSame));
});

test.each(['xlsx', 'dmn'])('%s holds several tables, also of one name', async (format) => {
  const all = [
    retryTable({ name: 'History' }),
    retryTable({ name: 'History' }),
    retryTable({ name: 'a/b: 2' }),
  ];
  const found = await readTableFile(writeTableFile(all, format), `all.${format}`);
  expect(chooseTables(found, {}).map(({ table }) => content(table))).toEqual(all.map(content));
});

describe('in a spreadsheet', () => {
  const table = tableOf({ Nights: 'integer' }, [
    ['1-5', '=HYPERLINK("x")'],
    ['6+', '-5'],
  ]);

  test('text stays text', () => {
    expect(saved(table, 'csv')).toContain(`1,'1-5,"'=HYPERLINK(""x"")"\r\n2,6+,-5\r\n`);
    const sheet = strFromU8(unzipSync(writeTableFile([table], 'xlsx'))['xl/worksheets/sheet1.xml']);
    expect(sheet).toContain('>=HYPERLINK("x")</t>');
    expect(sheet).not.toMatch(/<[fv]>/);
  });

  test('columns can be moved, and rows sorted', async () => {
    const lines = saved(tableOf({ Nights: 'decimal' }, [['6+', 'low']]), 'csv')
      .slice(1)
      .trim()
      .split('\r\n');
    const moved = [...lines.slice(0, 4), lines[5], lines[4]].map((line) => line.split(',').reverse().join());
    expect((await read(moved.join('\n'), 'a.csv')).table).toMatchObject({
      name: 'Policy',
      conditions: [{ name: 'Nights', type: 'decimal' }],
      rules: [{ when: ['6+'], then: ['low'] }],
    });
  });

  test('a sum and a line of units are no rules', async () => {
    const csv = saved(table, 'csv').replace('Kind,', ',,£\r\nKind,');
    const found = await read(`${csv}Total,,20\r\n`, 'a.csv');
    expect([gaps(found.table), found.notes.length]).toEqual([gaps(table), 2]);
  });

  test('a rule that is added counts, and a slip is named by its line', async () => {
    const csv = saved(table, 'csv');
    expect(gaps((await read(`${csv},0 or less,none\r\n`, 'a.csv')).table)).toEqual([]);
    await expect(read(csv.replace('whole number', 'hole'), 'a.csv')).rejects.toMatchObject({
      message: expect.stringContaining('“hole” is no kind'),
      place: { line: 5 },
    });
    await expect(read(`${csv}3,0,none,more\r\n`, 'a.csv')).rejects.toThrow('“more” has no heading');
  });
});

describe('DMN, as an engine reads it', () => {
  test('gives each case the outcomes that the table does', () =>
    check(tables, 120, async ({ table, points }) => {
      const { table: plain } = await read(withoutCopy(saved(table, 'dmn')), 'a.dmn');
      const outcomes = ({ rules }, point) =>
        rules
          .filter(({ when }) => when.every((cell, at) => feelMatches(cell, point[at])))
          .map(({ then }) => then[0].replace(/"|^null$|^Not specified$/g, ''));
      expect(points.map((point) => outcomes(plain, point))).toEqual(
        points.map((point) => outcomes(table, point)),
      );
    }));

  const table = tableOf({ Notice: 'duration', Seats: 'integer' }, [
    ['under 48 hours', '1-5', 'half'],
    ['otherwise', '1-5', 'full'],
  ]);

  test('“otherwise” becomes what is left', async () => {
    const { rules } = (await read(withoutCopy(saved(table, 'dmn')), 'a.dmn')).table;
    expect(rules.map(({ when }) => when[0])).toEqual(['<duration("PT48H")', '>=duration("PT48H")']);
  });

  test('an edit in another tool counts, and not the copy in the owner’s words', async () => {
    const found = await read(saved(table, 'dmn').replace('&gt;=duration', '&gt;duration'), 'a.dmn');
    expect(gaps(found.table)).toContain('the notice is exactly 48 hours and the seats is 1 to 5');
    expect(found.notes).toEqual([expect.stringContaining('changed in another tool')]);
    const forged = await read(saved(table, 'dmn').replace('["half"]', '["none"]'), 'a.dmn');
    expect(forged.table.rules[0].then).toEqual(['"half"']);
  });

  test('a cell that cannot be read is not guessed at', () => {
    expect(() => saved(tableOf({ Notice: 'duration' }, [['soon', 'a']]), 'dmn')).toThrow(
      'Rule 1, Notice: “soon”',
    );
  });
});

test('a workbook’s record of changes is left out with a note, unless it is named', async () => {
  const sheet = (name, lines) => ({ name, headings: 0, rows: lines.map((line) => line.split(',')) });
  const book = writeWorkbook([
    sheet('Log', ['Version,Author,Change', '1.1,PO,First', '1.2,BA,Second']),
    sheet('Booking changes', ['Member,Fee', 'Yes,0', 'No,5']),
    sheet('Cover', ['Prices for 2026']),
  ]);
  const all = await readTableFile(book, 'a.xlsx');
  expect(chooseTables(all, {})).toMatchObject([
    {
      table: { name: 'Booking changes' },
      notes: ['The sheet “Cover” holds no decision table.', expect.stringContaining('“Log” was left out')],
    },
  ]);
  expect(chooseTables(all, { name: 'log' })).toHaveLength(1);
});

test('a table for a reader has one style of yes and no, and no FEEL', () => {
  const table = tableOf({ Member: 'boolean', Tier: 'enum: gold, silver', Wait: 'duration' }, [
    ['true', '"gold"', '<duration("PT2H")', 'true'],
    ['false', 'gold', '-', 'No'],
    ['Y', 'silver', 'under 2 hours', 'FALSE'],
  ]);
  const markdown = writeMarkdownTable(table).replace(/ +/g, ' ');
  expect(markdown).toContain('When Member | Yes | No | Yes |');
  expect(markdown).toContain('Then Outcome | Yes | No | No |');
  expect(markdown).not.toMatch(/"|duration\(/);
});
