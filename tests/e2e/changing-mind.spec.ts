import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, expectAccessible, test } from '../support/app';
import { modelServer } from '../support/model-server';
import { PRODUCT } from '../support/sandbox';
import { item, readyStory } from '../support/workspace';
import { MESSY_STORIES } from './messy-stories';

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const card = (page, name) => page.getByRole('article', { name });
const openTab = (page, name) => page.getByRole('tab', { name }).click();

/** Acts on the first of some cards until none is left. */
async function each(cards, act) {
  while ((await cards.count()) > 0) {
    const id = await cards.first().getAttribute('data-item');
    const one = cards.and(cards.page().locator(`[data-item="${id}"]`));
    await act(one);
    await expect(one).toHaveCount(0);
  }
}

async function answer(page, words, text) {
  const question = card(page, new RegExp(`^Question: .*${words}`));
  await button(question, 'In my words').click();
  await question.getByRole('textbox').fill(text);
  await button(question, 'Answer').click();
  await expect(question).toHaveCount(0);
}

async function fillIn(page, missing, text) {
  const story = card(page, /^Story$/);
  const field = story.getByRole('textbox', { name: missing });
  await field.fill(text);
  await field.press('Enter');
  await expect(field).toHaveCount(0);
}

async function play(page, story, byModel) {
  await button(page, 'Write a story').click();
  const draft = page.getByRole('textbox', { name: 'Draft' });
  await draft.fill(story.draft);
  await button(page, 'Run the round table').click();
  await expect(button(page, 'Reply to the Technician')).toBeVisible();
  await openTab(page, 'Example map');
  await expect(page.getByRole('region', { name: /^(Claims and|Decision tables)/ }).first()).toBeVisible();

  for (const [words, text] of Object.entries(story.answers)) {
    const field = !byModel && story.fields?.[words];
    await (field ? fillIn(page, ...field) : answer(page, words, text));
  }
  await each(card(page, /^Question: /), async (question) => {
    await button(question, 'More').click();
    await page.getByRole('menuitem', { name: 'Reject the question' }).click();
  });
  if (story.draft.includes('|')) {
    await button(page, 'Write the columns’ examples').click();
    await expect(card(page, /^Scenario/)).toHaveCount(3);
  }
  const accept = /^Accept( with its claim)?$/;
  await each(card(page, story.accept).filter({ has: button(page, accept) }), (one) =>
    button(one, accept).click(),
  );
  if (story.claim) {
    await button(page.getByRole('group', { name: story.claim }), 'Claim').click();
    await expect(card(page, `Claim: ${story.claim}`)).toBeVisible();
  }

  if (story.redraft) {
    await openTab(page, 'Draft');
    await draft.fill(story.draft.replace(...story.redraft));
    await button(page, 'Review').click();
    await expectAccessible(page);
  } else {
    await button(page.getByRole('listitem').filter({ hasText: story.reanswer[0] }), 'Reopen').click();
    await answer(page, ...story.reanswer);
  }
  await each(card(page, /^Stale /), async (stale) => {
    const isUnwanted = story.withdraw?.test(await stale.innerText());
    const canUpdate = (await button(stale, 'Update').count()) > 0;
    await button(stale, canUpdate && !isUnwanted ? 'Update' : 'Withdraw').click();
  });

  await openTab(page, 'Approve');
  await button(page, 'Approve…').click();
  await button(page.getByRole('dialog'), 'Approve').click();
  await button(page, 'Export').click();
  await expect(page.getByText(/scenarios? locked/)).toBeVisible();
}

for (const reviewer of ['the built-in rules', 'a model']) {
  for (const story of MESSY_STORIES) {
    test(`with ${reviewer}: ${story.name}`, async ({ page, open, box }) => {
      const server = await modelServer(({ seat }) => ({ json: story.model[seat] }));
      try {
        await open({ env: reviewer === 'a model' ? server.env : {} });
        await play(page, story, reviewer === 'a model');
      } finally {
        await server.close();
      }
      const feature = box.read(`features/${readdirSync(path.join(box.root, 'features'))[0]}`);
      // Kept for reading, as its owner would.
      writeFileSync(test.info().outputPath('locked.feature'), feature);
      for (const pattern of story.has) expect(feature).toMatch(pattern);
      expect(feature).not.toMatch(story.lacks);
      expect(await box.json(['verify'])).toMatchObject({ ok: true });
    });
  }
}

test('every screen gives one count, and the approval names what it leaves out', async ({
  page,
  open,
  box,
}) => {
  const fields = readyStory();
  const decided = { kind: 'answered', text: 'Yes', by: 'owner', at: '2026-01-05T09:00:00.000Z' };
  await box.addStory({
    ...fields,
    draft: `${fields.draft}\n\nThe desk is tired of phone calls.`,
    claims: [...fields.claims, item({ state: 'proposed', text: 'Renewing is free' })],
    questions: [
      item({ text: 'And e-books?' }),
      item({ text: 'And films?' }),
      item({ text: 'May children renew?', resolution: decided }),
    ],
  });
  await open();
  await page.getByRole('button', { name: /^Renew a loan 2 to settle/ }).click();
  await expect(page.getByText('2 to settle')).toHaveCount(2);
  await openTab(page, 'Approve');
  await expect(page.getByText('2 to settle')).toHaveCount(2);
  await button(page, 'Defer and approve…').click();
  for (const words of ['2 to settle', 'tired of phone calls', 'Renewing is free', 'May children renew? Yes'])
    await expect(page.getByRole('dialog')).toContainText(words);
});

test('repeated steps become a Background, and a story takes the folder of a feature like it', async ({
  page,
  open,
  box,
}) => {
  const fields = readyStory();
  await box.addStory({
    ...fields,
    id: 'old',
    title: 'Return a loan',
    folder: 'desk/loans',
    tags: ['lending'],
  });
  await box.call('lock.approve', { story: 'old' });
  await box.call('lock.export', {});
  const scenarios = fields.scenarios.map((one) => ({
    ...one,
    id: `${one.id}x`,
    gherkin: one.gherkin.replace('Given', 'Given a member\n  And'),
  }));
  await box.addStory({ ...fields, id: 'renew', scenarios });
  await open();
  await page
    .getByRole('list', { name: 'Stories' })
    .getByRole('button', { name: /^Renew a loan/ })
    .click();
  await button(page, 'Make it a Background').click();
  await button(card(page, /^Background of the story/), 'Edit').click();
  await page.getByRole('dialog').getByRole('textbox').fill('Background:\n  Given a member with a card');
  await button(page.getByRole('dialog'), 'Save').click();
  await button(page, 'Story actions').click();
  await page.getByRole('menuitem', { name: /^Kind, folder/ }).click();
  for (const name of ['desk/loans', 'lending', 'Save']) await button(page.getByRole('dialog'), name).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await box.call('lock.approve', { story: 'renew' });
  await box.call('lock.export', {});
  expect(box.read('features/desk/loans/renew-a-loan.feature')).toMatch(
    /^@lending[^]*Background:\s+Given a member with a card[^]*renewal\s+Given a loan/,
  );
});

test('the gate script of 0.1.0 is named before a story is edited', async ({ page, open, box }) => {
  await box.addStory(readyStory());
  box.write('specs/gate.cjs', readFileSync(path.join(PRODUCT, 'tests/fixtures/release-0.1.0/gate.cjs')));
  await open();
  await page
    .getByRole('list', { name: 'Stories' })
    .getByRole('button', { name: /^Renew a loan/ })
    .click();
  await expect(page.getByText('Update the hooks before you edit')).toBeVisible();
  expect((await box.amigos(['status'])).stderr).toContain('amigos install-hooks');
  box.git('init', '-q');
  await box.amigos(['install-hooks']);
  expect((await box.amigos(['status'])).stderr).toBe('');
});
