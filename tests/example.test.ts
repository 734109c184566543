import { expect, test } from 'vitest';
import { testWorkspace } from './support/workspace';

test('the example shows a gap in prose, a cited decision and two kinds of contradiction', async () => {
  const box = await testWorkspace({ example: true });
  const credit = await box.json(['status', 'credit']);
  expect(credit.stale).toEqual([]);
  expect(credit.blockers.map(({ message }) => message)).toEqual([
    expect.stringMatching(/14 days, as the draft says, or 30/),
    'What should happen when the delay is exactly 60 minutes?',
  ]);
  expect((await box.amigos(['status', 'credit'])).stdout).toContain('prepared beforehand');
  const { conflicts } = await box.json(['table', '--all']);
  expect(conflicts.map(({ stories }) => stories)).toEqual([['credit', 'promise']]);

  const [contradiction, gap] = credit.blockers;
  await box.amigos(['answer', contradiction.item, '--option', '1', '--as', 'Ada']);
  await box.amigos(['answer', gap.item, '0%', '--as', 'Ada']);
  await box.amigos(['accept', 'credit', '--all', '--as', 'Ada']);
  expect((await box.amigos(['approve', 'credit', '--as', 'Ada'])).status).toBe(0);
  await box.amigos(['export']);
  const feature = box.read('features/credit-a-late-delivery.feature');
  expect(feature).toContain('→ A credit must be claimed within 30 days of the delay.');
  expect(feature).toContain('is never paid out. (docs/service-terms.md:11)');
  expect(feature).toContain('Rule: When the delay is exactly 60 minutes, the credit is 0%');
  expect((await box.amigos(['verify'])).status).toBe(0);
});
