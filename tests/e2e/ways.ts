import { expect, expectAccessible, test } from '../support/app';

/** Reaches a control with the Tab key, and presses Enter. */
async function byKeyboard(control) {
  await expect(control).toBeEnabled();
  await control.focus();
  await control.page().keyboard.press('Shift+Tab');
  await control.page().keyboard.press('Tab');
  await expect(control).toBeFocused();
  await control.page().keyboard.press('Enter');
}

export const WAYS = [
  {
    way: 'by mouse, in the smallest window, light',
    press: (control) => control.click(),
    viewport: { width: 1024, height: 640 },
    colorScheme: 'light',
  },
  {
    way: 'by keyboard, at 200% zoom, dark',
    press: byKeyboard,
    viewport: { width: 512, height: 320 },
    colorScheme: 'dark',
  },
];

/** Nothing scrolls sideways, and axe finds nothing serious. It leaves a picture among the test's results. */
export async function look(page, name) {
  const tooWide = await page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll('main, .screen-body, .dialog, .dialog-body')]
      .filter((element) => element.scrollWidth > element.clientWidth + 1)
      .map((element) => element.className || element.tagName),
  );
  expect(tooWide, `too wide at ${name}`).toEqual([]);
  await expectAccessible(page);
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
}
