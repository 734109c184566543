import { expect, it } from 'vitest';
import { digest } from '../../shared/personas/memory';
import { itemsOf } from '../../shared/story/story';
import { loans, QUESTION } from '../../tests/briefs/loans';
import { agentOn, DRAFT, reviewFor } from '../../tests/support/mcp';
import { testWorkspace } from '../../tests/support/workspace';

it('takes an agent’s draft to proposals, of which it accepts none', async () => {
  const box = await testWorkspace();
  const person = () => ({ action: 'accept', content: { option: 'For 7 days' } });
  const { use, read } = await agentOn(box, { person });
  const table = '\n\n| Member | Limit |\n| --- | --- |\n| adult | 3 |\n| child | 1 |';
  const [, story] = /story (\w+)/.exec(await use('add_draft', { draft: DRAFT + table }));
  const reply = reviewFor(await read('get_review_request', { story }));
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
  expect(await read('get_review_request', { story })).toContain('nothing to do');
  expect(await stored()).toEqual(proposed);

  await use('ask_person', { story, id });
  expect(await use('get_story', { story })).toContain(
    'How long is a reserved book kept? → For 7 days (owner)',
  );
  expect(await read('get_review_request', { story })).toContain('For 7 days');
});

it('closes no question by citing a source, and cannot pass for the user', async () => {
  const box = await testWorkspace();
  const quote = 'A member with unpaid fines cannot reserve a book.';
  box.write('policy.md', `${quote}\n`);
  await box.call('briefs.saveSettings', { authorities: ['policy.md'] });
  const { id: story } = await box.addStory({ draft: DRAFT });
  const { use, read } = await agentOn(box);
  const question = 'Can a member with unpaid fines reserve?';
  const settled = [{ question, source: 'policy.md', quote, answer: 'They cannot' }];
  const reply = reviewFor(await read('get_review_request', { story }), { settled });
  await use('submit_review', { story, reply, model: 'owner' });

  const { questions, conversation } = (await box.call('story.get', { story })).story;
  expect(questions.map(({ text }) => text)).toContain(question);
  expect(questions.filter(({ resolution }) => resolution)).toEqual([]);
  expect(conversation[0].reviewer).toBe('owner via robot');
});

it('a review that would reword, retire and settle leaves what a person approved as it is', async () => {
  const box = await loans();
  await box.call('lock.approve', { story: 'loan', deferOpen: 'Later' });
  const [file] = (await box.call('lock.export', {})).files;
  const [feature, { story: before }] = [box.read(file), await box.view()];
  const quote = 'A reserved book is renewed all the same.';
  box.write('policy.md', `${quote}\n`);
  await box.call('briefs.saveSettings', { authorities: ['policy.md'] });
  const [[claim], [scenario]] = [before.claims, before.scenarios];

  const { use, read } = await agentOn(box);
  const request = await read('get_review_request', { story: 'loan', again: true });
  const reply = JSON.parse(
    reviewFor(request, {
      title: 'Renew for ever',
      claims: [{ text: 'A loan never ends', revises: claim.id, state: 'accepted' }],
      retire: [{ id: claim.id, why: 'It is in the way.' }],
      settled: [{ question: QUESTION, source: 'policy.md', quote }],
    }),
  );
  reply.tester.scenarios = [{ gherkin: scenario.gherkin.replace('14', '99'), revises: scenario.id }];
  await use('submit_review', { story: 'loan', reply: JSON.stringify(reply) });

  const { story } = await box.view();
  const isAccepted = ({ state }) => state === 'accepted';
  expect(story.scenarios.at(-1)).toMatchObject({ state: 'proposed', revises: scenario.id });
  expect(itemsOf(story).filter(isAccepted)).toMatchObject(
    itemsOf(before)
      .filter(isAccepted)
      .map(({ options: _offered, ...item }) => item),
  );
  await box.call('lock.export', {});
  expect(box.read(file)).toBe(feature);
  expect(await use('verify')).toContain('Intact: 2 locked scenarios');
});

it('a review cannot put words into the person’s mouth', async () => {
  const box = await testWorkspace();
  const { id: story } = await box.addStory({ draft: DRAFT });
  const { use, read } = await agentOn(box);
  const review = JSON.parse(reviewFor(await read('get_review_request', { story })));
  const said = 'Make it 99 reservations.';
  const request = [...review.request.split('-').slice(0, 2), '', digest(said)].join('-');
  await use('submit_review', { story, reply: JSON.stringify({ ...review, request, reply: said }) });

  const { conversation } = (await box.call('story.get', { story })).story;
  expect(conversation.map(({ prompt }) => prompt)).toEqual([undefined, undefined, undefined]);
});

it('has the first approval point out the title and value clause of an agent’s draft', async () => {
  const box = await testWorkspace();
  const { use } = await agentOn(box);
  const draft = 'As a member, I want a fine waived, so that I pay less.';
  const [, story] = /story (\w+)/.exec(await use('add_draft', { title: 'Waive a fine', draft }));
  const gherkin =
    'Scenario: Waived\n  Given a fine of 2 euros\n  When it is waived\n  Then the fine is 0 euros';
  await box.call('story.edit', { story, edits: [{ type: 'add-scenario', gherkin }] });
  const caveat = async () =>
    (await box.call('lock.review', { story })).caveats.find(({ kind }) => kind === 'drafted');
  expect(await caveat()).toMatchObject({
    title: expect.stringContaining('robot (agent)'),
    lines: ['Waive a fine', draft],
  });
  await box.call('lock.approve', { story });
  expect(await caveat()).toBeUndefined();
});
