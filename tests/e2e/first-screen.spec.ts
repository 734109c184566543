import { loans } from '../briefs/loans';
import { expect, test } from '../support/app';
import { item, readyStory } from '../support/workspace';
import { takeTour } from './walk-steps';
import { look, WAYS } from './ways';

/** Four questions in three stories, a brief for each role, a stale story and an amendment. */
async function busyBacklog(root) {
  const box = await loans({ root });
  await box.raise({ about: 'reserved', as: 'developer', to: 'owner' });
  await box.raise({
    question: 'Can the catalogue do it?',
    options: [{ text: 'Yes' }, { text: 'No' }],
    to: 'developer',
  });
  const add = (id, title, fields?) => box.addStory({ ...readyStory(), id, title, ...fields });
  const asking = (...texts) => ({ questions: texts.map((text) => item({ text })) });
  await add('old', 'Fax a reminder', { ...asking('Which fax?'), archived: true });
  await add('hold', 'Hold a book', asking('For how long?'));
  await add('card', 'Replace a card', asking('Who pays?'));
  await add('fine', 'Pay a fine', asking('Is cash taken?', 'Is there a ceiling?'));
  const basis = [{ on: 'draft', text: 'A room is booked for 2 hours.' }];
  const { draft, claims, scenarios } = readyStory();
  await add('room', 'Book a room', {
    draft: `${draft}\n\nA room is booked for 3 hours.`,
    claims: [...claims, item({ text: 'Rooms go for 2 hours', basis })],
    scenarios,
  });
  await add('gift', 'Give a book');
  await box.call('lock.approve', { story: 'gift' });
  await box.call('lock.export', {});
  await box.call('story.edit', { story: 'gift', edits: [{ type: 'details', tags: ['gifts'] }] });
  return box;
}

for (const { way, press, window } of WAYS) {
  test.describe(way, () => {
    test.use({ ...window, contents: 'none' });

    test('what waits is counted as elsewhere, and one step from its place', async ({ page, box, open }) => {
      const owner = await busyBacklog(box.root);
      await open();
      const waiting = page.getByRole('region', { name: 'Waiting for you' });
      const titles = waiting.getByRole('heading', { level: 3 });
      const follow = (name) => press(waiting.getByRole('button', { name }));
      const back = () => press(page.getByRole('navigation').getByRole('button', { name: 'All stories' }));
      await expect(titles).toHaveText(['4 questions', '1 brief', '1 stale story', '1 amendment']);
      await expect(page.getByRole('navigation').getByTitle('Waiting for you')).toHaveText('1');
      await look(page, 'waiting');

      await follow(/^Is cash taken\? And 1 more in “Pay a fine”/);
      const question = page.getByRole('article', { name: 'Question: Is cash taken?' });
      await expect(question).toBeFocused();
      const [{ item: id }] = (await owner.call('story.get', { story: 'fine' })).blockers;
      await owner.call('story.edit', {
        story: 'fine',
        edits: [{ type: 'resolve', item: id, kind: 'answered', text: 'No' }],
      });
      await back();
      await expect(titles.first()).toHaveText('3 questions');
      await follow(/^What happens when another member/);
      await expect(page.getByRole('radio', { name: /The renewal is refused/ })).toBeVisible();
      await back();
      await follow(/Book a room/);
      await expect(page.getByRole('article', { name: /^Stale claim/ })).toBeFocused();
      await back();
      await follow(/Give a book/);
      await expect(page.getByRole('tab', { name: 'Approve', selected: true })).toBeVisible();
      await back();
      await follow('See all 3 questions');
      await expect(page.getByRole('list', { name: 'Stories' }).getByRole('listitem')).toHaveText([
        /Pay a fine1 to settle/,
        /Replace a card1 to settle/,
        /Hold a book1 to settle/,
      ]);

      await page.getByRole('navigation').getByRole('button', { name: 'Settings' }).click();
      await page.getByRole('combobox').first().selectOption('developer');
      await back();
      await expect(titles).toHaveText(['1 brief']);
      await expect(waiting).toContainText('Can the catalogue do it?');
    });

    test('the tour goes through the example, and can be hidden', async ({ page, box, open }) => {
      test.slow();
      await open();
      await press(page.getByRole('button', { name: 'Open the example' }));
      await takeTour(page, press, (stop) => look(page, stop));
      expect((await box.amigos(['verify'], { cwd: 'amigos-example' })).status).toBe(0);
      await press(page.getByRole('button', { name: 'Hide the tour' }));
      await press(page.getByRole('button', { name: 'Show the tour' }));
      await expect(page.getByRole('img', { name: 'Done:' })).toHaveCount(4);
    });
  });
}
