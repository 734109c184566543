import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exchange } from '../eval/exchange';
import { summariseExchanges } from '../eval/exchange-score';
import { readRepositoryCases } from '../eval/repository-cases';
import { testWorkspace } from './support/workspace';

// Each fixture is a capable model's reply to a story of the evaluation, as it wrote it.
const REPLIES = [
  {
    name: 'cancel-a-class',
    measures: { 'Contradictions and clashes found': '1 of 1', 'Boundary gaps found by code': '1 of 1' },
    decided: 'Part refunds are rounded up to the nearest 10p.',
  },
  {
    name: 'late-fees',
    measures: { 'Contradictions and clashes found': '1 of 1', 'Boundary gaps found by code': '1 of 1' },
    decided: "The late fees for one loan never exceed the tool's replacement value.",
  },
  {
    name: 'waiting-list',
    measures: { 'Contradictions and clashes found': '2 of 2', 'Gaps found': '3 of 3' },
    decided: 'Nobody is booked from the waiting list once booking closes',
  },
];

test.each(REPLIES)('a real reply to $name is taken in and scored', async ({ name, measures, decided }) => {
  const box = await testWorkspace();
  const testCase = readRepositoryCases().find((one) => one.name === name);
  const run = () => exchange(box.root, testCase, 'a model');
  const answer = `answers/${name}.1.md`;
  expect((await run()).waitsFor).toEqual([answer, `answers/${name}.plain.md`]);

  const reply = readFileSync(new URL(`fixtures/model-replies/${name}.md`, import.meta.url), 'utf8');
  box.write(answer, reply);
  expect((await run()).waitsFor[0]).toMatch(/^another answers.*another story/);

  const ids = /"story": "\w+",\s*"request": "[\w-]+"/;
  box.write(answer, reply.replace(ids, ids.exec(box.read(`requests/${name}.1.md`))[0]));
  const taken = await run();
  expect(summariseExchanges([taken])).toMatchObject({
    ...measures,
    'Invented and stored as stated or cited': '0',
    'Rule-heavy stories with a table': expect.stringMatching(/^(\d) of \1$/),
  });
  expect(box.read(`requests/${name}.2.md`)).toContain(decided);
  expect((await run()).progress).toEqual(taken.progress);
});
