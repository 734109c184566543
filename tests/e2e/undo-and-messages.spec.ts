import { expect, expectAccessible, test } from '../support/app';
import { busyStory, button, card, choose, goTo, toast } from '../support/slips';
import { readyStory } from '../support/workspace';

const LOAN = 'Renew a loan';
const remove = (page, name) => choose(page, button(card(page, name), 'More'), 'Remove');

test.beforeEach(async ({ box }) => {
  await box.addStory(busyStory());
  await box.addStory({
    id: 'fine',
    title: 'Pay a fine',
    draft: 'Pay the late fee at the café.',
    tags: ['LIB-1'],
  });
});

test('a toast undoes its own step, and Ctrl Z names its step and stays in the story', async ({
  page,
  box,
  open,
}) => {
  const saved = async () => (await box.call('story.get', { story: 'loan' })).story;
  await open();
  await goTo(page, LOAN, 'Example map');
  await remove(page, 'No loan is lost');
  await button(toast(page), 'Undo').hover();
  await card(page, 'Magazines').press('a');
  await expect.poll(async () => (await saved()).outOfScope[0].state).toBe('accepted');
  await button(toast(page), 'Undo').click();
  await expect(toast(page)).toHaveText('Undid the removal of “No loan is lost”.');
  await expect(card(page, 'No loan is lost')).toBeVisible();
  expect((await saved()).outOfScope[0].state).toBe('accepted');

  await goTo(page, 'Pay a fine', 'Example map');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(toast(page)).toHaveText('Nothing to undo in this story.');
  await expect(page.getByRole('textbox', { name: 'Title' })).toHaveValue('Pay a fine');
  await goTo(page, 'Inbox');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(toast(page)).toHaveText(`Undid the acceptance of “Magazines” in “${LOAN}”.`);

  await goTo(page, LOAN, 'Tables');
  await page.getByRole('grid').first().focus();
  for (const key of ['Home', 'ArrowUp', 'ArrowUp', 'Delete']) await page.keyboard.press(key);
  await expect(toast(page)).toContainText('Deleted column 1.');
  await button(toast(page), 'Undo').press('Enter');
  await expect(toast(page)).toHaveText('Undid the change to “Fee”.');

  await goTo(page, 'All stories');
  await expect(page.getByRole('list', { name: 'Stories' }).getByRole('listitem')).toHaveCount(2);
  await page.getByRole('checkbox', { name: 'Select all' }).check();
  await button(page, 'Archive').click();
  await button(toast(page), 'Undo').click();
  await expect(toast(page)).toHaveText('Undid the archiving of 2 stories.');
  await expect(page.getByRole('list', { name: 'Stories' }).getByRole('listitem')).toHaveCount(2);
});

test('the next card has the focus after Remove, by mouse and by keyboard', async ({ page, open }) => {
  await open();
  await goTo(page, LOAN, 'Example map');
  await remove(page, 'No loan is lost');
  await expect(card(page, 'No fee is charged twice')).toBeFocused();
  await button(card(page, 'No fee is charged twice'), 'More').focus();
  await page.keyboard.press('Enter');
  await page.getByRole('menuitem', { name: 'Remove' }).press('Enter');
  await expect(card(page, 'No book is lent twice')).toBeFocused();
});

test('an error starts with its cause, and stays in the story where it happened', async ({
  page,
  box,
  open,
}) => {
  await open();
  await goTo(page, LOAN, 'Example map');
  await page.getByRole('textbox', { name: 'Title' }).fill('Renew');
  box.write('specs/stories/loan.yaml', `<<<<<<< HEAD\n${box.read('specs/stories/loan.yaml')}`);
  await page.keyboard.press('Enter');
  await expect(toast(page)).toHaveText(/^A git merge is unfinished here\..*specs\/stories\/loan\.yaml:1/);
  await expectAccessible(page);
  await goTo(page, 'Pay a fine');
  await expect(toast(page)).toBeHidden();
});

test('search finds plain spellings and phrases, puts a key first, and points to the archive', async ({
  page,
  box,
  open,
}) => {
  await box.addStory({ title: 'Remind', draft: 'The fee is late. After LIB-1.', tags: ['LIB-12'] });
  await box.addStory({ title: 'Old tills', draft: 'The café takes cash.', archived: true });
  await open();
  const titles = page.getByRole('list', { name: 'Stories' }).locator('strong');
  for (const [query, found] of [
    ['LIB-1', ['Pay a fine', 'Remind']],
    ['"the late fee"', ['Pay a fine']],
    ['cafe', ['Pay a fine']],
  ]) {
    await page.getByRole('searchbox').fill(query);
    await expect(titles).toHaveText(found);
  }
  await button(page, '1 archived story matches').click();
  await expect(titles).toHaveText(['Old tills']);
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('cafe');
  await expect(page.getByRole('option').filter({ visible: true })).toHaveText([
    'Pay a fine',
    'Old tillsArchived',
  ]);
});

test('no status badge is cut off', async ({ page, box, open }) => {
  await box.addStory({ ...readyStory(), id: 'hold', title: 'Hold a book' });
  const { fingerprint } = await box.call('lock.review', { story: 'hold' });
  await box.call('lock.approve', { story: 'hold', fingerprint });
  await box.call('story.edit', {
    story: 'hold',
    edits: [{ type: 'add-statement', list: 'invariants', text: 'Fair' }],
  });
  await open();
  const badge = page.getByRole('list', { name: 'Stories' }).getByText('Amending', { exact: true });
  await expect(badge).toBeVisible();
  const isCut = (words) => {
    const { width } = words.parentElement.getBoundingClientRect();
    words.parentElement.style.maxWidth = 'none';
    return words.parentElement.getBoundingClientRect().width > width;
  };
  expect(await badge.evaluate(isCut)).toBe(false);
});
