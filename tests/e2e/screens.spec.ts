import { expect, expectAccessible, test } from '../support/app';
import { SCREENS } from './screens';

test.use({ contents: 'example' });

/** What makes the page scroll sideways. A table or a code block may scroll by itself. */
const tooWide = (page) =>
  page.evaluate(() =>
    [
      document.documentElement,
      ...document.querySelectorAll(
        'main, .screen, .screen-body, .story-content, .story-panel, [role=tabpanel], ' +
          '.dialog, .dialog-body, .walk-body, .meeting-main, .meeting-notes',
      ),
    ]
      .filter((element) => element.scrollWidth > element.clientWidth + 1)
      .map((element) => element.className || element.tagName),
  );

for (const [name, viewport, colorScheme] of [
  ['in the smallest window, light', { width: 1024, height: 640 }, 'light'],
  ['in the smallest window, dark', { width: 1024, height: 640 }, 'dark'],
  ['at 200% zoom, light', { width: 512, height: 320 }, 'light'],
  ['at 200% zoom, dark', { width: 512, height: 320 }, 'dark'],
]) {
  test.describe(name, () => {
    test.use({ viewport, colorScheme, contents: 'none' });

    test('every screen fits, and axe finds nothing serious', async ({ page, open }) => {
      test.slow();
      await open();
      for (const [screen, go, words] of SCREENS) {
        await test.step(screen, async () => {
          await go(page);
          await expect(page.locator('main, .dialog').last()).toContainText(words, { ignoreCase: true });
          expect.soft(await tooWide(page), `too wide on ${screen}`).toEqual([]);
          await expectAccessible(page);
        });
      }
    });
  });
}

test('the palette finds stories and commands, and the shortcuts are listed', async ({ page, open }) => {
  await open();
  await expect(page.getByText('5 stories')).toBeVisible();
  await page.keyboard.press('Control+k');
  await expect(page.getByRole('option', { name: 'New story' })).toBeVisible();
  await expect(page.getByRole('option', { name: 'Close this workspace' })).toBeHidden();
  await page.keyboard.type('maintenance');
  await expect(page.getByRole('option')).toHaveText(['Pause an endpoint']);
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('textbox', { name: 'Title' })).toHaveValue('Pause an endpoint');
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Accept');
  await expectAccessible(page);
});

test('a story is renamed, searched for, archived and restored', async ({ page, box, open }) => {
  await open();
  const rows = page.getByRole('list', { name: 'Stories' }).getByRole('listitem');
  await expect(rows.filter({ hasText: 'Pause an endpoint' })).toContainText('After Retry a failed');
  await page.getByRole('navigation').getByText('Pause an endpoint').click();
  await page.getByRole('textbox', { name: 'Title' }).fill('Hold deliveries');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'All stories' }).click();
  await page.getByRole('searchbox').fill('hold deliveries');
  await expect(rows).toHaveCount(1);

  await page.getByRole('checkbox', { name: 'Select all' }).check();
  await page.getByRole('button', { name: 'Archive' }).click();
  await expect(page.getByText('No story matches')).toBeVisible();
  await page.getByLabel('Show').selectOption('Archived (1)');
  await page.getByRole('checkbox', { name: 'Select all' }).check();
  await page.getByRole('button', { name: 'Restore' }).click();
  await expect
    .poll(async () => (await box.call('story.get', { story: 'pause' })).story)
    .toMatchObject({
      title: 'Hold deliveries',
      archived: false,
    });
});

test('a half-merged story is named while the others open, and comes back once mended', async ({
  page,
  box,
  open,
}) => {
  const file = 'specs/stories/pause.yaml';
  const whole = box.read(file);
  box.write(file, whole.replace('title:', '<<<<<<< HEAD\ntitle:'));
  await open();
  await expect(page.getByRole('alert')).toContainText(`${file}:3`);
  await expect(page.getByText('4 stories')).toBeVisible();
  box.write(file, whole);
  await expect(page.getByText('5 stories')).toBeVisible();
  await expect(page.getByRole('alert')).toBeHidden();
});
