import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { strToU8, zipSync } from 'fflate';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { PASTED } from '../../shared/api/import';
import { readBacklog } from './read-backlog';

const FIXTURES = path.join(import.meta.dirname, 'fixtures');
const samples = readdirSync(FIXTURES).filter((name) => !name.endsWith('.yaml'));
const sample = (name) => readFileSync(path.join(FIXTURES, name), 'utf8');
const read = (name, content, options) => readBacklog(name, Buffer.from(content), options);
const storiesOf = ({ entries }) => entries.map(({ line, ...story }) => story);

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const SAVED_AS = {
  'a BOM': (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'UTF-16': utf16,
  'big-endian UTF-16': (text) => utf16(text).swap16(),
  'Windows-1252': (text) => Buffer.from(text.replaceAll('€', '\x80').replaceAll('’', '\x92'), 'latin1'),
};

describe.each(samples)('%s', (name) => {
  test('reads as expected', async () => {
    const { format, entries, notes } = await read(name, sample(name));
    await expect(
      stringify({ format, entries: entries.map(({ parts, ...entry }) => entry), notes }, { lineWidth: 0 }),
    ).toMatchFileSnapshot(path.join(FIXTURES, `${name}.yaml`));
  });

  test('reads the same however it was saved, and when pasted', async () => {
    const clean = await read(name, sample(name));
    for (const [how, save] of Object.entries(SAVED_AS))
      expect(await read(name, save(sample(name))), how).toEqual(clean);
    expect(await read(PASTED, sample(name))).toEqual(clean);
  });
});

describe('a sheet', () => {
  const ROWS = [
    ['Key', 'Summary', 'Description'],
    ['LIB-1', 'Renew', 'As a member, I want to renew; twice'],
    ['LIB-2', 'Search', 'By title\nor "author"'],
  ];
  const csv = (rows, by = ',') =>
    rows.map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(by)).join('\n');
  const [header, ...body] = ROWS;

  function xlsx(sheets) {
    const cell = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
    const sheet = (rows) =>
      `<worksheet><sheetData>${rows.map((cells) => `<row>${cells.map(cell).join('')}</row>`).join('')}</sheetData></worksheet>`;
    const names = Object.keys(sheets);
    const parts = {
      'xl/workbook.xml': `<workbook xmlns:r="r"><sheets>${names.map((name) => `<sheet name="${name}" r:id="${name}"/>`).join('')}</sheets></workbook>`,
      'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((name) => `<Relationship Id="${name}" Target="worksheets/${name}.xml"/>`).join('')}</Relationships>`,
      ...Object.fromEntries(names.map((name) => [`xl/worksheets/${name}.xml`, sheet(sheets[name])])),
    };
    return zipSync(Object.fromEntries(Object.entries(parts).map(([file, xml]) => [file, strToU8(xml)])));
  }

  test.each(
    Object.entries({
      semicolons: csv(ROWS, ';'),
      tabs: csv(ROWS, '\t'),
      'a title above the header': csv([['User stories'], [], ...ROWS]),
      'empty rows': csv([header, ['', '', ''], body[0], [], body[1]]),
      'other letter case': csv([header.map((name) => ` ${name.toUpperCase()}`), ...body]),
      'the header again': csv([header, body[0], header, body[1]]),
      'a code fence around it': `\`\`\`csv\n${csv(ROWS)}\n\`\`\`\n`,
      'a workbook with a cover sheet': xlsx({ Cover: [['Spring']], Stories: ROWS }),
    }),
  )('with %s gives the same stories', async (_how, content) => {
    const clean = storiesOf(await read('a.csv', csv(ROWS)));
    expect(clean.map(({ key, title, draft }) => [key, title, draft])).toEqual(body);
    expect(storiesOf(await read('a.csv', content))).toEqual(clean);
  });

  test('can have its columns and sheet chosen', async () => {
    const book = xlsx({
      Now: ROWS,
      Later: [
        ['Thing', 'Notes', 'Area'],
        ['Export', 'As PDF', 'back office; @web'],
      ],
    });
    await expect(read('a.xlsx', book, { sheet: 'later' })).rejects.toThrow(
      'The columns are “Thing”, “Notes”, “Area”',
    );
    const { entries, notes } = await read('a.xlsx', book, {
      sheet: 'later',
      columns: { title: ['thing'], description: ['Notes'], tags: ['Area'] },
    });
    expect(entries).toMatchObject([{ title: 'Export', draft: 'As PDF', tags: ['back-office', 'web'] }]);
    expect(notes).toEqual([{ message: 'The sheet “Now” is left out.' }]);
  });

  test('has its key and criteria found under a tool’s spelling', async () => {
    const { entries } = await read(
      'a.csv',
      'ID,Work Item Type,Title,Custom field （Acceptance Criteria）\n481.0,Bug,Renew,Twice',
    );
    expect(entries).toMatchObject([{ key: 'AB-481', draft: 'Renew\n\nAcceptance criteria:\nTwice' }]);
  });

  test('accounts for every row', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(
          fc.array(fc.constantFrom('', 'LIB-1', 'Summary', 'a, "b"', 'As a cook, I want salt'), {
            maxLength: 4,
          }),
        ),
        async (rows) => {
          const { entries, notes } = await read('a.csv', csv([header, body[0], ...rows]));
          const told = new Set([...entries, ...notes].map(({ line }) => line));
          expect(
            rows.flatMap((cells, at) => (cells.some(Boolean) && !told.has(at + 3) ? at + 3 : [])),
          ).toEqual([]);
        },
      ),
    ));
});

test('text accounts for every line, however it is divided', () => {
  const line = fc.constantFrom(
    '',
    '---',
    '# Backlog',
    '## Notes',
    '## LIB-1 Salt',
    'As a cook, I want salt',
    '- As a cook, I can taste',
    '  - more',
    '```',
    'Pepper',
  );
  return fc.assert(
    fc.asyncProperty(
      fc.array(line, { maxLength: 14 }),
      fc.constantFrom('auto', 'none', 'lines', 'paragraphs', 'headings'),
      async (more, split) => {
        const lines = ['As a guest, I want soup', ...more];
        const { entries, notes, sections = [] } = await read('a.md', lines.join('\n'), { split });
        const left = [...lines];
        for (const { line, draft } of entries) {
          const length = draft.split('\n').length;
          expect(left.splice(line - 1, length, ...Array(length).fill('')).join('\n')).toBe(draft);
        }
        for (const { line, message } of notes)
          left.fill('', line - 1, Number(/to line (\d+)/.exec(message)?.[1] ?? line));
        for (const { line } of sections) left[line - 1] = '';
        const shared = entries.flatMap(({ sources = [] }) =>
          sources.flatMap(({ content }) => content.split('\n')),
        );
        expect(left.filter((text) => text && text !== '---' && !shared.includes(text))).toEqual([]);
      },
    ),
    { numRuns: 500 },
  );
});

test.each([
  ['empty.md', ' \n', 'There is no story in this file', undefined],
  ['scan.pdf', '%PDF-1.7', 'This is not plain text', undefined],
  ['merged.md', 'As a cook, I want salt\n<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs', 'merge', 2],
  ['open.csv', 'Summary,Description\nSalt,ok\nPepper,"never closed\n', 'never closed', 3],
  ['cut.json', '[{"title": "a"},\n{"title": "b"', 'cut short', 2],
  ['comma.json', '[{"title": "a",\n"body" "b"}]', 'colon expected', 2],
  ['other.json', '{"name": "a"}', 'not a GitHub issue', 1],
  ['broken.feature', 'Feature: A\n  Scenario: B\n    Given c\n  nonsense', 'nonsense', 4],
  ['deep.json', '['.repeat(100_000), 'limit of 100 levels', 1],
  [
    'deep.csv',
    `Work Item Type,Title,Description\nBug,A,${'<div>'.repeat(20_000)}</div>`,
    'limit of 100 levels',
    2,
  ],
  ['big.txt', 'a'.repeat(21 * 2 ** 20), 'limit of 20 MB', undefined],
  ['tall.txt', '\n'.repeat(200_001), 'limit of 200,000 lines', undefined],
  ['many.csv', `Summary\n${'a\n'.repeat(10_001)}`, 'limit of 10,000 stories', undefined],
  ['wide.csv', 'a,'.repeat(5001), 'limit of 5,000 columns', 1],
  ['long.txt', 'a '.repeat(100_002), 'limit of 200,000 characters', 1],
])('%s is refused with its cause and place', async (file, content, cause, line) => {
  const failure = await read(file, content).catch((error) => error);
  expect(failure.message).toContain(cause);
  expect(failure.place).toEqual({ file, line });
});
