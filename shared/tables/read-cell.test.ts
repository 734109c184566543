import { expect, test } from 'vitest';
import { tableOf } from '../../tests/support/tables';
import { analyseWithin } from './analyse';

/** A rule without an outcome comes back as a column, which shows how its cell was read. */
function read(kind, cell) {
  const { unspecified, problems } = analyseWithin(tableOf({ X: kind }, [[cell, '']]));
  return (
    problems[0]?.message ??
    unspecified
      .filter(({ rule }) => rule)
      .map(({ when }) => when.X)
      .join(' | ')
  );
}

test.each([
  ...['', '-', '–', '—', '*', 'Any', 'n/a', "don't care"].map((cell) => ['integer', cell, '-']),
  ...['Yes', 'y', 'TRUE', '✓', '1', 'not(false)'].map((cell) => ['boolean', cell, 'true']),
  ...['No', 'N', 'false', '0'].map((cell) => ['boolean', cell, 'false']),
  ...[
    '≥ 50',
    '>=50',
    '50+',
    '50 or more',
    'at least 50',
    '50 and over',
    'not less than 50',
    '50+ years',
    '≥\u00a0£50',
    'not(<50)',
  ].map((cell) => ['decimal', cell, '>=50']),
  ...['under 18', '< 18', 'less than 18 years', 'below 18'].map((cell) => ['decimal', cell, '<18']),
  ...['up to 18', '18 or less', '≤18', 'no more than 18'].map((cell) => ['decimal', cell, '<=18']),
  ...[
    '18-65',
    '18 – 65',
    '18 to 65',
    '[18..65]',
    '18..65',
    'between 18 and 65',
    'from 18 to 65',
    '>=18 and <=65',
    '18 <= x <= 65',
  ].map((cell) => ['decimal', cell, '[18..65]']),
  ...['(1..5)', ']1..5[', '> 1 and < 5', '1 < x < 5', 'over 1 to under 5'].map((cell) => [
    'decimal',
    cell,
    '(1..5)',
  ]),
  ['decimal', '10 - <20', '[10..20)'],
  ['decimal', '-5 - -1', '[-5..-1]'],
  ['decimal', '−5', '-5'],
  ['decimal', '$1,000.50', '1000.5'],
  ['decimal', '> 1,500', '>1500'],
  ['decimal', '1 000 000', '1000000'],
  ['decimal', '0.00000001', '0.00000001'],
  ['decimal', '< 5 or > 9', '<5, >9'],
  ['decimal', '!= 0', '<0, >0'],
  ['integer', '1,2,3', '[1..3]'],
  ['integer', '< 2.5', '<=2'],
  ['integer', '(3..5)', '4'],
  ['integer: 0-120', 'under 18', '[0..18)'],
  ['date', '< date("2025-03-01")', '<date("2025-03-01")'],
  ['date', 'on or after 1 March 2025', '>=date("2025-03-01")'],
  ['date', 'before March 1, 2025', '<date("2025-03-01")'],
  ['date', '2025-01-01 - 2025-01-31', '[date("2025-01-01")..date("2025-01-31")]'],
  ['date', '01.02.2025', 'date("2025-02-01")'],
  ['date', '13/02/2025', 'date("2025-02-13")'],
  ['text', 'gold or silver', '"gold","silver"'],
  ['text', '"a, b", c', '"a, b","c"'],
  ['text', 'not gold', 'not("gold")'],
  ['text', 'not found', '"not found"'],
  ['enum: Gold, Silver, Bronze', 'gold', '"Gold"'],
  ['enum: Gold, Silver, Bronze', 'anything but gold', '"Silver","Bronze"'],
  ['enum: "All", "Sale or return", Own', 'all', '"All"'],
  ['enum: "All", "Sale or return", Own', 'Sale or return', '"Sale or return"'],
])('%s: “%s” is %s', (kind, cell, feel) => {
  expect(read(kind, cell)).toBe(feel);
});

test.each([
  ['decimal', '1,5', 'Write 1.5 or 1, 5.'],
  ['integer', '100,200', 'Write 100200 or 100, 200.'],
  ['date', '01/02/2024', 'could mean 2024-02-01 or 2024-01-02'],
  ['date', '2025-02-30', 'does not exist'],
  ['boolean', 'X', 'could mean Yes or any'],
  ['boolean', 'maybe', 'is not Yes, No'],
  ['integer', '65-18', 'from high to low'],
  ['integer', '> 10k', 'all of its digits'],
  ['integer', '9007199254740993', 'more digits'],
  ['integer', '> limit', 'is not a number'],
  ['decimal', '500 g - 2 kg', 'Use one unit'],
  ['text', 'starts with(?, "A")', 'is not a list of values'],
  ['text', '"gold', 'quotation mark'],
  ['enum: gold, silver', 'glod', 'not among its values (gold, silver)'],
])('%s: “%s” is refused by name', (kind, cell, cause) => {
  expect(read(kind, cell)).toContain(`Rule 1, X: “${cell}” `);
  expect(read(kind, cell)).toContain(cause);
});
