import { expect, test } from 'vitest';
import { outlineAsTable } from './outline';
import { runsOfScenario } from './read-examples';

const OUTLINE = `Scenario Outline: Fees
  When a book is <days> days late
  Then the member is told
  * the fee is <fee>

  Examples:
    | days | fee |
    | 3    | 1   |`;

test('a “*” step after a Then is an outcome', () => {
  expect(outlineAsTable(OUTLINE, 'en')).toMatchObject({
    conditions: [{ name: 'days' }],
    outcomes: [{ name: 'fee' }],
  });
  const [run] = runsOfScenario({ gherkin: OUTLINE }, 'en');
  expect(run?.steps.at(-1)).toEqual({ text: 'the fee is 1', outcome: true });
});
