import { expect, it } from 'vitest';
import { agentOn, DRAFT } from '../../tests/support/mcp';
import { readyStory, testWorkspace } from '../../tests/support/workspace';

const COPILOT_LIMIT = 20 * 1024;

it.each([
  ['many lines', 'A member may wait for a book.\r\n\n'.repeat(1500)],
  ['one line of wide characters', '予約📚'.repeat(6000)],
])('a draft of %s comes whole, in parts that no agent cuts', async (_, long) => {
  const box = await testWorkspace();
  const ready = readyStory();
  const { id: story } = await box.addStory({ ...ready, draft: `${ready.draft}\n\n${long}` });
  const { use, read } = await agentOn(box);
  const { request } = await box.call('personas.ask', { story });
  expect(await read('get_review_request', { story })).toContain(request.trimEnd());
  await box.call('lock.approve', { story });
  expect(await read('get_hand_off', { story })).toBe((await box.call('briefs.handOff', { story })).page);

  for (const name of ['get_story', 'get_hand_off', 'get_review_request']) {
    for (const part of [1, 2]) {
      const text = await use(name, { story, part });
      expect(Buffer.byteLength(text)).toBeLessThan(COPILOT_LIMIT);
      expect(text.isWellFormed()).toBe(true);
    }
  }
});

it('an edit between two parts does not mix two requests', async () => {
  const box = await testWorkspace();
  const { id: story } = await box.addStory({ draft: DRAFT });
  const { use, read } = await agentOn(box);
  await expect(use('get_review_request', { story, part: 2 })).rejects.toThrow('Start with part 1');
  await use('get_review_request', { story });
  const second = await use('get_review_request', { story, part: 2 });
  await box.call('story.edit', {
    story,
    edits: [{ type: 'draft', base: DRAFT, text: `${DRAFT}\n- A guest holds none` }],
  });
  expect(await use('get_review_request', { story, part: 2 })).toBe(second);
  await expect(use('get_review_request', { story, part: 9 })).rejects.toThrow('no part 9');
  expect(await read('get_review_request', { story })).toContain('A guest holds none');
});
