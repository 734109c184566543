import { expect, test } from 'vitest';
import { loans } from './loans';

test('raising a brief is undone and redone, and its answer is undone before it', async () => {
  const box = await loans();
  const brief = await box.raise();
  const text = box.read(brief.file);
  await box.answer(brief, { option: 1 });
  await box.call('story.undo', { story: 'loan' });
  expect(await box.inbox()).toMatchObject([{ status: 'open' }]);
  expect(await box.call('story.undo', { story: 'loan' })).toMatchObject({ step: 'raising of a brief' });
  expect(await box.inbox()).toEqual([]);
  await box.call('story.redo', { story: 'loan' });
  expect(box.read(brief.file)).toBe(text);
});

test.each([
  ['in words', (box, brief) => box.amigos(['brief', 'answer', brief.id, '--text', 'Ask the desk'])],
  ['by a tick', (box, brief) => box.tick(brief, 1)],
])('a brief that was answered elsewhere %s stays', async (_, answer) => {
  const box = await loans();
  const brief = await box.raise();
  await answer(box, brief);
  await expect(box.call('story.undo', { story: 'loan' })).rejects.toThrow('cannot be undone');
  expect(await box.inbox()).toHaveLength(1);
});
