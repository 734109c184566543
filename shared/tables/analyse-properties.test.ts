import { describe, expect, test } from 'vitest';
import { completeTable, seeded, tangledTable } from '../../bench/generate-table';
import { check } from '../../tests/support/random-tables';
import { combinations, feelMatches } from '../../tests/support/tables';
import { newStory } from '../story/story';
import { analyseWithin } from './analyse';
import { casesOf } from './cases';
import { compile } from './compile';
import { compareWithScenarios } from './in-step';
import { readMarkdownTables } from './read-markdown';
import { settleColumn } from './settle';
import { bringInStep } from './table-scenarios';
import { writeMarkdownTable } from './write-markdown';

const STAMP = { by: 'owner', at: '2026-01-05T09:00:00.000Z' };
const matches = (cells, point) => cells.every((cell, at) => feelMatches(cell, point[at]));
const decides = (rule) => ['x', 'y', 'z'].includes(rule.then[0]);
const outranks = (a, b) => a.then[0] === 'x' && b.then[0] === 'y';

function applying({ rules, hitPolicy }, point) {
  const matching = rules.filter(({ when }) => matches(when, point));
  if (hitPolicy === 'first') return matching.slice(0, 1).filter(decides);
  const hidden = (rule) => hitPolicy === 'priority' && matching.some((other) => outranks(other, rule));
  return matching.filter((rule) => decides(rule) && !hidden(rule));
}

describe('against trying every combination', () => {
  test('each undecided combination lies in exactly one column, and no other does', () => {
    check(500, ({ table, points }) => {
      const { unspecified, complete, problems } = analyseWithin(table);
      expect({ complete, problems }).toEqual({ complete: true, problems: [] });
      const columnsAt = (point) =>
        unspecified.filter(({ when }) => matches(Object.values(when), point)).length;
      expect(points.map(columnsAt)).toEqual(
        points.map((point) => Number(applying(table, point).length === 0)),
      );
      for (const { when, example } of unspecified) {
        expect(matches(Object.values(when), Object.values(example))).toBe(true);
        expect(applying(table, Object.values(example))).toEqual([]);
      }
      expect(new Set(unspecified.map(({ id }) => id)).size).toBe(unspecified.length);
    });
  });

  test('overlaps, conflicts and rules that never apply', () => {
    check(400, ({ table, points }) => {
      const { rules, hitPolicy } = table;
      const expected = combinations([[...rules.keys()], [...rules.keys()]])
        .filter(([a, b]) => a < b && decides(rules[a]) && decides(rules[b]))
        .filter(([a, b]) =>
          points.some((point) => matches(rules[a].when, point) && matches(rules[b].when, point)),
        )
        .map(([a, b]) => {
          const ranked =
            hitPolicy === 'priority' && (outranks(rules[a], rules[b]) || outranks(rules[b], rules[a]));
          const settled = ranked || hitPolicy === 'first' || hitPolicy === 'collect';
          return { rules: [a + 1, b + 1], conflict: !settled && rules[a].then[0] !== rules[b].then[0] };
        });
      const { overlaps, neverFire } = analyseWithin(table);
      expect(overlaps).toMatchObject(expected);
      for (const { rules: pair, example } of overlaps)
        for (const number of pair) expect(matches(rules[number - 1].when, Object.values(example))).toBe(true);

      const reached = new Set(points.flatMap((point) => applying(table, point)));
      const dead = rules.flatMap((rule, at) => (decides(rule) && !reached.has(rule) ? at + 1 : []));
      expect(neverFire.map(({ rule }) => rule)).toEqual(dead);
    });
  });

  test('a rule applies to every case that is written for it', () => {
    check(200, ({ table }) => {
      const compiled = compile(table);
      for (const rule of compiled.rules.filter(({ state }) => state === 'decided'))
        for (const point of casesOf(compiled, rule)) expect(applying(table, point)).toContain(rule.rule);
    });
  });
});

test('settling every column completes the table, adds no overlap, and keeps the scenarios in step', () => {
  check(150, ({ table }) => {
    const story = newStory({ tables: [table] });
    const [stored] = story.tables;
    const before = analyseWithin(stored);
    const hasBlanks = !table.rules.every(decides);
    for (const { id } of before.unspecified) {
      const [next] = analyseWithin(stored).unspecified;
      if (next) settleColumn(story, hasBlanks ? next.id : id, { kind: 'answered', outcomes: ['w'] }, STAMP);
    }
    const after = analyseWithin(stored);
    expect([after.unspecified, after.problems, after.decided]).toEqual([[], [], 1]);
    if (table.hitPolicy !== 'first') expect(after.overlaps).toHaveLength(before.overlaps.length);
    bringInStep(story, stored, STAMP);
    expect(compareWithScenarios(story, stored)).toMatchObject({ missing: [], contradictions: [] });
  });
});

test('a table written as Markdown reads back with the same gap and conflicts', () => {
  check(200, ({ table, points }) => {
    const [read] = readMarkdownTables(writeMarkdownTable(table));
    const summary = ({ unspecified, overlaps, problems }) => ({
      open: points.map((point) => unspecified.some(({ when }) => matches(Object.values(when), point))),
      overlaps: overlaps.map(({ rules, conflict }) => [rules, conflict]),
      problems,
    });
    expect(summary(analyseWithin(read.table))).toEqual(summary(analyseWithin(table)));
  });
});

test.each([
  [40, 3, 5, 0],
  [200, 4, 60, 0],
  [300, 7, 30, 0.5],
  [200, 2, 20, 1],
  [1500, 7, 1, 0],
  [1500, 7, 150, 0],
  [1500, 7, 150, 0.5],
])(
  '%i rules over %i conditions, less %i, leave about that many columns',
  (rules, conditions, taken, pinwheels) => {
    for (let seed = 1; seed <= 3; seed++) {
      const table = completeTable({ rules, conditions, seed, pinwheels });
      const random = seeded(seed);
      for (let count = 0; count < taken; count++) table.rules.splice(random(table.rules.length), 1);
      const { unspecified, overlaps, complete } = analyseWithin(table);
      expect([overlaps, complete]).toEqual([[], true]);
      expect(unspecified.length).toBeGreaterThan(0);
      expect(unspecified.length).toBeLessThanOrEqual(Math.ceil(taken * 1.1));
    }
  },
);

test('a gap in countless pieces gives true columns, and says that there are more', () => {
  const table = tangledTable({ rules: 40, conditions: 40, seed: 1 });
  const { unspecified, complete, leftOut, decided } = analyseWithin(table, 50_000);
  expect({ complete, decided }).toEqual({ complete: false, decided: null });
  expect(leftOut[0]).toMatch(/too many pieces/);
  expect(unspecified.length).toBeGreaterThan(0);
  for (const { example } of unspecified)
    expect(table.rules.filter(({ when }) => matches(when, Object.values(example)))).toEqual([]);
});
