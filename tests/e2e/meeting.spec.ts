import { expect, expectAccessible, test } from '../support/app';
import { addOpenStory, proposal, QUESTIONS } from '../support/open-story';
import { decideByKey } from '../support/slips';
import { readyStory } from '../support/workspace';
import { button, confirm, heading } from './lock-steps';

const step = (page) => page.locator('.walk-step');
const progress = (page) => page.getByRole('status').filter({ hasText: / of \d|The approval|Looking back/ });
const next = (page, words) => expect(step(page)).toContainText(words);

async function openStory({ page, open }, title) {
  await open();
  await page.getByRole('main').getByText(title, { exact: true }).click();
  await page.getByRole('tab', { name: 'Decide' }).click();
}

async function openLoan({ page, box, open }, fields) {
  await box.addStory({ id: 'loan', ...readyStory(), questions: Object.values(QUESTIONS), ...fields });
  await openStory({ page, open }, 'Renew a loan');
}

async function exportedFile(page, box, story) {
  await expect(heading(page, /scenarios locked/)).toBeVisible();
  return box.read((await box.call('lock.review', { story })).file);
}

async function look(page, name) {
  await expectAccessible(page);
  const tooWide = await page.evaluate(() =>
    [...document.querySelectorAll('html, main, .walk-body, .meeting-main, .meeting-notes')]
      .filter((element) => element.scrollWidth > element.clientWidth + 1)
      .map((element) => element.className || element.tagName),
  );
  expect.soft(tooWide, `too wide: ${name}`).toEqual([]);
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
}

test('by mouse, an owner goes through one of everything, and exports what they decided', async ({
  page,
  box,
  open,
}) => {
  test.slow();
  await page.setViewportSize({ width: 1024, height: 640 });
  await addOpenStory(box);
  await open();
  await page.getByRole('main').getByText('Member perks', { exact: true }).click();
  await button(page, '9 to settle').click();
  await expect(progress(page)).toHaveText('1 of 13 9 to settle, 4 more to look at');
  await expect(page.locator('mark')).toHaveText('Points expire after 12 months.');
  await next(page, 'Points last for two years.');
  await page.getByRole('button', { name: 'Points last 24 months' }).dblclick();

  await page.getByRole('radio', { name: /^Narrow this story/ }).check();
  await expect(progress(page)).toContainText('2 of 13 8 to settle');
  await look(page, 'across');
  await button(page, 'Settle').click();
  await next(page, 'A stale item');
  await look(page, 'stale');
  await button(page, 'Update').click();

  await expect(page.getByRole('table', { name: 'Lounge' })).toBeVisible();
  await look(page, 'conflict');
  await page.getByRole('button', { name: /^paid/ }).click();
  await page.getByRole('button', { name: 'It may' }).click();
  await next(page, 'A gap in a table');
  await button(page, 'Back').click();
  await next(page, 'Answered by owner');
  await look(page, 'back');
  await button(page, 'Reopen').click();
  await page.getByRole('button', { name: 'A reserved book stays due' }).click();
  await button(page, 'refused').click();
  await next(page, 'Is a receipt sent?');
  await button(page, 'Skip').click();

  await page.getByRole('radio', { name: /Only a parent may/ }).check();
  await look(page, 'brief');
  await button(page, 'Answer').click();
  await page.getByLabel('Why it matters', { exact: true }).fill('I stay a member');
  await button(page, 'Save why it matters').click();
  await next(page, 'A free sauna');
  await look(page, 'claim');
  await button(page, 'Accept with 1 example').click();
  // The examples that were written for the columns just decided.
  await next(page, 'Scenario: Refund 100 %');
  const { story } = await box.call('story.get', { story: 'perks' });
  for (const { id } of story.scenarios.filter(({ state }) => state === 'proposed'))
    await button(page.locator(`[data-item="${id}"]`), 'Accept').click();
  await next(page, 'How are points rounded?');
  await look(page, 'defaults');
  await button(page, 'Accept the default').click();
  await next(page, 'Decisions with no example');
  await button(page, 'Undo').click();
  await button(page, 'Decide myself').click();
  await page.getByRole('button', { name: 'To the nearest' }).click();
  await next(page, 'Decisions with no example');
  await look(page, 'examples');
  await button(page, 'Skip').click();
  await next(page, 'An unused passage');
  await look(page, 'unused');
  await button(page, 'Skip to the approval').click();

  await expect(heading(page, '1 to settle')).toBeVisible();
  await page.getByRole('button', { name: 'Go through them again' }).click();
  await page.getByRole('button', { name: 'None is sent' }).click();
  await expect(progress(page)).toContainText('Nothing blocks this story');
  await button(page, 'Skip to the approval').click();
  await button(page, 'Approve…').click();
  await confirm(page, 'Approve');
  await button(page, 'Export').click();
  const file = await exportedFile(page, box, 'perks');
  for (const words of [
    'Points last 24 months',
    'Towels cost 3 euros.',
    'A reserved book stays due',
    'Only a parent may',
    'I stay a member',
    'Scenario: A free sauna',
    'To the nearest',
    'None is sent',
    'Then the entry is "refused"',
  ])
    expect(file).toContain(words);
  expect(file).not.toMatch(/It may|Towels cost 2|rounded down/);
});

/** Tabs on to a button, and presses it. */
async function reach(page, name) {
  const target = button(page, name);
  await expect(target).toBeEnabled();
  for (let tabs = 0; tabs < 40 && !(await target.evaluate((one) => one === document.activeElement)); tabs++)
    await page.keyboard.press('Tab');
  await expect(target).toBeFocused();
  await page.keyboard.press('Enter');
}

test('by keyboard, with an undo and a teammate’s answer on the way', async ({ page, box, open }) => {
  const { keyboard } = page;
  const late = proposal({ text: 'An overdue loan cannot be renewed.' });
  const ready = readyStory();
  await openLoan({ page, box, open }, { ...ready, claims: [...ready.claims, late] });
  await expect(page.getByRole('article', { name: /reserved book/ })).toBeFocused();
  await decideByKey(page, '2');
  await next(page, 'May children renew?');
  await keyboard.press('Control+z');
  await next(page, 'May a reserved book be renewed?');
  await keyboard.press('e');
  await keyboard.type('Just once, for 7 days\n');
  await next(page, 'May children renew?');

  const edits = [{ type: 'resolve', item: 'children', kind: 'answered', text: 'From age 12' }];
  await box.call('story.edit', { story: 'loan', edits, as: 'Ravi' });
  await next(page, 'Answered by Ravi');
  await decideByKey(page, '2');
  await keyboard.press('j');
  await next(page, 'Is a receipt sent?');
  await keyboard.press('j');
  await next(page, 'An overdue loan');
  await keyboard.press('k');
  await page.reload();
  await next(page, 'Is a receipt sent?');
  await decideByKey(page, '1');
  await next(page, 'An overdue loan');
  await decideByKey(page, 'r');
  await next(page, 'Decisions with no example');
  await keyboard.press('j');

  await reach(page, 'Approve…');
  await reach(page, 'Approve');
  await reach(page, 'Export');
  const file = await exportedFile(page, box, 'loan');
  for (const words of ['Just once, for 7 days', 'From age 12', 'A receipt goes by email'])
    expect(file).toContain(words);
  expect(file).not.toMatch(/It may|overdue|Only a parent/);
});

async function startMeeting(page) {
  await button(page, 'Start a meeting').click();
  await page.getByLabel('Who is present?').fill('Olive, Tom, Ana');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('navigation')).toBeHidden();
}

test('the dialog says who decides once the decider has left', async ({ page, box, open }) => {
  await openLoan({ page, box, open });
  await startMeeting(page);
  await button(page, 'Change who is present').click();
  const notice = page.getByRole('dialog').getByRole('status');
  await page.getByLabel('Who is present?').fill('Tom, Ana, Olive');
  await expect(notice).toBeEmpty();
  await page.getByLabel('Who is present?').fill('Tom, Ana');
  await expect(notice).toHaveText('The next decisions will be recorded under Tom.');
  await look(page, 'hand-over');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('radio', { name: 'Tom' })).toBeChecked();
});

test('a meeting records who decided, survives a reload, and has true minutes', async ({
  page,
  box,
  open,
  context,
}) => {
  const { keyboard } = page;
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.setViewportSize({ width: 1920, height: 1080 });
  await openLoan({ page, box, open });
  await startMeeting(page);
  const soFar = page.getByRole('region', { name: 'So far' });
  await decideByKey(page, '2');
  await expect(soFar).toContainText('Decided by Olive');
  await keyboard.press('Control+z');
  await expect(soFar).not.toContainText('Olive');
  await next(page, 'May a reserved book be renewed?');
  await keyboard.press('d');
  await decideByKey(page, '1');
  await next(page, 'May children renew?');

  await keyboard.press('c');
  await keyboard.type('Renewing is free.\n');
  await expect(soFar).toContainText('Renewing is free.');
  await page.getByRole('radio', { name: 'Example' }).check();
  await page.getByLabel('New example').fill('The one with no fee');
  await button(page, 'Add').click();
  await expect(soFar).toContainText('The one with no fee');
  await page.getByRole('radio', { name: 'Question' }).check();
  await page.getByLabel('New question').fill('Do e-books count?');
  await page.reload();
  await expect(page.getByRole('radio', { name: 'Tom' })).toBeChecked();
  await expect(page.getByRole('timer')).toHaveText(/2\d:\d\d left/);
  await button(page, 'Add').click();
  await expect(progress(page)).toContainText('4 to settle');
  await look(page, 'meeting');

  await keyboard.press('Escape');
  await keyboard.press('p');
  await look(page, 'parking');
  await button(page, 'Raise brief').click();
  await next(page, 'Do e-books count?');
  await page.getByRole('radio', { name: 'Everyone' }).check();
  await button(step(page), 'More').click();
  await page.screenshot({ path: test.info().outputPath('menu.png') });
  await page.getByRole('menuitem', { name: 'Out of scope…' }).click();
  await page.getByLabel('Why is it out of scope?').fill('Another system lends them');
  await keyboard.press('Enter');
  await next(page, 'Is a receipt sent?');

  // The meeting goes on over the map, under the name that is shown there.
  await button(page, 'Look at the map').click();
  await page.getByRole('region', { name: 'Meeting' }).getByRole('radio', { name: 'Ana' }).check();
  await page.getByRole('button', { name: 'None is sent' }).click();
  await look(page, 'map');
  await button(page, 'Back to the meeting').click();
  await button(page, 'Edit the scenario').click();
  await page.getByRole('dialog').getByRole('textbox').click();
  await keyboard.press('Control+a');
  await keyboard.insertText(
    'Scenario: The one with no fee\n  Given a loan\n  When the member renews the loan\n  Then the fee is 0 euros',
  );
  await keyboard.press('Control+Enter');
  await expect(progress(page)).toContainText('1 to settle');
  await button(page, 'Skip to the approval').click();
  await button(page, 'Defer and approve…').click();
  await confirm(page, 'Approve', { 'Why can this wait?': 'No child has a card yet' });
  await button(page, 'Export').click();
  const file = await exportedFile(page, box, 'loan');
  expect(file).toMatch(/Rule: Renewing is free\.[^]*Scenario: The one with no fee/);
  expect(file).toContain('A reserved book stays due');
  const handOff = (await box.call('briefs.handOff', { story: 'loan' })).page;
  for (const signed of ['stays due (Tom,', 'lends them (Olive, Tom and Ana,', 'None is sent (Ana,'])
    expect(handOff).toContain(signed);

  await button(page, 'End the meeting').click();
  await button(page, 'Copy the minutes').click();
  await look(page, 'minutes');
  const minutes = await page.evaluate(() => navigator.clipboard.readText());
  expect(minutes.slice(minutes.indexOf('Present'))).toBe(`Present: Olive, Tom and Ana.

Approved by owner. Nothing to settle.

## Decided

- May a reserved book be renewed? → A reserved book stays due (Tom)
- Do e-books count? → Out of scope: Another system lends them (Olive, Tom and Ana)
- Is a receipt sent? → None is sent (Ana)

## Added

- Claim: Renewing is free. (Tom)
- Scenario: The one with no fee (Ana)

## Parked as briefs

- May children renew? For a developer (Tom)

## Put off by the approval

- May children renew? → No child has a card yet
`);

  await button(page, 'Close the minutes').click();
  await page.getByRole('tab', { name: 'Example map' }).click();
  await page
    .getByRole('listitem')
    .filter({ hasText: 'Is a receipt sent?' })
    .getByRole('button', { name: 'Reopen' })
    .click();
  await page.getByRole('button', { name: 'A receipt goes by email' }).click();
  await expect(page.getByText('Answered by owner')).toBeVisible();
});

test.describe('in the dark', () => {
  test.use({ contents: 'example', colorScheme: 'dark', viewport: { width: 1024, height: 640 } });

  test('it follows a round, fits at 200% zoom, and says when time is up', async ({ page, open }) => {
    await page.clock.install();
    await open();
    await page.getByRole('navigation').getByText('Credit a late').click();
    await button(page, 'One decision at a time').click();
    await page.setViewportSize({ width: 512, height: 320 });
    for (const words of ['A contradiction', 'A gap in a table', 'A claim and its examples']) {
      await next(page, words);
      await look(page, `zoomed ${words}`);
      await button(page, 'Skip').click();
    }
    await startMeeting(page);
    await next(page, 'A contradiction');
    await page.clock.fastForward('26:00');
    await expect(page.getByRole('timer')).toHaveText(/1:\d\d over/);
    await expect(page.getByText('Time is up')).toBeVisible();
    await look(page, 'zoomed meeting');
    await page.setViewportSize({ width: 1024, height: 640 });
    await look(page, 'small meeting');
  });
});
