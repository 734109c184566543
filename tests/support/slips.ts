import { expect } from './app';
import { tableOf } from './tables';
import { item, readyStory } from './workspace';

const BY_TESTER = { kind: 'proposed', persona: 'tester', reviewer: 'built-in' };
const proposal = (fields) => item({ state: 'proposed', origin: BY_TESTER, ...fields });

export const button = (within, name) => within.getByRole('button', { name, exact: true });
export const card = (page, name) => page.getByRole('article', { name });
export const toast = (page) => page.locator('.toast');

/** A story in which another of everything waits behind the first. */
export function busyStory() {
  const options = [{ text: 'Yes' }, { text: 'No' }];
  const overlapping = [
    ['1-20', 'low'],
    ['10-40', 'middle'],
    ['30-60', 'high'],
    ['50-99', 'top'],
  ];
  return {
    ...readyStory(),
    id: 'loan',
    questions: ['Online?', 'By phone?', 'By post?'].map((text) => proposal({ text, options })),
    invariants: ['No loan is lost', 'No fee is charged twice', 'No book is lent twice'].map((text) =>
      item({ text }),
    ),
    outOfScope: ['Magazines', 'Films', 'Music'].map((text) => proposal({ text })),
    tables: [
      tableOf({ Member: 'boolean', Child: 'boolean', Local: 'boolean' }, [['Yes', 'Yes', 'Yes', 'free']], {
        id: 'gaps',
        name: 'Fee',
      }),
      tableOf({ Days: 'integer: 1 to 99' }, overlapping, {
        id: 'clashes',
        name: 'Fine',
        outcomes: [{ name: 'Fine' }],
      }),
    ],
  };
}

export async function goTo(page, name, tab) {
  await page.getByRole('navigation').getByRole('button', { name }).first().click();
  if (tab) await page.getByRole('tab', { name: tab }).click();
}

export async function choose(page, menu, name) {
  await menu.click();
  await page.getByRole('menuitem', { name }).click();
}

export async function startMeeting(page, title) {
  await goTo(page, title, 'Decide');
  await button(page, 'Start a meeting').click();
  await page.getByLabel('Who is present?').fill('Olive, Tom');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('timer')).toBeVisible();
}

/** The second half comes after `between`, as it does when the page is quicker than the hand. */
export const SLIPS = {
  async 'a double click'(page, control, between) {
    await control.click();
    await between();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  },
  async 'a held key'(page, control, between, key = 'Enter') {
    await expect(control).toBeEnabled();
    await control.focus();
    await page.keyboard.down(key);
    await between();
    await page.keyboard.down(key);
    await page.keyboard.up(key);
  },
};

/** Types in the open dialog, leaves by Escape and a reload, and finds the words there once `reopen` has run. */
export async function typeAndComeBack(page, fields, reopen) {
  const field = (label) => page.getByRole('dialog').getByLabel(label, { exact: true });
  for (const [label, words] of Object.entries(fields)) await field(label).fill(words);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.reload();
  await reopen();
  for (const [label, words] of Object.entries(fields)) await expect(field(label)).toHaveValue(words);
}

/** Presses a key that decides, and pauses as a reader does. A letter that came at once would be taken for typing. */
export async function decideByKey(page, key) {
  await page.keyboard.press(key);
  await page.waitForTimeout(620);
}
