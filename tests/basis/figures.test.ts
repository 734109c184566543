import { expect, test } from 'vitest';
import { chatTable } from '../support/chat-round';
import { item } from '../support/workspace';

const scenario = (charged, fields) =>
  item({
    gherkin: `Scenario: Late\n  Given a ride of 50 minutes\n  When it ends\n  Then the rider pays ${charged}`,
    ...fields,
  });

test.each([
  ['an earlier figure', scenario('£2 extra'), ['“Late” expects £2, and the story says £3']],
  ['the present figure', scenario('3 £'), undefined],
  ['a figure of another kind', scenario('2 tokens'), undefined],
  ['a sum, under its claim', scenario('£6', { claim: 'fee' }), undefined],
])('the approval’s review of a scenario that expects %s', async (_, one, lines) => {
  const claims = [item({ id: 'fee', text: 'A ride over 45 minutes costs £3 extra' })];
  const { call } = await chatTable({ claims, scenarios: [one] });
  const { caveats } = await call('lock.review', { story: 'loan' });
  expect(caveats.find(({ kind }) => kind === 'figures')?.lines).toEqual(lines);
});
