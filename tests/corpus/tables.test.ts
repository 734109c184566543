import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readTableFile } from '../../core/tables/read-table-file';
import { analyseWithin } from '../../shared/tables/analyse';
import { combinations, feelMatches } from '../support/tables';

const folder = path.resolve(process.env.AMIGOS_CORPUS, 'dmn');
const read = (file) => readTableFile(readFileSync(path.join(folder, file)), file);
const matches = (cells, point) => cells.every((cell, at) => feelMatches(cell, point[at]));

/** Each value that the cells name, with one just below and one just above it. */
function probes(type, domain, cells) {
  const text = [domain, ...cells].join(' ');
  const strings = [...text.matchAll(/"([^"]*)"/g)].map(([, value]) => value);
  const around = (values, step) => values.flatMap((value) => [value - step, value, value + step]);
  const all = {
    boolean: () => [true, false],
    date: () =>
      around(strings.map(Date.parse), 86_400_000).map((time) => new Date(time).toISOString().slice(0, 10)),
    number: () => around((text.match(/\d+/g) ?? [0]).map(Number), 0.5),
    string: () => [...strings, 'something else'],
  }[{ decimal: 'number', enum: 'string', text: 'string' }[type] ?? type]();
  return [...new Set(all)].filter((value) => feelMatches(domain ?? '-', value));
}

function expectExactGaps(unspecified, inputs, rules) {
  const points = combinations(
    inputs.map(({ type, domain }, at) =>
      probes(
        type,
        domain,
        rules.map(({ when }) => when[at]),
      ),
    ),
  );
  expect(points.length).toBeGreaterThan(0);
  expect(
    points.map((point) => unspecified.filter(({ when }) => matches(Object.values(when), point)).length),
  ).toEqual(points.map((point) => Number(!rules.some(({ when }) => matches(when, point)))));
}

const drools = JSON.parse(readFileSync(path.join(folder, 'expected.json'), 'utf8'));

test.each(drools)(
  '$file has the published regions',
  async ({ file, inputs, rules, assertedGaps, computedOverlapPairs }) => {
    const [{ table }] = await read(file);
    const { unspecified, overlaps, complete, neverFire } = analyseWithin(table);
    expect(complete).toBe(true);
    expectExactGaps(unspecified, inputs, rules);
    expect(unspecified.length).toBeLessThanOrEqual(assertedGaps);
    expect(overlaps.map((overlap) => overlap.rules)).toEqual(computedOverlapPairs);
    if (file.endsWith('MaskBasic.dmn')) expect(neverFire).toMatchObject([{ rule: 1 }]);
  },
);

test.each(readdirSync(path.join(folder, 'tck')).filter((name) => name.endsWith('.dmn')))(
  'every table of %s is analysed',
  async (name) => {
    const tables = await read(`tck/${name}`);
    expect(tables).toHaveLength(
      readFileSync(path.join(folder, 'tck', name), 'utf8').match(/<(\w+:)?decisionTable\b/g).length,
    );
    for (const { table } of tables) {
      const { unspecified, complete } = analyseWithin(table);
      expect(complete, table.name).toBe(true);
      expectExactGaps(unspecified, table.conditions, table.rules);
    }
  },
);
