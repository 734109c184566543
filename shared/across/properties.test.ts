import fc from 'fast-check';
import { expect, test } from 'vitest';
import { combinations, feelMatches, tableOf } from '../../tests/support/tables';
import { newStory } from '../story/story';
import { analyseWithin } from '../tables/analyse';
import { contradictionsOf } from './contradictions';
import { Names } from './names';
import { narrowed } from './narrow';
import { tablesOf } from './story-table';
import { claimantsIn, subjectOf } from './subject';
import { tryCase } from './try-case';

const compared = (...bounds) =>
  fc
    .tuple(fc.constantFrom('', '<', '<=', '>', '>='), fc.constantFrom(...bounds))
    .map((parts) => parts.join(''));
const listed = (words) =>
  fc.subarray(words, { minLength: 1 }).map((some) => some.map((word) => `"${word}"`).join());
const tier = (...words) => [`enum: ${words.join(', ')}`, listed(words)];
const numbers = compared(1, 2, 2.5);

// Each condition has a value from every stretch that a cell can tell apart, and the ways in which a table may declare it.
const CONDITIONS = {
  Member: { points: [true, false], kinds: [['boolean', fc.constantFrom('true', 'false')]] },
  Tier: { points: ['a', 'b', 'c'], kinds: [tier('a', 'b'), tier('c', 'b'), tier('b', 'a', 'c')] },
  City: { points: ['p', 'q', 'other'], kinds: [['text', listed(['p', 'q'])]] },
  Amount: {
    points: [0, 1, 1.5, 2, 2.25, 2.5, 2.75, 3, 4],
    kinds: [
      ['integer', numbers],
      ['decimal', numbers],
      ['decimal: (1..3]', numbers],
      ['integer: >=2', numbers],
    ],
  },
  Notice: {
    points: [0, 1440, 1441, 1500, 1501].map((count) => `${count} minutes`),
    kinds: [['duration', compared('duration("P1D")', 'duration("PT24H")', 'duration("PT25H")')]],
  },
  At: {
    points: ['00:00', '09:00', '09:01', '17:30', '17:31'],
    kinds: [['time', compared('time("09:00:00")', 'time("17:30:00")')]],
  },
};
const RESULTS = ['x', 'x', 'y', 'y', 'z', 'Not specified', 'impossible', 'out-of-scope'];
const POLICIES = ['unique', 'any', 'first', 'priority', 'collect'];

const tableOver = (pool) =>
  fc
    .shuffledSubarray(pool, { minLength: 1 })
    .chain((own) =>
      fc.tuple(
        ...own.map((name) => fc.constantFrom(...CONDITIONS[name].kinds).map((kind) => [name, ...kind])),
      ),
    )
    .chain((own) => {
      const cell = ([, , tests]) =>
        fc.oneof(
          fc.constantFrom('-', '-', 'otherwise'),
          tests,
          tests,
          tests.map((inner) => `not(${inner})`),
        );
      const rules = fc.array(fc.tuple(...own.map(cell), fc.constantFrom(...RESULTS)), {
        minLength: 1,
        maxLength: 4,
      });
      return fc.tuple(rules, fc.constantFrom(...POLICIES)).map(([cells, hitPolicy]) => {
        const table = tableOf(Object.fromEntries(own), cells, {
          hitPolicy,
          outcomes: [{ name: 'Fee', values: ['x', 'y'] }],
        });
        for (const rule of table.rules.filter(({ then }) => RESULTS.slice(-2).includes(then[0])))
          Object.assign(rule, { then: [''], closed: { as: rule.then[0], reason: 'because' } });
        return table;
      });
    });
const backlogs = fc
  .subarray(Object.keys(CONDITIONS), { minLength: 1, maxLength: 3 })
  .chain((pool) => fc.array(tableOver(pool), { minLength: 2, maxLength: 3 }));

function casesOver(tables) {
  const conditions = tables.flatMap((table) => table.conditions);
  const used = [...new Set(conditions.map(({ name }) => name))];
  const exists = (name, point) =>
    name !== 'Tier' || conditions.some((one) => one.name === name && one.domain.includes(point));
  return combinations(used.map((name) => CONDITIONS[name].points.filter((point) => exists(name, point)))).map(
    (row) => Object.fromEntries(row.map((point, at) => [used[at], point])),
  );
}

/** What a table says of a case, by trying each rule. It shares no code with the product. */
function says({ conditions, rules, hitPolicy }, given) {
  const isInside = ({ name, type, domain }) =>
    (type !== 'integer' || Number.isInteger(given[name])) &&
    (type === 'enum' || feelMatches(domain ?? '-', given[name]));
  if (!conditions.every(isInside)) return [];
  const matching = rules.filter(({ when }) =>
    when.every((cell, at) => cell === 'otherwise' || feelMatches(cell, given[conditions[at].name])),
  );
  const vagueness = ({ when }) => when.filter((cell) => cell === 'otherwise').length;
  const beats = (a, b) => {
    if (vagueness(a) !== vagueness(b)) return vagueness(a) < vagueness(b);
    if (hitPolicy === 'first') return rules.indexOf(a) < rules.indexOf(b);
    return hitPolicy === 'priority' && a.then[0] === 'x' && b.then[0] === 'y';
  };
  const isHidden = (rule) =>
    matching.some(
      (other) =>
        other !== rule && (beats(other, rule) || (other.closed?.as === 'impossible' && !beats(rule, other))),
    );
  return matching
    .filter((rule) => 'xyz'.includes(rule.then[0] || '-') && !isHidden(rule))
    .map(({ then }) => then[0]);
}

const clash = (a, b, given) =>
  !(a.hitPolicy === 'collect' && b.hitPolicy === 'collect') &&
  says(a, given).some((one) => says(b, given).some((other) => one !== other));

const names = new Names();
const subjectOver = (tables) =>
  subjectOf(
    tables
      .flatMap((table, at) => tablesOf(newStory({ id: `story${at}`, title: `S${at}`, tables: [table] })))
      .flatMap(claimantsIn),
    names,
  );
const check = (numRuns, property) =>
  fc.assert(fc.property(backlogs, property), { seed: 20_260_412, numRuns });
const asText = (given) =>
  Object.fromEntries(Object.entries(given).map(([name, value]) => [name, String(value)]));

test('two stories contradict each other exactly when brute force finds a case, and the example is one', () => {
  const seen = { contradicting: 0, agreeing: 0 };
  check(600, (tables) => {
    const [subject, cases] = [subjectOver(tables), casesOver(tables)];
    tables.forEach((ours, at) => {
      const { contradictions, leftOut } = contradictionsOf(subject, `story${at}`, names);
      const expected = tables.flatMap((theirs, other) =>
        other !== at && cases.some((given) => clash(ours, theirs, given)) ? `story${other}` : [],
      );
      expect(contradictions.map(({ parties }) => parties[1].story)).toEqual(expected);
      expect(leftOut).toEqual([]);
      seen[expected.length > 0 ? 'contradicting' : 'agreeing']++;
      for (const { parties, example } of contradictions)
        for (const { story, value } of parties) expect(says(tables[story.at(-1)], example)).toContain(value);
    });
  });
  expect(Math.min(seen.contradicting, seen.agreeing)).toBeGreaterThan(300);
});

test('a tried case gives what each table says of it', () => {
  check(120, (tables) => {
    const subject = subjectOver(tables);
    const cases = casesOver(tables);
    for (const given of cases.filter((_, at) => at % Math.ceil(cases.length / 11) === 0)) {
      const { answers, verdict } = tryCase(subject, asText(given), names);
      const expected = tables.flatMap((table, at) =>
        says(table, given).map((value) => `story${at} ${value}`),
      );
      const found = answers.flatMap(({ story, value }) => (value === null ? [] : `${story} ${value}`));
      expect(found.sort()).toEqual(expected.sort());
      const isTorn = tables.some((a) => tables.some((b) => clash(a, b, given)));
      expect(verdict).toBe(isTorn ? 'contradiction' : expected.length > 0 ? 'decided' : 'undecided');
    }
  });
});

test('narrowing ends the contradiction, and keeps every outcome that was not in dispute', () => {
  let narrowings = 0;
  check(400, (all) => {
    const tables = all.slice(0, 2);
    const [ours, theirs] = tables;
    const subject = subjectOver(tables);
    const { table: after } = narrowed(subject, subject.members[0], [subject.members[1]], names, {
      by: 'Ada',
      at: '2026-01-05',
    });
    const next = subjectOver([after, theirs]);
    expect(contradictionsOf(next, 'story0', names).contradictions).toEqual([]);
    if (after === subject.members[0].source.table) return;
    narrowings++;
    expect(analyseWithin(after).problems).toEqual([]);
    const tiers = ours.conditions.find(({ name }) => name === 'Tier')?.domain;
    const cases = casesOver(tables).filter((given) => !tiers || tiers.includes(given.Tier));
    for (const given of cases.filter((_, at) => at % Math.ceil(cases.length / 23) === 0)) {
      const now = tryCase(next, asText(given), names).answers.filter(
        ({ story, value }) => story === 'story0' && value !== null,
      );
      const values = new Set(now.map(({ value }) => value));
      if (clash(ours, theirs, given))
        expect([...values].filter((value) => !says(theirs, given).includes(value))).toEqual([]);
      else if (says(theirs, given).length > 0 || isSpokenOf(theirs, given))
        expect(values).toEqual(new Set(says(ours, given)));
    }
  });
  expect(narrowings).toBeGreaterThan(80);
});

/** A condition that narrowing takes over comes with its type and its possible values. */
const isSpokenOf = ({ conditions }, given) =>
  says({ conditions, rules: [{ when: conditions.map(() => '-'), then: ['x'] }] }, given).length > 0;
