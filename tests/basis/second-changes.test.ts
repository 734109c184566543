import { expect, test } from 'vitest';
import { draftOf, EXAMPLE, refined, drafted } from './owner';

const ids = ({ stale }) => stale.map(({ item }) => item);

test.each([
  ['a claim', 'Acceptance criteria:\n- A hold lasts 30 minutes'],
  ['a table', '| Seats | Minutes |\n|---|---|\n| up to 8 | 30 |\n| over 8 | 45 |'],
])('%s that was updated is stale again when its amendment is discarded', async (_name, block) => {
  const owner = await refined(draftOf(EXAMPLE, block));
  await owner.lock();
  const items = ids(await owner.redraft('30', '60'));
  await owner.edit({ type: 'update', items });
  await owner.edit({ type: 'update', items: ids(await owner.redraft('60', '90')) });
  await owner.call('lock.discardAmendment', { story: 'hold' });
  expect([items.length, ids(await owner.view())]).toEqual([1, items]);
  expect(await owner.redraft('90', '30')).toMatchObject({ status: 'locked', blockers: [] });
});

test('the draft’s words are stated again once an amendment of them is discarded', async () => {
  const owner = await refined(draftOf(EXAMPLE, 'Acceptance criteria:\n- A hold lasts 30 minutes'));
  const { file, feature } = await owner.lock();
  const origins = ({ story }) => [...story.claims, ...story.scenarios].map(({ origin }) => origin);
  const before = await owner.view();
  await owner.edit({ type: 'reword', item: before.story.claims[0].id, text: 'A hold lasts an hour' });
  owner.write(file, feature.replace('Then the seat is marked as held', 'Then the seat is sold'));
  expect(await owner.call('lock.amend', { stories: ['hold'] })).toMatchObject({ stories: [{ taken: true }] });
  await owner.call('lock.discardAmendment', { story: 'hold' });
  expect(origins(await owner.view())).toEqual(origins(before));
});

test.each([
  [
    'stays stale after another edit',
    ['A shopper can ', 'A shopper cannot '],
    ['Given a hold', 'Given a paid hold'],
    1,
  ],
  ['follows the same edit', ['within 30', 'within 60'], ['after 30', 'after 60'], 0],
])('a scenario whose claim changed %s', async (_name, first, second, stale) => {
  const owner = await refined(
    draftOf(
      'Acceptance criteria:\n- A shopper can cancel a hold within 30 minutes',
      'Scenario: Cancel a hold\nGiven a hold\nWhen the shopper cancels the hold after 30 minutes\nThen the hold is marked as cancelled',
    ),
  );
  expect((await owner.redraft(...first)).stale).toHaveLength(1);
  expect((await owner.redraft(...second)).stale).toHaveLength(stale);
});

test('the answer about a sentence is stale when that sentence goes', async () => {
  const owner = await drafted(
    draftOf(EXAMPLE, 'Acceptance criteria:\n- Holds are free\n- The shopper is told quickly'),
  );
  const { story, unused } = await owner.round();
  const { id } = story.questions.find(({ text }) => text.includes('quickly'));
  await owner.answer(id, 'Within 1 minute');
  await owner.dropQuestions();
  expect([unused, ids(await owner.redraft('\n- The shopper is told quickly', ''))]).toEqual([[], [id]]);
  await owner.edit({ type: 'reject', items: [id] });
  const { feature, handOff } = await owner.lock();
  expect(feature + handOff).not.toMatch(/quickly|1 minute/);
});

test.each([
  ['while its sentence was gone', true, ['A bike is reserved for 15 minutes']],
  ['with its sentence in view', false, []],
])('a claim that was withdrawn %s leaves that sentence unused: %s', async (_, isGone, unused) => {
  const rule = '- A bike is reserved for 15 minutes\n';
  const owner = await refined(draftOf(`${rule}- Helmets are free`, EXAMPLE));
  await owner.lock();
  if (isGone) await owner.redraft(rule, '');
  await owner.edit({ type: 'reject', items: [(await owner.view()).story.claims[0].id] });
  if (isGone) await owner.redraft('- Helmets', `${rule}- Helmets`);
  const texts = (view) => view.unused.map(({ text }) => text.replace('- ', ''));
  expect(texts(await owner.view())).toEqual(unused);
  expect(texts(await owner.round())).toEqual(unused);
  if (!isGone) return;
  await owner.dropQuestions();
  await owner.edit({ type: 'use-passage', text: (await owner.view()).unused[0].text, as: 'claims' });
  expect((await owner.lock()).feature).toContain('- A bike is reserved for 15 minutes');
});
