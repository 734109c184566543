import { expect, test } from 'vitest';
import { BUDGET } from '../../shared/sources/limits';
import { item, testWorkspace } from '../../tests/support/workspace';
import { relevantSteps } from './relevant-steps';

const LOANS = `Feature: Renewing a loan
  Background:
    Given a member called "Reader"
  Scenario: A renewal
    When the desk extends it by 14 days
    Then it is due on a weekday
`;

test('the steps of the closest feature come before those that are used most, within the budget', async () => {
  const { write, addStory, workspace } = await testWorkspace();
  const name = (at) => at.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);
  const common = Array.from(
    { length: 400 },
    (_, at) => `    Given the printer ${name(at)} has paper and toner`,
  );
  for (const file of ['a', 'b'])
    write(`features/${file}.feature`, `Feature: Printing\n  Scenario: Paper\n${common.join('\n')}`);
  write('features/z.feature', LOANS);
  const { steps, text } = await relevantSteps(
    workspace,
    await addStory({ draft: 'I want to renew my loans' }),
  );
  expect(steps.slice(0, 3).map((step) => step.text)).toContain('it is due on a weekday');
  expect(text.scenarios).toMatch(/^Background:\n {2}Given a member called "Reader"\nScenario: A renewal/);
  expect(text.steps.length + text.scenarios.length).toBeLessThanOrEqual(BUDGET.steps);
  expect(steps.length).toBeLessThan(400);
});

test('a proposed step is new unless a feature or a definition has it, whatever its values', async () => {
  const { write, addStory, call } = await testWorkspace();
  const gherkin = `@slow
Scenario Outline: Twice
  Given a member called "Other"
  When the desk extends it by <days> days
  Then a letter is posted
  And the fee is <fee>
  Examples:
    | days | fee  |
    | 7    | none |`;
  await addStory({ id: 'loan', scenarios: [item({ id: 'twice', state: 'proposed', gherkin })] });
  expect(await call('sources.newSteps', { story: 'loan' })).toEqual({});
  write('features/loans.feature', LOANS);
  expect(await call('sources.newSteps', { story: 'loan' })).toEqual({ twice: [4, 5] });
  write('features/steps.js', 'Then(/^the fee is (none|due)$/, () => {});');
  expect(await call('sources.newSteps', { story: 'loan' })).toEqual({ twice: [4] });
});
