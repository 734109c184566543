// The fixture is what users of the first release stored. Never regenerate it: migrate it instead.
import { cpSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parseStory, printStory } from '../core/story/story-file';
import { PRODUCT, temporaryFolder } from './support/sandbox';
import { testWorkspace } from './support/workspace';

function openFixture() {
  const root = temporaryFolder();
  cpSync(path.join(PRODUCT, 'tests/fixtures/format-1'), root, { recursive: true });
  return testWorkspace({ root });
}

test('every story opens whole, and would be saved byte for byte', async () => {
  const box = await openFixture();
  const { stories, unreadable } = await box.call('story.list', {});
  expect(unreadable).toEqual([]);
  expect(stories.map(({ title, status, scenarios }) => [title, status, scenarios])).toEqual([
    ['Disable an endpoint that keeps failing', 'locked', 4],
    ['Retry a failed webhook delivery', 'locked', 3],
    ['Pause an endpoint', 'refining', 2],
    ['Ausleihe', 'locked', 1],
    ['Sign deliveries', 'refining', 0],
  ]);
  for (const name of readdirSync(path.join(box.root, 'specs/stories'))) {
    const text = box.read(`specs/stories/${name}`);
    expect(printStory(parseStory(text, name))).toBe(text);
  }
});

test('its signed, adopted, amended and retired locks verify, and still catch an edit', async () => {
  const box = await openFixture();
  expect(await box.json(['verify'])).toMatchObject({ ok: true, signed: true, scenarios: 8, notices: [] });
  expect((await box.call('lock.history', { story: 'retry' })).length).toBe(3);
  box.write('features/ausleihe.feature', box.read('features/ausleihe.feature').replace('42', '43'));
  expect((await box.json(['verify'])).problems).toMatchObject([{ kind: 'changed' }]);
});

test('its briefs, answers and evidence are read', async () => {
  const box = await openFixture();
  const { briefs } = await box.json(['brief', 'list']);
  expect(briefs.map(({ story, status }) => `${story} ${status}`).sort()).toEqual([
    'pause open',
    'retry answered',
  ]);
  const { stories } = await box.json(['evidence', 'show', 'disable']);
  // The fixture lacks the product that was measured, so its proof is stale.
  expect(stories[0].claims[0].facts).toMatchObject({
    passing: { state: 'stale' },
    reviewed: { detail: expect.stringContaining('developer') },
  });
});
