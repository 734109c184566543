import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tableOf } from '../../tests/support/tables';
import { analyseWithin } from './analyse';
import { compile } from './compile';
import { inferType } from './infer-condition';
import { writeScenario } from './write-scenario';

const tableWith = (kind, cells) =>
  tableOf(
    { Wait: kind },
    cells.map((cell, at) => [cell, `outcome ${at}`]),
  );
const analyse = (kind, cells) => analyseWithin(tableWith(kind, cells));
const said = ({ situation, example }) => `${situation.replace('the wait is ', '')} (${example.Wait})`;

test.each([
  ['duration', ['under 48 hours', 'over 48 hours'], ['exactly 48 hours (48 hours)']],
  ['duration', ['less than 2 days', 'longer than 48h'], ['exactly 2 days (2 days)']],
  ['duration', ['within 2 weeks', 'more than 14 days'], []],
  ['duration', ['under 1.1 hours', '66 minutes or more'], []],
  ['duration', ['under half an hour', '30 to 90 min', 'over 1h 30m'], []],
  ['duration', ['up to a day', '2 or more days'], ['over 1 day and under 2 days (1 day 1 hour)']],
  ['duration', ['under 36 hours', '2-5 days', '5+ days'], ['at least 36 hours and under 2 days (36 hours)']],
  ['duration', ['at least 1 hour'], ['under 1 hour (59 minutes)']],
  ['duration', ['two weeks or longer'], ['under 2 weeks (13 days)']],
  ['duration', ['over 0', '0 days'], []],
  ['duration', ['> 500 ms'], ['at most 500 milliseconds (500 milliseconds)']],
  ['duration', ['0 to 11 months', 'over 1 year'], ['exactly 1 year (1 year)']],
  ['duration', ['18 years or more'], ['under 18 years (17 years 11 months)']],
  ['duration', ['0-2 working days', '4+ business days'], ['exactly 3 working days (3 working days)']],
  ['duration: up to 30 days', ['under 2 weeks'], ['2 weeks to 30 days (2 weeks)']],
  ['time', ['before 17:00', 'after 17:00'], ['exactly 17:00 (17:00)']],
  ['time', ['until 16:59', '17:00 onwards'], []],
  ['time', ['9am-5pm'], ['before 9am (8:59am)', 'after 5pm (5:01pm)']],
  ['time', ['by noon', 'after 12:00'], []],
  ['time', ['22:00-06:00'], ['06:01 to 21:59 (06:01)']],
  ['time', ['after 10pm and before 6am', '6 a.m. to 10 p.m.'], []],
  ['time', ['18:00 to 24:00', '00:01 to 17:59'], ['exactly 00:00 (00:00)']],
  ['time', ['not 22:00 to 06:00', 'from 22:00'], ['no later than 06:00 (06:00)']],
  ['time', ['before 17:00', 'after 17:00:00', '17:00:30'], ['exactly 17:00 (17:00)']],
  ['time: 08:00 to 20:00', ['before 12:00'], ['12:00 to 20:00 (12:00)']],
])('%s: %j leaves %j', (kind, cells, gaps) => {
  const { unspecified, problems } = analyse(kind, cells);
  expect(problems).toEqual([]);
  expect(unspecified.map(said)).toEqual(gaps);
  const settled = analyse(kind, [...cells, ...unspecified.map(({ cells: [cell] }) => cell)]);
  expect([settled.unspecified, settled.problems]).toEqual([[], []]);
  expect(settled.overlaps).toHaveLength(analyse(kind, cells).overlaps.length);
});

test.each([
  [
    'duration',
    ['under 30 days', 'over 1 month'],
    'is in months, but is compared with days. A month or a year',
  ],
  ['duration', ['2 weeks to 3 months'], 'is in months, but is compared with weeks'],
  ['duration', ['under 48 hours', '3 working days'], 'How long a working day takes depends on the calendar'],
  ['duration', ['1 month 3 days'], 'adds days to months'],
  ['duration', ['under 5m'], 'could mean minutes or months'],
  ['duration', ['under 48'], 'has no unit of time'],
  ['duration', ['3 days to 48 hours'], 'from high to low'],
  ['duration', ['soon'], 'is not a length of time'],
  ['time', ['9-5pm'], 'Write 9am or 9pm'],
  ['time', ['1:00-5pm'], 'but not for 1:00'],
  ['time', ['9:00-5:00'], 'in the afternoon or on the next morning'],
  ['time', ['before 25:00'], 'does not exist'],
  ['time', ['before 17:00 CET'], 'names a time zone'],
])('%s: %j is refused by its cause', (kind, cells, cause) => {
  expect(analyse(kind, cells).problems.map(({ message }) => message)).toEqual([
    expect.stringContaining(cause),
  ]);
});

test.each([
  [['under 48 hours', '48 hours or more'], 'duration'],
  [['under 36 hours', '2 days+'], 'duration'],
  [['under 30 days', 'over 1 month'], 'duration'],
  [['within a week', 'over a week'], 'duration'],
  [['1-7 days', '8-14 days', '15+ days'], 'integer'],
  [['under 18 years', '18+ years'], 'integer'],
  [['< 5 m', '>= 5 m'], 'integer'],
  [['1 day', '1 week', 'lifetime'], 'enum'],
  [['before 17:00', '17:00 or later'], 'time'],
  [['9am-5pm', 'otherwise'], 'time'],
  [['before 2025-01-01 00:00', 'after 2025-01-01 00:00'], 'date'],
])('%j is read as %s', (cells, type) => {
  expect(inferType('Wait', cells)).toBe(type);
});

test('a stored table of whole numbers keeps its results, whatever its unit', () => {
  expect(analyse('integer', ['under 48 hours', 'over 48 hours']).unspecified).toMatchObject([
    { when: { Wait: '48' }, example: { Wait: 48 } },
  ]);
  expect(analyse('integer', ['within 2 days', '< 1 hour', '> 2 days']).problems).toHaveLength(2);
});

test('scenarios test both sides of a threshold, in the owner’s units', () => {
  const compiled = compile(tableWith('duration', ['under 48 hours', 'over 48 hours and under 2 weeks']));
  const [first, second] = compiled.rules.map((rule) => writeScenario(compiled, rule, 'en'));
  expect(first).toContain('Given the wait is 47 hours\n');
  expect(second).toMatch(/\| 49 hours +\|\n.*\| 13 days 23 hours \|/);
});

const spelled = (bounds, spell) =>
  fc.tuple(bounds, fc.nat(5)).map(([at, style]) => ({ at, text: spell(at)[style % spell(at).length] }));
const clock = (at) => `${String(Math.floor(at / 60)).padStart(2, '0')}:${String(at % 60).padStart(2, '0')}`;
const KINDS = {
  duration: {
    points: Array.from({ length: 60 }, (_, at) => at * 180),
    point: (at) => `${at} minutes`,
    bound: spelled(
      fc.integer({ min: 1, max: 28 }).map((count) => count * 360),
      (at) => [
        `${at} min`,
        `${at / 60} hours`,
        `${at / 1440} days`,
        `${Math.floor(at / 1440)}d ${(at % 1440) / 60}h`,
      ],
    ),
  },
  time: {
    points: Array.from({ length: 48 }, (_, at) => at * 30),
    point: clock,
    bound: spelled(
      fc.nat(23).map((hour) => hour * 60),
      (at) => [
        clock(at),
        ...(at >= 780 ? [`${at / 60 - 12}pm`] : at >= 60 && at < 600 ? [`${at / 60} a.m.`] : []),
      ],
    ),
  },
};

test.each(Object.entries(KINDS))('%s in mixed spellings agrees with trying every value', (type, kind) => {
  const cell = fc
    .tuple(kind.bound, kind.bound, fc.nat(4))
    .filter(([a, b]) => type === 'time' || a.at <= b.at)
    .filter(([a, b]) => ![a, b].some(({ text }) => /^1[0-2]:/.test(text)))
    .map(
      ([a, b, form]) =>
        [
          [`under ${a.text}`, (at) => at < a.at],
          [`up to ${a.text}`, (at) => at <= a.at],
          [`after ${a.text}`, (at) => at > a.at],
          [`at least ${a.text}`, (at) => at >= a.at],
          [
            `${a.text} to ${b.text}`,
            (at) => (a.at <= b.at ? at >= a.at && at <= b.at : at >= a.at || at <= b.at),
          ],
        ][form],
    );
  const property = fc.property(fc.array(cell, { minLength: 1, maxLength: 4 }), (cells) => {
    const texts = cells.map(([text]) => text);
    const { unspecified, problems } = analyse(type, texts);
    expect(problems).toEqual([]);
    const all = [...texts, ...unspecified.map((column) => column.cells[0])];
    const { axes, rules } = compile(tableWith(type, all), [kind.points.map(kind.point)]);
    for (const at of kind.points) {
      const [atom] = axes[0].readings.get(kind.point(at)).atoms;
      const held = rules.map(({ box: [edges] }) => edges.filter((edge) => edge <= atom).length % 2 === 1);
      const expected = cells.map(([, holds]) => holds(at));
      expect(held.slice(0, cells.length)).toEqual(expected);
      expect(held.slice(cells.length).filter(Boolean)).toHaveLength(Number(!expected.includes(true)));
    }
  });
  fc.assert(property, { seed: 20_260_105, numRuns: 150 });
});
