import { expect, test } from '../support/app';
import { QUESTIONS } from '../support/open-story';
import { button, card } from '../support/slips';
import { readyStory } from '../support/workspace';
import { look, WAYS } from './ways';

// What the specs of the draft, the map and the meeting do in one way only, or in a mix of both.
for (const { way, press, pick, tick, window } of WAYS) {
  test.describe(way, () => {
    test.use({ ...window, permissions: ['clipboard-read', 'clipboard-write'] });

    test('a story is tidied, and then taken to a meeting', async ({ page, box, open }) => {
      const { keyboard } = page;
      const ready = readyStory();
      const draft = `${ready.draft}\n\nThe library opened in 1998.`;
      await box.addStory({ ...ready, id: 'loan', draft, questions: Object.values(QUESTIONS) });
      await open();
      await press(page.getByRole('button', { name: /^May a reserved book/ }));
      const [reserved, dialog] = [card(page, 'May a reserved book'), page.getByRole('dialog')];

      await test.step('a question’s options', async () => {
        await pick(button(reserved, 'More'), 'Edit the options…');
        await press(button(dialog, 'Add an option'));
        await keyboard.type('For a week');
        await press(button(dialog, 'Move option 3 up'));
        await press(button(dialog, 'Remove option 1'));
        await look(page, 'options');
        await press(button(dialog, 'Save'));
        await expect(reserved.locator('.card-option')).toHaveText(['1For a week', '2It may']);
      });

      await test.step('a comment', async () => {
        await pick(button(reserved, 'More'), 'Comment…');
        await expect(reserved.getByRole('textbox', { name: 'Comment' })).toBeFocused();
        await keyboard.type('Ask the desk');
        await press(button(reserved, 'Add the comment'));
        await press(button(reserved, 'Delete the comment by owner'));
        await expect(reserved).not.toContainText('Ask the desk');
      });

      await test.step('an unused passage', async () => {
        await page.getByRole('tab', { name: 'Draft' }).press('Enter');
        await press(button(page, '1 unused'));
        const cards = page.getByRole('region', { name: 'What came of this passage' });
        await press(button(cards, 'Background note'));
        await expect(page.locator('.draft-tag[data-label=Note]')).toHaveCount(1);
      });

      await press(button(page, '3 to settle'));
      await press(button(page, 'Start a meeting'));
      await page.getByLabel('Who is present?').fill('Olive, Tom');
      await press(button(dialog, 'Start'));
      await expect(reserved).toBeFocused();
      await tick(page.getByRole('radio', { name: 'Tom' }));
      await press(reserved.getByRole('button', { name: 'For a week' }));
      await expect(card(page, 'May children renew?')).toBeFocused();
      await press(button(page, 'Park it'));
      await press(button(dialog, 'Raise brief'));
      await expect(card(page, 'Is a receipt sent?')).toBeFocused();
      for (const [kind, words] of [
        ['Rule', 'Renewing is free.'],
        ['Example', 'The one with no fee'],
        ['Question', 'Do e-books count?'],
      ]) {
        await tick(page.getByRole('radio', { name: kind }));
        await page.getByLabel(`New ${kind.toLowerCase()}`).fill(words);
        await press(button(page, 'Add'));
        await expect(page.getByRole('region', { name: 'So far' })).toContainText(words);
      }
      await press(button(page, 'End the meeting'));
      await press(button(page, 'Copy the minutes'));
      await expect(button(page, 'Copied')).toBeVisible();
      const minutes = await page.evaluate(() => navigator.clipboard.readText());
      for (const line of [
        'May a reserved book be renewed? → For a week (Tom)',
        'Claim: Renewing is free. (Tom)',
        'Scenario: The one with no fee (Tom)',
        'Do e-books count?',
        'May children renew? For a developer (Tom)',
      ])
        expect(minutes).toContain(line);
      await press(button(page, 'Close the minutes'));
      await expect(page.getByRole('tab', { name: 'Decide', selected: true })).toBeVisible();
    });
  });
}
