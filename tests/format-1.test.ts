// The fixture is what users of the first release stored. Never regenerate it: migrate it instead.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { parseStory, printStory } from '../core/story/story-file';
import { openFixture } from './support/fixture';
import { PRODUCT } from './support/sandbox';

const FIXTURE = path.join(PRODUCT, 'tests/fixtures/format-1');

test('every story opens whole, with nothing stale or amended, and no file is rewritten', async () => {
  const box = await openFixture('format-1');
  const { stories, unreadable } = await box.call('story.list', {});
  expect(unreadable).toEqual([]);
  expect(stories.map(({ title, status, scenarios }) => [title, status, scenarios])).toEqual([
    ['Disable an endpoint that keeps failing', 'locked', 4],
    ['Retry a failed webhook delivery', 'locked', 3],
    ['Pause an endpoint', 'refining', 2],
    ['Ausleihe', 'locked', 1],
    ['Sign deliveries', 'refining', 0],
  ]);
  expect(stories.filter(({ stale }) => stale > 0)).toEqual([]);
  for (const name of readdirSync(path.join(box.root, 'specs/stories'))) {
    const file = `specs/stories/${name}`;
    await box.call('story.edit', { story: name.replace('.yaml', ''), edits: [] });
    expect(box.read(file)).toBe(readFileSync(path.join(FIXTURE, file), 'utf8'));
    const saved = printStory(parseStory(box.read(file), name));
    expect(parse(saved)).toMatchObject({ ...parse(box.read(file)), format: 2 });
    expect(printStory(parseStory(saved, name))).toBe(saved);
  }
  expect(await box.call('lock.export', {})).toMatchObject({
    written: expect.not.arrayContaining([expect.stringMatching(/\.feature$/)]),
  });
});

test('its items rest on what they were made from, and a story that was edited is still locked', async () => {
  const box = await openFixture('format-1');
  const reword = async (story, from, to) => {
    const { draft } = (await box.call('story.get', { story })).story;
    return box.call('story.edit', {
      story,
      edits: [{ type: 'draft', base: draft, text: draft.replace(from, to) }],
    });
  };
  expect((await reword('pause', '72 hours', '48 hours')).story.claims[1].text).toBe(
    'A pause lasts at most 48 hours.',
  );
  expect(await reword('disable', 'after 5 failed', 'after 9 failed')).toMatchObject({
    status: 'locked',
    stale: [{ item: 'limit', update: expect.stringContaining('after 9 failed') }],
  });
  expect(
    await box.call('story.edit', { story: 'retry', edits: [{ type: 'details', archived: true }] }),
  ).toMatchObject({ status: 'locked', blockers: [] });
  expect(box.read('specs/stories/retry.yaml')).toMatch(/^format: 2/);
  expect(await box.json(['verify'])).toMatchObject({ ok: true });
});

test('an answer of its time joins the next amendment, and a new answer opens one', async () => {
  const box = await openFixture('format-1');
  const edits = [{ type: 'resolve', item: 'waiting', kind: 'answered', text: 'Ten minutes each time' }];
  expect((await box.call('lock.review', { story: 'retry' })).difference).toBeNull();
  await box.call('story.edit', { story: 'retry', edits: [{ type: 'details', title: 'Retry' }] });
  expect((await box.call('lock.review', { story: 'retry' })).difference.other).toContainEqual(
    expect.stringContaining('One minute, then five times longer'),
  );
  await box.call('lock.discardAmendment', { story: 'retry' });
  expect(await box.call('story.get', { story: 'retry' })).toMatchObject({ status: 'locked', blockers: [] });
  expect((await box.call('story.edit', { story: 'retry', edits })).status).toBe('amending');
});

test('its signed, adopted, amended and retired locks verify, and still catch an edit', async () => {
  const box = await openFixture('format-1');
  expect(await box.json(['verify'])).toMatchObject({
    ok: true,
    signed: true,
    scenarios: 8,
    notices: [expect.stringContaining('A blocking brief is open: epm3wrpn')],
  });
  expect((await box.call('lock.history', { story: 'retry' })).length).toBe(3);
  box.write('features/ausleihe.feature', box.read('features/ausleihe.feature').replace('42', '43'));
  expect((await box.json(['verify'])).problems).toMatchObject([{ kind: 'changed' }]);
});

test('its briefs, answers and evidence are read', async () => {
  const box = await openFixture('format-1');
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
