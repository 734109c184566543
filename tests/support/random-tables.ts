import fc from 'fast-check';
import { combinations, feelMatches, tableOf } from './tables';

const day = (offset) => new Date(Date.UTC(2024, 1, 27 + offset)).toISOString().slice(0, 10);

function ordered(type, print, points, domain) {
  const bound = fc.integer({ min: 0, max: 4 });
  const test = fc.oneof(
    bound.map(print),
    fc.tuple(fc.constantFrom('<', '<=', '>', '>='), bound).map(([sign, at]) => sign + print(at)),
    fc
      .tuple(fc.constantFrom('[', '('), bound, bound, fc.constantFrom(']', ')'))
      .map(([open, a, b, close]) => `${open}${print(Math.min(a, b))}..${print(Math.max(a, b))}${close}`),
  );
  return {
    type,
    points,
    domain,
    tests: fc.oneof(
      test,
      test,
      fc.tuple(test, test).map((two) => two.join(', ')),
    ),
  };
}

const WORDS = ['a', 'b, c', 'not d', 'any'];
const words = fc.subarray(WORDS, { minLength: 1 }).map((some) => some.map((word) => `"${word}"`).join());
const halves = Array.from({ length: 11 }, (_, at) => (at - 1) / 2);
const wholes = [-1, 0, 1, 2, 3, 4, 5];
const LENGTHS = ['PT0S', 'PT90M', 'P1D', 'PT25H', 'P2D'];
const MINUTES = [0, 1, 90, 91, 1440, 1441, 1500, 1501, 2160, 2161, 2880, 2881].map(
  (count) => `${count} minutes`,
);
const MONTHS = ['P1M', 'P11M', 'P1Y', 'P1Y1M', 'P24M'];
const TIMES = ['00:00', '09:00', '09:01', '17:30', '23:59'];
const KINDS = [
  { type: 'boolean', points: [true, false], tests: fc.constantFrom('true', 'false') },
  { type: 'enum', points: WORDS, domain: WORDS.map((word) => `"${word}"`).join(), tests: words },
  { type: 'text', points: [...WORDS, 'zzz'], tests: words },
  ordered('integer', String, wholes),
  ordered('integer', String, wholes, '[0..1], >=3'),
  ordered('decimal', String, halves),
  ordered('decimal', String, halves, '(0..3]'),
  ordered('date', (at) => `date("${day(at)}")`, wholes.map(day)),
  ordered('duration', (at) => `duration("${LENGTHS[at]}")`, MINUTES),
  ordered('duration', (at) => `duration("${LENGTHS[at]}")`, MINUTES, '<=duration("PT36H")'),
  ordered(
    'duration',
    (at) => `duration("${MONTHS[at]}")`,
    [0, 1, 2, 11, 12, 13, 14, 24, 25].map((count) => `${count} months`),
  ),
  ordered('time', (at) => `time("${TIMES[at]}:00")`, [...TIMES, '00:01', '09:02', '23:58']),
];
const PRIORITY = ['x', 'y'];

export const tables = fc
  .tuple(
    fc.array(fc.constantFrom(...KINDS), { minLength: 1, maxLength: 3 }),
    fc.constantFrom('unique', 'any', 'first', 'priority', 'collect'),
  )
  .chain(([kinds, hitPolicy]) => {
    const cell = ({ tests }) =>
      fc.oneof(
        fc.constant('-'),
        tests,
        tests,
        tests.map((inner) => `not(${inner})`),
      );
    const rule = fc.tuple(...kinds.map(cell), fc.constantFrom('x', 'x', 'y', 'y', 'z', '', 'Not specified'));
    return fc.array(rule, { maxLength: 7 }).map((rules) => ({
      table: tableOf(
        Object.fromEntries(
          kinds.map(({ type, domain }, at) => [`c${at}`, domain ? `${type}: ${domain}` : type]),
        ),
        rules,
        { hitPolicy, outcomes: [{ name: 'Outcome', values: PRIORITY }] },
      ),
      points: combinations(
        kinds.map(({ points, domain }) => points.filter((point) => feelMatches(domain ?? '-', point))),
      ),
    }));
  });

/** Checks a property on seeded tables, each with a value from every stretch that its cells can tell apart. */
export const check = (numRuns, property) =>
  fc.assert(fc.property(tables, property), { seed: 20_260_105, numRuns });
