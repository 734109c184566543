import { expect, expectAccessible, test } from '../support/app';
import { CLAIMS, notice, refund, refundStory, restate, RULES, tier } from '../support/rules';

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const question = (page, words) => page.getByRole('article', { name: new RegExp(`^Question: .*${words}`) });

async function openStory({ page, box, open }, rules, tab = 'Example map') {
  const { title } = await box.addStory(refundStory());
  await restate(box, ...rules);
  await open();
  await page.getByText(title).first().click();
  await page.getByRole('tab', { name: tab }).click();
  const view = () => box.call('story.get', { story: 'refund' });
  return { view, claims: async () => (await view()).story.claims.map(({ text }) => text) };
}

test('a gap and a conflict between claims are settled on the map', async ({ page, box, open }) => {
  const { view, claims } = await openStory({ page, box, open }, Object.values(RULES));
  const table = page.getByRole('article', { name: 'Table: Refund' });
  await expect(table.getByRole('row', { name: CLAIMS.gold })).toContainText(
    'When the tier is gold, the refund is 100%.',
  );
  await expectAccessible(page);
  await button(table, 'Accept').click();

  const conflict = question(page, 'Which applies when the notice is under 48 hours and the tier is gold');
  await expect(conflict).toContainText(CLAIMS.late);
  await conflict.getByRole('button', { name: CLAIMS.gold }).click();
  await expect(conflict).toHaveCount(0);
  await button(page, 'Undo').last().click();
  await expect.poll(claims).toEqual(Object.values(CLAIMS));
  await conflict.getByRole('button', { name: CLAIMS.gold }).click();
  await expect.poll(async () => (await claims())[1]).toContain('except when the tier is gold');

  await button(question(page, 'exactly 48 hours and the tier is basic'), 'It depends').click();
  await page.getByRole('textbox', { name: 'Condition' }).fill('Room is resold');
  await page.getByLabel('Outcome for Yes').fill('100%');
  await expectAccessible(page);
  await button(page, 'Split the column').click();
  await button(question(page, 'the room is not resold'), '0%').click();
  await expect.poll(async () => (await view()).status).toBe('ready');
  expect((await claims()).at(-1)).toBe(
    'When the notice is exactly 48 hours, the tier is basic and the room is not resold, the refund is 0%.',
  );
});

test('many gaps are one card with one answer', async ({ page, box, open }) => {
  const { view, claims } = await openStory({ page, box, open }, [
    refund('early', '100%', tier('gold', ['gold', 'silver', 'bronze', 'basic']), notice('over 48 hours')),
    refund('late', '50%', tier('silver'), notice('over 7 days')),
    refund('gold', '50%', tier('bronze'), notice('1 day to 3 days')),
  ]);
  const card = question(page, 'cases that “Refund” leaves open');
  await card.getByRole('textbox', { name: 'Refund' }).fill('0%');
  await button(card, 'Decide').click();
  await expect.poll(async () => (await view()).blockers).toEqual([]);
  expect((await claims()).slice(3)).toEqual(['In any other case, the refund is 0%.']);
});

test('with no model, the owner makes a table of claims', async ({ page, box, open }) => {
  const { claims } = await openStory({ page, box, open }, [], 'Tables');
  await button(page, 'Table from claims').click();
  await page.getByLabel('What is decided?').fill('Refund');
  await page.getByLabel('Condition', { exact: true }).fill('Notice');
  await page.getByLabel('Kind', { exact: true }).selectOption('duration');
  const group = (text) => page.getByRole('group', { name: text });
  for (const [text, when, outcome] of [
    [CLAIMS.early, 'over 48 hours', '100%'],
    [CLAIMS.late, 'late', '0%'],
  ]) {
    await group(text).getByRole('checkbox').check();
    await group(text).getByLabel('Notice').fill(when);
    await group(text).getByLabel('Then: Refund').fill(outcome);
  }
  await button(page, 'Find the gaps').click();
  await expect(page.getByRole('dialog')).toContainText('Notice: “late”');
  await expectAccessible(page);
  await group(CLAIMS.late).getByLabel('Notice').fill('under 24 hours');
  await button(page, 'Find the gaps').click();
  await expect(page.getByRole('heading', { name: /when the notice is 24 hours to 48 hours/ })).toBeVisible();
  await expect(page.getByRole('row', { name: CLAIMS.late })).toContainText(
    'When the notice is under 24 hours, the refund is 0%.',
  );
  await page.getByPlaceholder('Something else…').fill('50%');
  await button(page, 'Decide').click();
  await expect.poll(claims).toContain('When the notice is 24 hours to 48 hours, the refund is 50%.');
});

/** The owner has accepted the table, and decided its gap. */
async function decided(fixtures) {
  const { view } = await openStory(fixtures, [RULES.early, RULES.late]);
  await button(fixtures.page.getByRole('article', { name: 'Table: Refund' }), 'Accept').click();
  const gap = question(fixtures.page, 'exactly 48 hours');
  await gap.getByRole('textbox', { name: 'Refund' }).fill('50%');
  await button(gap, 'Decide').click();
  await expect(gap).toHaveCount(0);
  return (await view()).story;
}
const HALF = 'Notice: 48 hours → Refund: 50%';

test('a stale table shows the column that Update would take out', async ({ page, box, open }) => {
  const { claims } = await decided({ page, box, open });
  const edits = [{ type: 'reword', item: claims.at(-1).id, text: 'Right on the limit, half comes back.' }];
  await box.call('story.edit', { story: 'refund', edits });
  const card = page.getByRole('article', { name: 'Stale decision table: Refund' });
  await expect(card.locator('del', { hasText: HALF })).toBeVisible();
  await expectAccessible(page);
  await card.screenshot({ path: test.info().outputPath('stale.png') });
});

test('a table that is corrected throughout shows which of the owner’s columns would go', async ({
  page,
  box,
  open,
}) => {
  const { tables } = await decided({ page, box, open });
  const conditions = [{ name: 'Warning', type: 'duration' }];
  const rules = [
    { when: ['over 72 hours'], then: ['100%'] },
    { when: ['at most 72 hours'], then: ['0%'] },
  ];
  const tester = {
    says: 'Done.',
    tables: [{ revises: tables[0].id, name: 'Refund', conditions, outcomes: ['Refund'], rules }],
  };
  await box.call('personas.answer', {
    story: 'refund',
    reviewer: 'chat',
    text: JSON.stringify({ story: 'refund', tester }),
  });
  const card = page.getByRole('article', { name: 'Corrected table: Refund' });
  await expect(card.locator('del')).toHaveText(HALF);
  await expectAccessible(page);
  await card.screenshot({ path: test.info().outputPath('corrected.png') });
});
