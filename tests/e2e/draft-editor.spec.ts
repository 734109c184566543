import { expect, expectAccessible, test } from '../support/app';
import { item } from '../support/workspace';

const DRAFT = `# Renewing

As a library member, I want to renew a loan online, so that I avoid a late fee.

## Rules

- A loan can be renewed **twice**.
- A renewal lasts 21 days.

The desk staff asked for this in \`spring\`. Fees are 2*3*4 cents.

| Member | Overdue | Renewal |
|-|-|--|
| child | no | allowed |
| an adult with a card from another town | yes | refused |
`;
const onDraft = (text) => [{ on: 'draft', text }];
const TWICE = 'A loan can be renewed twice.';
const FIELDS = {
  draft: DRAFT,
  claims: [item({ id: 'twice', text: TWICE, basis: onDraft(TWICE) })],
  scenarios: [
    item({
      claim: 'twice',
      basis: [{ on: 'claim', id: 'twice', text: TWICE }],
      gherkin:
        'Scenario: A third renewal\n  Given two renewals\n  When the member renews\n  Then it is refused',
    }),
  ],
  questions: [
    item({
      text: 'Is it 14 or 21 days?',
      says: 'A renewal lasts 21 days.',
      contradicts: [{ file: 'policy.md', line: 3, quote: 'Renewals last 14 days.' }],
    }),
  ],
};

async function openDraft({ page, box, open }, fields = FIELDS) {
  await box.addStory({ id: 'loan', title: 'Renew a loan', ...fields });
  await open();
  await page.getByRole('main').getByText('Renew a loan', { exact: true }).click();
  await page.getByRole('tab', { name: 'Draft' }).click();
  const draft = page.getByRole('textbox', { name: 'Draft' });
  await expect(draft).toBeVisible();
  return {
    draft,
    cards: page.getByRole('region', { name: 'What came of this passage' }),
    saved: async () => (await box.call('story.get', { story: 'loan' })).story.draft,
  };
}

const styleOf = (locator, property) =>
  locator.evaluate((element, name) => getComputedStyle(element)[name], property);

test('Markdown is shown, a table lines up, and the text stays as it was written', async ({
  page,
  box,
  open,
}) => {
  const written = DRAFT.replaceAll('\n', '\r\n');
  const { draft, saved } = await openDraft({ page, box, open }, { ...FIELDS, draft: written });
  await expect(draft.locator('.draft-heading')).toHaveText(['Renewing', 'Rules']);
  await expect(draft.locator('.draft-strong')).toHaveText('twice');
  await expect(draft).toContainText('in spring. Fees are 2*3*4 cents.');
  const edges = () =>
    draft
      .locator('.draft-row:not(.divider)')
      .evaluateAll((rows) =>
        rows.map((row) =>
          [...row.querySelectorAll('.draft-cell')].map((cell) => cell.getBoundingClientRect().left),
        ),
      );
  const expectLinedUp = async () => {
    const [headings, ...rows] = await edges();
    expect(new Set(headings).size).toBe(3);
    expect(rows).toEqual([headings, headings]);
  };
  await expect(draft.locator('.draft-tag')).toHaveCount(6);
  await expectLinedUp();

  await draft.locator('.draft-heading').last().click();
  await expect(draft.locator('.draft-heading').last()).toHaveText('## Rules');
  await page.keyboard.press('Control+End');
  await page.keyboard.type('| a school class | no | ask |\n');
  await expect.poll(saved).toBe(`${written}| a school class | no | ask |\r\n`);
  expect(new Set((await edges()).map(String)).size).toBe(1);
  await page.keyboard.press('Control+z');
  await expect.poll(saved).not.toContain('ask |\r\n');
  for (let step = 0; step < 30; step++) await page.keyboard.press('Control+z');
  await expect.poll(saved).toBe(written);
});

test('a click on a sentence shows its cards, and a card leads back to its sentence', async ({
  page,
  box,
  open,
}) => {
  const { draft, cards } = await openDraft({ page, box, open });
  const [used, contradicted, unused] = ['used.tone-blue', 'contradicted', 'unused'].map((kind) =>
    draft.locator(`.draft-passage.${kind}`).first(),
  );
  await expect(contradicted).toHaveText('A renewal lasts 21 days.');
  const lines = await Promise.all(
    [used, contradicted, unused].map((one) => styleOf(one, 'textDecorationStyle')),
  );
  expect(lines).toEqual(['solid', 'wavy', 'dashed']);
  expect(
    await draft.locator('.draft-tag').evaluateAll((tags) => tags.map(({ dataset }) => dataset.label)),
  ).toEqual(['Value clause', 'Claim', 'Contradicted', 'Unused', 'Unused', 'Unused']);

  await contradicted.click();
  await expect(cards).toContainText('“Renewals last 14 days.” policy.md:3');
  await used.click();
  await expect(cards.getByRole('button')).toHaveText([`Claim ${TWICE}`, 'Scenario A third renewal']);
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
  await cards.getByRole('button', { name: 'A third renewal' }).click();
  const scenario = page.getByRole('article', { name: 'Scenario: A third renewal' });
  await expect(scenario).toBeFocused();
  await scenario.getByRole('button', { name: 'Show its sentence' }).click();
  await expect(draft.locator('.chosen').first()).toContainText('A loan can be renewed');

  await unused.click();
  await cards.getByRole('button', { name: 'Background note' }).click();
  await expect(draft.locator('.draft-tag[data-label=Note]')).toHaveCount(1);
  await expect(page.getByRole('button', { name: '2 unused' })).toBeVisible();
});

test('passages and cards are reached by keyboard, and a changed sentence is marked', async ({
  page,
  box,
  open,
}) => {
  const { draft, cards } = await openDraft({ page, box, open });
  await page.getByRole('button', { name: '1 contradicted' }).press('Enter');
  await expect(draft).toBeFocused();
  await expect(page.getByText('Passage: Contradicted.')).toBeAttached();
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('ArrowRight');
  await expect(cards).toContainText(TWICE);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('article', { name: `Claim: ${TWICE}` })).toBeFocused();
  await page.keyboard.press('s');
  await expect(draft).toBeFocused();
  await page.keyboard.press('End');
  await page.keyboard.press('Backspace');
  await page.keyboard.type(' a year.');
  await expect(draft.locator('.draft-tag[data-label=Changed]')).toHaveCount(1);
  await page.keyboard.press('ArrowLeft');
  await expect(cards.getByRole('button').first()).toHaveText(`Stale claim ${TWICE}`);
});

test('a text file that is dropped or pasted is attached, and pasted words are typed', async ({
  page,
  box,
  open,
}) => {
  const { draft, saved } = await openDraft({ page, box, open }, { draft: 'Mine' });
  await draft.click();
  await page.keyboard.press('Control+a');
  const bring = (how, name) =>
    draft.evaluate(
      (target, { how, name }) => {
        const data = new DataTransfer();
        if (name) data.items.add(new File([`Words of ${name}`], name));
        else data.setData('text/plain', '  <b>Pasted</b>\n\twords ');
        const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        target.dispatchEvent(how === 'drop' ? new DragEvent(how, init) : new ClipboardEvent(how, init));
      },
      { how, name },
    );
  const sources = page.getByRole('region', { name: 'Sources' }).getByRole('listitem');
  await bring('drop', 'one.txt');
  await expect(sources).toHaveCount(1);
  await bring('paste', 'two.txt');
  await expect(sources).toHaveCount(2);
  await expect(draft).toHaveText('Mine');
  await bring('paste');
  await expect.poll(saved).toBe('  <b>Pasted</b>\n\twords ');
});

test('a change from elsewhere comes in, and Ctrl Z takes back only what was typed here', async ({
  page,
  box,
  open,
}) => {
  const { draft, saved } = await openDraft({ page, box, open }, { draft: 'One' });
  await draft.press('Control+End');
  await page.keyboard.insertText(' two');
  await expect.poll(saved).toBe('One two');
  await box.call('story.edit', {
    story: 'loan',
    edits: [{ type: 'draft', text: 'Zero. One two', base: 'One two' }],
  });
  await expect(draft).toHaveText('Zero. One two');
  await page.keyboard.press('Control+z');
  await expect.poll(saved).toBe('Zero. One');
});

test('only what is on screen of a very long draft is drawn, and all of it is saved', async ({
  page,
  box,
  open,
}) => {
  const long = Array.from(
    { length: 4000 },
    (_, at) => `- Rule ${at} says that a **loan** lasts ${at} days.\n`,
  ).join('');
  const { draft, saved } = await openDraft({ page, box, open }, { draft: long });
  await draft.press('Control+End');
  await page.keyboard.type('The end');
  await expect.poll(async () => (await saved()) === `${long}The end`, { timeout: 30_000 }).toBe(true);
  expect(await draft.locator('.cm-line').count()).toBeLessThan(300);
});
