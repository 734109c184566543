import { expect, test } from 'vitest';
import { approvalHint } from './approval-hint';

const approved = { gherkin: 'Scenario: Renew\n  Then it is due in 14 days', claim: 'abc' };
const amended = { ...approved, gherkin: approved.gherkin.replace('14', '21') };
const reindented = { ...approved, gherkin: approved.gherkin.replace('  ', '\t'), failsAt: null };

test.each([
  [approved, amended, 'Your change waits as an amendment'],
  [approved, { ...approved, claim: null }, 'Your change waits as an amendment'],
  [approved, reindented, 'This is the approved wording.'],
  [amended, reindented, 'takes back the amendment'],
])('the hint follows what is typed: %#', (saved, typed, hint) => {
  expect(approvalHint(approved, saved, typed, 'en')).toContain(hint);
});
