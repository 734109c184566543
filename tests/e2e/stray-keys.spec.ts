import { expect, test } from '../support/app';
import { proposal, QUESTIONS } from '../support/open-story';
import { button, card, decideByKey, goTo, startMeeting, toast } from '../support/slips';
import { item, readyStory } from '../support/workspace';

const LOAN = 'Renew a loan';
const RESERVED = 'May a reserved book';
const saved = async (box) => (await box.call('story.get', { story: 'loan' })).story;
const answers = async (box) =>
  (await saved(box)).questions.flatMap(({ resolution }) => resolution?.text ?? []);
const withQuestions = (box) =>
  box.addStory({ ...readyStory(), id: 'loan', questions: Object.values(QUESTIONS) });

function withProposals(box) {
  const ready = readyStory();
  const proposals = ['Films are lent for a day', 'Music is not lent', 'Maps stay here'].map((text) =>
    proposal({ text }),
  );
  return box.addStory({ ...ready, id: 'loan', claims: [...ready.claims, ...proposals] });
}
const states = async (box) => (await saved(box)).claims.slice(-3).map(({ state }) => state);

/** Presses each key once `between` has run, as of a moment after the last however slow the machine is. */
async function inQuickTurn(page, keys, between, seconds = 0.15) {
  const browser = await page.context().newCDPSession(page);
  const first = Date.now() / 1000;
  for (const [at, key] of [...keys].entries()) {
    const timestamp = first + at * seconds;
    await browser.send('Input.dispatchKeyEvent', { type: 'keyDown', key, text: key, timestamp });
    await browser.send('Input.dispatchKeyEvent', { type: 'keyUp', key, timestamp });
    await between?.();
  }
}

for (const way of ['mouse', 'keyboard'])
  test(`words go to the capture box once its kind is chosen by ${way}`, async ({ page, box, open }) => {
    await withProposals(box);
    await open();
    await startMeeting(page, LOAN);
    if (way === 'mouse') {
      await page.getByRole('radiogroup', { name: 'What it is' }).getByText('Question').click();
      await expect(page.getByLabel('New question')).toBeFocused();
    } else await page.getByRole('radio', { name: 'Rule' }).press('ArrowLeft');
    await page.keyboard.type('a rainy day?\n');
    await expect(toast(page)).toContainText('Added the question');
    expect((await saved(box)).questions).toMatchObject([{ text: 'a rainy day?' }]);
    expect(await states(box)).toEqual(['proposed', 'proposed', 'proposed']);
  });

test('a sentence that is typed with no field in focus decides nothing', async ({ page, box, open }) => {
  await withProposals(box);
  await open();
  await goTo(page, LOAN, 'Decide');
  await expect(card(page, 'Films are lent')).toBeFocused();
  await inQuickTurn(page, 'What if it rains?');
  await button(card(page, 'Films are lent'), 'Reject').click();
  await expect.poll(() => states(box)).toEqual(['rejected', 'proposed', 'proposed']);
  expect((await box.call('story.list', {})).stories).toHaveLength(1);
});

test('a sentence that starts with a shortcut is taken back, and no decision before it', async ({
  page,
  box,
  open,
}) => {
  await withProposals(box);
  await open();
  await goTo(page, LOAN, 'Decide');
  await expect(card(page, 'Films are lent')).toBeFocused();
  await decideByKey(page, 'a');
  await expect(card(page, 'Music is not lent')).toBeFocused();
  await inQuickTurn(page, 'really not');
  await expect(toast(page)).toContainText('Undid the rejection of “Music is not lent”');
  expect(await states(box)).toEqual(['accepted', 'proposed', 'proposed']);
});

for (const [way, resume] of Object.entries({
  'its button': (page) => button(card(page, RESERVED), 'In my words').click(),
  E: (page) => card(page, RESERVED).press('e'),
  'typing on': (page) => card(page, RESERVED).focus(),
}))
  for (const tab of ['Decide', 'Example map'])
    test(`a half-typed answer is taken up by ${way} on ${tab}`, async ({ page, box, open }) => {
      await withQuestions(box);
      await open();
      await goTo(page, LOAN, tab);
      await button(card(page, RESERVED), 'In my words').click();
      await page.keyboard.type('Only');
      await page.reload();
      await resume(page);
      await page.keyboard.type(' 2 times\n');
      await expect.poll(() => answers(box)).toEqual(['Only 2 times']);
      await expect(toast(page)).toContainText('Answered: “May a reserved book be renewed?”');
    });

test('a half-typed answer is not named at the approval once an option is chosen', async ({
  page,
  box,
  open,
}) => {
  await box.addStory({ ...readyStory(), id: 'loan', questions: [QUESTIONS.reserved] });
  await open();
  await goTo(page, LOAN, 'Example map');
  await button(card(page, RESERVED), 'In my words').click();
  await page.keyboard.type('Only ');
  await card(page, RESERVED).getByRole('button', { name: 'It may' }).click();
  await goTo(page, LOAN, 'Approve');
  await expect(page.getByRole('main')).toContainText('What you approve');
  await expect(page.getByRole('main')).not.toContainText('not saved');
});

test('a figure that is typed slowly answers nothing', async ({ page, box, open }) => {
  await withQuestions(box);
  await open();
  await goTo(page, LOAN, 'Decide');
  await expect(card(page, RESERVED)).toBeFocused();
  await inQuickTurn(page, '12 pounds', () => page.waitForTimeout(100), 0.45);
  await expect(toast(page)).toContainText(`Undid the decision on “${RESERVED}`);
  expect(await answers(box)).toEqual([]);
});

for (const tab of ['Decide', 'Example map'])
  test(`a capital letter starts a sentence, and is no shortcut, on ${tab}`, async ({ page, box, open }) => {
    await withQuestions(box);
    await open();
    await goTo(page, LOAN, tab);
    for (const sentence of ['Every no-show pays', 'No']) {
      await card(page, RESERVED).click({ position: { x: 4, y: 4 } });
      await inQuickTurn(page, sentence);
      await expect(card(page, RESERVED)).toBeFocused();
    }
    await card(page, RESERVED).getByRole('button', { name: 'It may' }).click();
    await expect.poll(() => answers(box)).toEqual(['It may']);
    expect((await box.call('story.list', {})).stories).toHaveLength(1);
  });

for (const sentence of ['each van is checked', 'cleaning is £30', 'pay £50'])
  test(`“${sentence}” and Enter save nothing in a meeting`, async ({ page, box, open }) => {
    await withQuestions(box);
    await open();
    await startMeeting(page, LOAN);
    const before = await saved(box);
    await card(page, RESERVED).focus();
    await inQuickTurn(page, sentence, () => page.waitForTimeout(20));
    await page.keyboard.press('Enter');
    await expect(toast(page)).toContainText('taken for a sentence');
    await expect(page.getByRole('dialog')).toBeHidden();
    await expect(page.getByText('Unsaved typing')).toBeHidden();
    await expect(page.getByLabel('New rule')).toBeEmpty();
    expect(await saved(box)).toEqual(before);
  });

test('a slowly typed sentence that starts with a shortcut is taken back', async ({ page, box, open }) => {
  await withProposals(box);
  await open();
  await goTo(page, LOAN, 'Example map');
  await card(page, 'Films are lent').focus();
  await inQuickTurn(page, 'really', () => page.waitForTimeout(100), 0.45);
  await expect(toast(page)).toContainText('Undid the rejection of “Films are lent');
  expect(await states(box)).toEqual(['proposed', 'proposed', 'proposed']);
});

test('a stray sentence leaves the decider as it was', async ({ page, box, open }) => {
  await withQuestions(box);
  await open();
  await startMeeting(page, LOAN);
  await page.getByRole('radio', { name: 'Tom', exact: true }).check();
  await card(page, RESERVED).focus();
  await inQuickTurn(page, 'do we agree');
  await card(page, RESERVED).getByRole('button', { name: 'It may' }).click();
  await expect
    .poll(async () => (await saved(box)).questions.flatMap((one) => one.resolution?.by ?? []))
    .toEqual(['Tom']);
});

test('a proposal that is reworded says that it was accepted, and in what words', async ({
  page,
  box,
  open,
}) => {
  await withProposals(box);
  await open();
  await goTo(page, LOAN, 'Example map');
  await card(page, 'Maps stay here').press('e');
  await page.keyboard.type(' for good\n');
  await expect(toast(page)).toContainText('Accepted it as “Maps stay here for good”');
});

test('a double tap answers one question', async ({ page, box, open }) => {
  await withQuestions(box);
  await open();
  await goTo(page, LOAN, 'Decide');
  await expect(card(page, RESERVED)).toBeFocused();
  await inQuickTurn(page, '11', () => expect(card(page, 'May children')).toBeFocused());
  await button(page, 'Undo last edit').click();
  await expect(toast(page)).toContainText(`Undid the decision on “${RESERVED}`);
  expect(await answers(box)).toEqual([]);
});

test('a double tap on S leaves the draft alone', async ({ page, box, open }) => {
  const text = 'A loan lasts 3 weeks.';
  const claims = [item({ text, basis: [{ on: 'draft', text }] })];
  await box.addStory({ id: 'loan', title: LOAN, draft: text, claims });
  await open();
  await goTo(page, LOAN, 'Example map');
  await card(page, text).focus();
  const draft = page.getByRole('textbox', { name: 'Draft' });
  await inQuickTurn(page, 'ss', () => expect(draft).toBeFocused());
  await page.keyboard.type('X');
  await expect(draft).toHaveText(`X${text}`);
});
