import { expect, test } from 'vitest';
import { readLines } from './lines';
import { parseMarkdown, unescaped } from './parse';
import { escapeMarkdown, tableLines } from './print';
import { cellsOf } from './table-row';

const SIGNS = { opens: '(', inside: '.', closes: ')', 'gherkin-fence': 'G' };

test.each([
  // The lines, and how they are marked as Markdown, as pasted text and as a draft.
  [['a', '```js', '', '```', 'b'], '-(.)-', '-(.)-', '-(.)-'],
  [['      ~~~', '```', '~~~'], '(.)', '(.)', '(.)'],
  [['```', 'a'], '(.', '(.', '(.'],
  [['a', '  """', '```', '  """'], '--(.', '-(.)', '-(.)'],
  [['```', 'a', '``` b', 'c'], '(...', '(.)-', '(.)-'],
  [['````', '```', '```', '````'], '(..)', '(..)', '-()-'],
  [['```a```', 'b'], '--', '--', '--'],
  [['```gherkin', 'Given a', '"""', 'b', '"""', '```'], '(....)', '(....)', 'G-(.)G'],
  [['```', 'Scenario: A', '```'], '(.)', '(.)', 'G-G'],
])('marks the code in %j', (lines, ...expected) => {
  for (const ending of ['\n', '\r\n', '\r']) {
    const source = lines.join(ending);
    const read = ['markdown', 'pasted', 'draft'].map((dialect) => readLines(source, dialect));
    expect(read.map((each) => each.map(({ code }) => SIGNS[code] ?? '-').join(''))).toEqual(expected);
    expect(read[0].map(({ start, end }) => source.slice(start, end))).toEqual(lines);
  }
});

test('gives each block its line and its offsets', () => {
  const source = '## Loans *due*\r\n\r\n- one\r\n  more\r\n- two\r\n\r\n| a | b |\r\n|---|---|\r\n| 1 | 2 |';
  const [heading, list, table] = parseMarkdown(source);
  const [row] = table.children[1].children;
  const place = ({ type, line, start, end }) => [type, line, source.slice(start, end)];
  expect([heading, list.children[0], row].map(place)).toEqual([
    ['heading', 1, '## Loans *due*'],
    ['list_item', 3, '- one\r\n  more'],
    ['tr', 9, '| 1 | 2 |'],
  ]);
  expect([heading, ...row.children].map(({ text }) => text)).toEqual(['Loans *due*', '1', '2']);
});

test('leaves HTML, links and images as text', () => {
  const source = '<img src=x> [a](b) ![c](d) <https://example.com> &amp;';
  expect(parseMarkdown(source)[0].children).toMatchObject([{ type: 'text', text: source }]);
});

test.each([
  ['| a | b |', ['a', 'b']],
  ['a | b', ['a', 'b']],
  ['|| a ||', ['', 'a', '']],
  ['| a \\| b | c \\|', ['a \\| b', 'c \\|']],
  ['| C:\\\\| b\\', ['C:\\\\', 'b\\']],
  ['|', ['']],
])('splits the row %s', (row, cells) => {
  expect(cellsOf(row)).toEqual(cells);
});

test('splits a row of any length', () => {
  expect(cellsOf(`| a | ${'ab '.repeat(3_000_000)} |`)).toHaveLength(2);
});

test('reads back the cells that it printed', () => {
  const cells = ['a|b', 'a\\|b', 'C:\\', '2*3*4', '`x`', '&lt;', '<b>', '> 5', ''];
  const [head] = tableLines([cells.map(escapeMarkdown)]);
  expect(cellsOf(head).map(unescaped)).toEqual(cells);
});
