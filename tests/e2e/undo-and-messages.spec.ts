import { deciding } from '../support/across';
import { expect, expectAccessible, test } from '../support/app';
import { busyTeam, LOAN } from '../support/busy-team';
import { busyStory, button, card, choose, goTo, startMeeting, toast } from '../support/slips';
import { closeStandIns, webPage } from '../support/trackers/stand-in';
import { readyStory, testWorkspace } from '../support/workspace';

const remove = (page, name) => choose(page, button(card(page, name), 'More'), 'Remove');

test.afterEach(closeStandIns);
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
  const comments = async () => (await box.call('story.get', { story: 'loan' })).story.comments;
  await open();
  await goTo(page, LOAN, 'Example map');
  await remove(page, 'No loan is lost');
  await button(toast(page), 'Undo').hover();
  // A comment is a later step that has no toast of its own.
  await button(card(page, 'No fee is charged twice'), 'More').press('Enter');
  await page.getByRole('menuitem', { name: 'Comment…' }).press('Enter');
  await page.getByRole('textbox', { name: 'Comment' }).fill('Ask the desk');
  await page.keyboard.press('Enter');
  await expect.poll(comments).toMatchObject([{ text: 'Ask the desk' }]);
  await button(toast(page), 'Undo').click();
  await expect(toast(page)).toHaveText('Undid the removal of “No loan is lost”.');
  await expect(card(page, 'No loan is lost')).toBeVisible();
  expect(await comments()).toMatchObject([{ text: 'Ask the desk' }]);
  await card(page, 'Magazines').press('a');
  await expect(toast(page)).toContainText('Accepted “Magazines”.');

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
  await expect(page.getByRole('checkbox', { name: 'Select all' })).toBeFocused();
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

test.describe('in a busy team', () => {
  async function openTeam(open) {
    const box = await testWorkspace();
    const team = await busyTeam(box);
    await open({ box, ...team });
    return { ...box, ...team };
  }
  const undo = (page) => page.keyboard.press('ControlOrMeta+z');

  test('undo takes back what was just done, and the focus carries on', async ({ page, open }) => {
    const box = await openTeam(open);
    const saved = async () => (await box.call('story.get', { story: 'loan' })).story;
    const answers = async () => (await saved()).questions.flatMap(({ resolution }) => resolution?.text ?? []);
    await goTo(page, LOAN, 'Decide');
    await card(page, 'May a reserved book').press('2');
    await expect(card(page, 'May children renew?')).toBeFocused();

    await test.step('a word on two names', async () => {
      await goTo(page, 'Rules', 'Vocabulary');
      const pairs = button(page, 'The same');
      // Only the first stands in the end. The second would bring the café into the contradiction below.
      for (const [at, name] of ['Member tier', 'Café refund'].entries()) {
        await button(page.getByRole('listitem').filter({ hasText: name }), 'The same').press('Enter');
        await expect(pairs).toHaveCount(1 - at);
        await expect(page.getByRole('tabpanel').locator(':focus')).toBeVisible();
      }
      await undo(page);
      await expect(toast(page)).toHaveText(/^Undid the decision on the names “.*” and “.*”\.$/);
      await expect(pairs).toHaveCount(1);
      await button(page, 'Take back').click();
      await expect(pairs).toHaveCount(2);
      await button(toast(page), 'Undo').click();
      await expect(pairs).toHaveCount(1);
    });

    await test.step('nothing behind the Share dialog', async () => {
      await goTo(page, /^Share your work/);
      await button(page, 'Commit').press('Enter');
      await expect(page.getByText('Everything is committed')).toBeVisible();
      await expect(page.locator('.dialog:focus-within')).toBeVisible();
      await undo(page);
      await page.keyboard.press('Escape');
      await expect(page.getByRole('button', { name: /^Share your work/ })).toBeFocused();
    });

    await test.step('a settled contradiction', async () => {
      await goTo(page, 'Member perks', 'Decide');
      await page.getByRole('radio', { name: /^Narrow “Cancel/ }).check();
      await button(page, 'Settle').click();
      await expect(toast(page)).toContainText('Narrowed the table of “Cancel a booking”');
      await undo(page);
      await expect(toast(page)).toHaveText(/^Undid the .* in “Cancel a booking”\.$/);
      await expect(button(page, 'Settle')).toBeVisible();
    });

    await test.step('a capture in a meeting', async () => {
      await startMeeting(page, LOAN);
      await page.getByLabel('New rule').fill('Renewing is free.');
      await button(page, 'Add').press('Enter');
      await expect(page.getByLabel('New rule')).toBeFocused();
      await button(toast(page), 'Undo').click();
      await expect(toast(page)).toHaveText('Undid the adding of “Renewing is free.”');
    });
    await test.step('a parked question', async () => {
      await button(page, 'Park it').click();
      await button(page, 'Raise brief').click();
      await expect(card(page, 'Is a receipt sent?')).toBeFocused();
      await undo(page);
      await expect(toast(page)).toHaveText('Undid the raising of a brief.');
      await expect(card(page, 'May children renew?')).toBeFocused();
    });
    expect(await answers()).toEqual(['It may']);
    expect((await box.call('across.vocabulary', {})).namings).toHaveLength(1);
  });

  test('an error starts with its cause and stays behind, and the rules are searched', async ({
    page,
    open,
  }) => {
    const box = await openTeam(open);
    await box.addStory(deciding('Warn', 'Notice', { Weekend: 'boolean' }, [['Yes', 'long']]));
    await goTo(page, 'Rules');
    const decisions = page.getByRole('group', { name: 'Decisions' }).getByRole('button');
    const terms = page.getByRole('listitem').filter({ hasText: 'Other name' });
    for (const [tab, results, query, found] of [
      ['Decisions', decisions, 'cafe', [/^Café refund/]],
      ['Decisions', decisions, '"member perks"', [/^Refund/]],
      ['Decisions', decisions, '"Cafe refund"', [/^Café refund/]],
      ['Decisions', decisions, 'notice', [/^Notice/, /^Refund/]],
      ['Vocabulary', terms, 'CAFE', [/^Café refund/]],
      ['Vocabulary', terms, '"member tier"', [/^Member tier/]],
      ['Vocabulary', page.getByText('No name fits.'), '"tier member"', [/./]],
    ]) {
      await page.getByRole('tab', { name: tab }).click();
      await page.getByRole('searchbox').fill(query);
      await expect(results).toHaveText(found);
    }

    box.tracker.fail(webPage(200), { times: 1 });
    await goTo(page, 'Settings', 'Trackers');
    await button(page, 'Test the connection').press('Enter');
    await expect(page.getByRole('alert')).toContainText('A proxy');
    await expect(button(page, 'Test the connection')).toBeFocused();

    box.git('remote', 'set-url', 'origin', `${box.root}/gone`);
    await goTo(page, /^Share your work/);
    await button(page, 'Push').press('Enter');
    await expect(page.getByRole('dialog').getByRole('alert')).toHaveText(/^[A-Z][a-z]* [^]*What git said/);
    await expect(button(page, 'Push')).toBeFocused();
    await page.keyboard.press('Escape');

    await startMeeting(page, LOAN);
    await expect(page.getByRole('alert')).toBeHidden();
    await page.getByLabel('New rule').fill('Renewing is free.');
    box.write('specs/stories/loan.yaml', `<<<<<<< HEAD\n${box.read('specs/stories/loan.yaml')}`);
    await page.keyboard.press('Enter');
    await expect(toast(page)).toHaveText(/^A git merge is unfinished here\./);
    await expect(page.getByLabel('New rule')).toHaveValue('Renewing is free.');
    await button(page, 'Look at the map').click();
    await goTo(page, 'Rules');
    await expect(toast(page)).toBeHidden();
  });
});
