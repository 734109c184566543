import { expect, test } from 'vitest';
import { adoptedWorkspace, FILE, lockedWorkspace, SUITE_FILE } from '../../tests/support/lock';
import { canAmend } from '../gate/drift';
import { retiringEffect } from './review-state';

test.each([
  ['a changed step', 'the total is 5', 'the total is 6'],
  ['a changed row', '| 10    | 3 ', '| 11 | 3 '],
  ['a changed background', 'Given a voucher', 'Given two vouchers'],
  ['a new tag', '@smoke', '@smoke @skip'],
  ['a new scenario', /$/, '\n    Scenario: More\n      When it rains\n'],
  ['a removed scenario', / *@scn-\w+\n *Scenario: No voucher[^]*/, ''],
])('%s is shown once: as drift, and then as the amendment', async (_name, from, to) => {
  const box = await adoptedWorkspace();
  const shown = async () => (await box.call('lock.review', { story: box.id })).uncovered;
  box.edit(SUITE_FILE, from, to);
  expect((await shown()).some(canAmend)).toBe(true);
  await box.call('lock.amend', {});
  expect(await shown()).toEqual([]);
  box.edit(SUITE_FILE, 'pays by card', 'pays in cash');
  expect(await shown()).toMatchObject([{ kind: 'changed' }]);
});

test('a deleted file cannot be reviewed as an amendment', async () => {
  const box = await adoptedWorkspace();
  box.remove(SUITE_FILE);
  const { problems } = await box.call('lock.review', { story: box.id });
  expect(problems.map(canAmend)).toEqual([false, false, false]);
});

test('retiring says that the file goes with its last scenario', async () => {
  const box = await lockedWorkspace();
  const review = await box.call('lock.review', { story: box.id });
  expect(retiringEffect(review, 'One', 1)).toBe(`One will leave ${FILE} at once.`);
  expect(retiringEffect(review, 'Both', 2)).toBe(`Both will be retired, and ${FILE} deleted at once.`);
  await box.call('lock.retire', { story: box.id, scenarios: [], reason: 'Loans are over' });
  expect(() => box.read(FILE)).toThrow('ENOENT');
});
