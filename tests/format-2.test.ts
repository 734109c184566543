// Never regenerate the fixtures: migrate them instead.
import { expect, test } from 'vitest';
import { parseStory, printStory } from '../core/story/story-file';
import { ownerOf } from './basis/owner';
import { openFixture } from './support/fixture';

test('its stories open whole, with what was stale in them, and its lock verifies', async () => {
  const box = await openFixture('format-2');
  const { stories } = await box.call('story.list', {});
  expect(stories.map(({ id, status, scenarios, stale }) => [id, status, scenarios, stale])).toEqual([
    ['hold', 'locked', 3, 1],
    ['release', 'refining', 0, 0],
  ]);
  for (const file of stories.map(({ id }) => `specs/stories/${id}.yaml`))
    expect(printStory(parseStory(box.read(file), file))).toBe(box.read(file));
  expect(await box.json(['verify'])).toMatchObject({ ok: true, scenarios: 3 });
});

test('an amendment keeps its decisions, its Background and its folder', async () => {
  const owner = ownerOf(await openFixture('format-2'), 'hold');
  const file = 'features/seats/hold-a-seat.feature';
  const before = owner.read(file);
  await owner.amigos(['accept', (await owner.view()).stale[0].item, '--update']);
  expect(await owner.lock()).toMatchObject({ file, feature: before.replace('30 minutes', '60 minutes') });
});

test('sources, tables of claims, a precedence, a bug and a Markdown lock open whole too', async () => {
  const box = await openFixture('format-2-sources');
  const { stories } = await box.call('story.list', {});
  expect(stories.map(({ title, status, stale }) => [title, status, stale])).toEqual([
    ['Credit a late delivery', 'locked', 0],
    ['Promise more on the Business plan', 'refining', 0],
    ['Credit is shown twice', 'draft', 0],
    ['Sign a delivery', 'locked', 0],
  ]);
  for (const file of stories.map(({ id }) => `specs/stories/${id}.yaml`))
    expect(printStory(parseStory(box.read(file), file))).toBe(box.read(file));
  expect(await box.json(['verify'])).toMatchObject({ ok: true, scenarios: 6 });
  expect((await box.json(['table', '--all', '--name', 'Rebate'])).conflicts).toEqual([]);
  expect((await box.amigos(['sources', 'credit', '--text'])).stdout).toContain('under an hour');
});
