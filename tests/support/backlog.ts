import { cancelling, perks } from './across';
import { testWorkspace } from './workspace';

/** A workspace with these stories, as `aaa`, `bbb` and `ccc`. */
export async function backlog(...stories) {
  const box = await testWorkspace();
  for (const [at, fields] of stories.entries())
    await box.addStory({ id: ['aaa', 'bbb', 'ccc'][at], ...fields });
  const against = async (story) =>
    (await box.call('story.get', { story })).blockers.filter((one) => one.against);
  return {
    ...box,
    against,
    lock: async (story, reason) => {
      await box.call('lock.approve', { story, as: 'Olive', reason });
      await box.call('lock.export', {});
    },
    settle: async (story, how) =>
      box.call('across.settle', { story, how, contradiction: (await against(story))[0].item, as: 'Ada' }),
    trial: (conditions, decision = 'Refund') => box.call('across.try', { decision, conditions }),
    contradictions: async () =>
      (await box.call('across.decisions', {})).decisions.flatMap((one) => one.contradictions),
  };
}

/** The first story is locked, and the second contradicts it. */
export async function dispute(fields) {
  const box = await backlog(cancelling());
  await box.call('tables.scenarios', { story: 'aaa' });
  const { proposals } = await box.call('story.get', { story: 'aaa' });
  await box.call('story.edit', {
    story: 'aaa',
    edits: [{ type: 'accept', items: proposals.map(({ item }) => item) }],
  });
  await box.lock('aaa');
  await box.addStory({ id: 'bbb', ...perks(fields) });
  return box;
}
export const DISPUTED = { Tier: 'gold', Notice: '36 hours' };
