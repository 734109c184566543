import { describe, expect, test } from 'vitest';
import { notice, refund, refundStory, restate, RULES, tier } from './support/rules';
import { testWorkspace } from './support/workspace';

async function refunds(...rules) {
  const box = await testWorkspace();
  await box.addStory(refundStory());
  await restate(box, ...rules);
  const view = () => box.call('story.get', { story: 'refund' });
  return {
    view,
    first: async () => (await view()).blockers[0].item,
    claims: async () => (await view()).story.claims.map(({ text }) => text),
    answer: (...words) => box.amigos(['answer', ...words]),
  };
}

describe('amigos answer, for a table of claims', () => {
  test('chooses a side of a conflict by its number', async () => {
    const box = await refunds(refund('early', '100%', notice('at least 48 hours')), RULES.late, RULES.gold);
    const id = await box.first();
    expect((await box.answer(id, '--option', '3')).stderr).toContain('from 1 to 2');
    expect((await box.answer(id, '--option', '1')).stdout).toContain('Answered: 0%');
    expect(await box.claims()).toContain(
      'Gold members are always refunded in full, except when the notice is under 48 hours.',
    );
  });

  test('splits a gap by a further condition', async () => {
    const box = await refunds(RULES.early, RULES.late);
    const { status } = await box.answer(
      await box.first(),
      '--depends-on',
      'Price',
      '>=100=50%',
      'under 100=100%',
    );
    expect(status).toBe(0);
    expect((await box.claims()).slice(3)).toEqual([
      'When the notice is exactly 48 hours and the price is at least 100, the refund is 50%.',
      'When the notice is exactly 48 hours and the price is under 100, the refund is 100%.',
    ]);
    expect((await box.view()).blockers).toEqual([]);
  });

  test('gives one answer for everything else', async () => {
    const box = await refunds(refund('early', '100%', tier('gold'), notice('over 48 hours')));
    expect((await box.view()).blockers).toHaveLength(2);
    await box.answer(await box.first(), 'refused', '--everything-else');
    expect((await box.claims()).slice(3)).toEqual(['In any other case, the refund is refused.']);
    expect((await box.view()).blockers).toEqual([]);
  });
});
