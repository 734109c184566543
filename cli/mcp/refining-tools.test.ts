import { expect, it } from 'vitest';
import { itemsOf } from '../../shared/story/story';
import { agentOn, DRAFT, reviewFor } from '../../tests/support/mcp';
import { testWorkspace } from '../../tests/support/workspace';

it('takes an agent’s draft to proposals, of which it accepts none', async () => {
  const box = await testWorkspace();
  const person = () => ({ action: 'accept', content: { option: 'For 7 days' } });
  const { use } = await agentOn(box, { person });
  const table = '\n\n| Member | Limit |\n| --- | --- |\n| adult | 3 |\n| child | 1 |';
  const [, story] = /story (\w+)/.exec(await use('add_draft', { draft: DRAFT + table }));
  const reply = reviewFor(await use('get_review_request', { story }));
  await expect(use('submit_review', { story, reply: reply.slice(0, 200) })).rejects.toThrow('cut off');
  const result = await use('submit_review', { story, reply, model: 'small-model' });
  const [, id] = /question (\w+): How long is a reserved book kept\? \[For 3 days \| For 7 days\]/.exec(
    result,
  );

  const stored = async () => (await box.call('story.get', { story })).story;
  const proposed = await stored();
  expect([proposed.claims, proposed.scenarios, proposed.tables].map(({ length }) => length)).toEqual([
    1, 1, 1,
  ]);
  for (const item of itemsOf(proposed))
    expect(item).toMatchObject({
      state: 'proposed',
      origin: { kind: 'proposed', reviewer: 'small-model via robot' },
    });
  expect(JSON.stringify(proposed)).not.toContain('"owner"');
  await expect(box.call('lock.approve', { story, deferOpen: 'Later' })).rejects.toThrow(/scenario/);

  expect(await use('submit_review', { story, reply })).toContain('Nothing new');
  expect(await use('get_review_request', { story })).toContain('nothing to do');
  expect(await stored()).toEqual(proposed);

  await use('ask_person', { story, id });
  expect(await use('get_story', { story })).toContain(
    'How long is a reserved book kept? → For 7 days (owner)',
  );
  expect(await use('get_review_request', { story })).toContain('For 7 days');
});

it('closes no question by citing a source, and cannot pass for the user', async () => {
  const box = await testWorkspace();
  const quote = 'A member with unpaid fines cannot reserve a book.';
  box.write('policy.md', `${quote}\n`);
  await box.call('briefs.saveSettings', { authorities: ['policy.md'] });
  const { id: story } = await box.addStory({ draft: DRAFT });
  const { use } = await agentOn(box);
  const question = 'Can a member with unpaid fines reserve?';
  const settled = [{ question, source: 'policy.md', quote, answer: 'They cannot' }];
  const reply = reviewFor(await use('get_review_request', { story }), { settled });
  await use('submit_review', { story, reply, model: 'owner' });

  const { questions, conversation } = (await box.call('story.get', { story })).story;
  expect(questions.map(({ text }) => text)).toContain(question);
  expect(questions.filter(({ resolution }) => resolution)).toEqual([]);
  expect(conversation[0].reviewer).toBe('owner via robot');
});
