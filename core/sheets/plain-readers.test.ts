import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CSV_OPTIONS, plainRecords } from './read-delimited';
import { readPlainXml } from './read-plain-xml';
import { readAnyXml } from './read-xml';

const textOf = (...pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 9 }).map((list) => list.join(''));

/** Whatever the quick reader takes on, it reads as the library does. It must take on a fair share. */
function agree(texts, quick, full) {
  const taken = fc.sample(texts, { seed: 7, numRuns: 12_000 }).filter((text) => quick(text));
  for (const text of taken) expect(quick(text), JSON.stringify(text)).toEqual(full(text));
  expect(new Set(taken).size).toBeGreaterThan(200);
}

test('plain XML is read as the full parser reads it', () => {
  const inside = textOf(
    ...[
      '<b/>',
      '<n:b x="1&amp;2"\n y=\'"\'>t</n:b>',
      '<b>\n<c>&lt;5</c></b >',
      'text',
      ' ',
      '\r\n',
      '\n',
      '&gt;',
      'é>',
    ],
    ...[
      '<b>',
      '</b>',
      '<b x="1" x="2"/>',
      '<b x="\n"/>',
      '<!-- c -->',
      '&#10;',
      '&',
      '\r',
      '\0',
      ']]>',
      '</a><a>',
    ],
  );
  const start = fc.constantFrom('', '\n', '<?xml version="1.0" encoding="UTF-8"?>\n', 'x');
  const documents = fc
    .tuple(start, inside, fc.constantFrom('', '\n', 'x'))
    .map(([a, b, c]) => `${a}<a>${b}</a>${c}`);
  agree(documents, readPlainXml, (text) => readAnyXml(text, 'file'));
});

test.each([',', ';', '\t', '|'])(
  'plain rows divided by %j are read as the library reads them',
  (delimiter) => {
    agree(
      textOf(
        delimiter,
        delimiter,
        '\n',
        '\n',
        'a',
        'b c',
        '"x"',
        '""',
        `"a${delimiter}""b""\n"`,
        '"',
        ' ',
        '\t',
        '\u00a0',
        '\\',
      ),
      (text) => plainRecords(text, delimiter),
      (text) => parse(text, { ...CSV_OPTIONS, delimiter }),
    );
  },
);
