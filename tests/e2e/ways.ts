import { expect, expectAccessible, test } from '../support/app';
import { choose } from '../support/slips';

/** Reaches a control with the Tab key, and presses Enter. */
async function byKeyboard(control) {
  await expect(control).toBeEnabled();
  await control.focus();
  await control.page().keyboard.press('Shift+Tab');
  await control.page().keyboard.press('Tab');
  await expect(control).toBeFocused();
  await control.page().keyboard.press('Enter');
}

/** Presses the down arrow until a menu's item or a radio button has the focus. */
async function arrowTo(control) {
  await expect(async () => {
    if (await control.evaluate((one) => one === document.activeElement)) return;
    await control.page().keyboard.press('ArrowDown');
    await expect(control).toBeFocused({ timeout: 50 });
  }).toPass({ intervals: [0], timeout: 30_000 });
}

const itemOf = (menu, name) => menu.page().getByRole('menuitem', { name });

/** `press` is for a button, `pick` for an item of a menu, and `tick` for a radio button. */
export const WAYS = [
  {
    way: 'by mouse, in the smallest window, light',
    press: (control) => control.click(),
    pick: (menu, name) => choose(menu.page(), menu, name),
    tick: (radio) => radio.check(),
    window: { viewport: { width: 1024, height: 640 }, colorScheme: 'light' },
  },
  {
    way: 'by keyboard, at 200% zoom, dark',
    press: byKeyboard,
    async pick(menu, name) {
      await byKeyboard(menu);
      await arrowTo(itemOf(menu, name));
      await menu.page().keyboard.press('Enter');
    },
    async tick(radio) {
      const group = radio.page().getByRole('radiogroup').filter({ has: radio });
      await group.getByRole('radio', { checked: true }).focus();
      await arrowTo(radio);
    },
    window: { viewport: { width: 512, height: 320 }, colorScheme: 'dark' },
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
