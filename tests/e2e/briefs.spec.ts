import { expect, expectAccessible, test } from '../support/app';
import { modelServer } from '../support/model-server';

test.use({ contents: 'example' });

const WAITING = 'How long do we wait between two attempts?';

async function openBriefsTab(page) {
  await page.getByRole('navigation').getByRole('button', { name: 'Retry a failed webhook delivery' }).click();
  await page.getByRole('tab', { name: 'Briefs' }).click();
}

test('a question becomes a brief, and its answer comes back into the story', async ({ page, open, box }) => {
  await open();
  await openBriefsTab(page);
  await expect(page.getByText('No briefs yet')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: `Ask by brief: ${WAITING}` }).click();
  const dialog = page.getByRole('dialog', { name: 'Ask by brief' });
  await expect(dialog.getByRole('term')).toHaveCount(8);
  await expect(dialog).toContainText('The question stays open');
  await expect(dialog.getByLabel('Work is blocked')).toBeHidden();
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Raise brief' }).click();
  await expect(page.getByRole('article', { name: `Brief: ${WAITING}` })).toContainText('For a developer');

  await page.getByRole('button', { name: 'Inbox' }).click();
  await page.getByRole('radio', { name: /five times longer/ }).check();
  await page.getByLabel('Why', { exact: true }).fill('Outages last an hour');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Answer', exact: true }).click();
  await expect(page.getByRole('list', { name: 'Answers' })).toContainText('Outages last an hour');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'See it in the story' }).click();
  await expect(
    page.getByRole('article', { name: /^Scenario: One minute, then five times longer/ }),
  ).toBeVisible();
  const { story } = await box.call('story.get', { story: 'retry' });
  expect(story.questions[0].resolution).toMatchObject({ by: 'owner', why: 'Outages last an hour' });
});

test('a tick made in an editor is noticed, keeps an answer in progress, and can be disagreed with', async ({
  page,
  open,
  box,
}) => {
  const context = '<img src=x onerror=alert(1)> **not bold**';
  const { file } = await box.call('briefs.raise', { story: 'retry', about: 'waiting', context });
  await open();
  await page.getByRole('button', { name: 'Inbox' }).click();
  await expect(page.getByText(context)).toBeVisible();
  await page.getByRole('radio', { name: /five times longer/ }).check();
  await page.getByLabel('Why', { exact: true }).fill('Half typed');

  box.write(file, box.read(file).replace('[ ] **1.**', '[X] **1.**'));
  await expect(page.getByText(`owner answered: ${WAITING}`)).toBeVisible();
  await expect(page.getByRole('list', { name: 'Answers' })).toContainText('ticked in the file');
  await expect(page.getByLabel('Why', { exact: true })).toHaveValue('Half typed');

  await page.getByRole('button', { name: 'Answer', exact: true }).click();
  await expect(page.getByText('These answers disagree')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('radio', { name: /five times longer/ }).check();
  await page.getByRole('button', { name: 'Settle it' }).click();
  await expect(page.getByRole('button', { name: 'Change the answer' })).toBeVisible();
  const { story } = await box.call('story.get', { story: 'retry' });
  expect(story.questions[0].resolution.text).toBe('One minute, then five times longer each time');
});

test('an authority settles a drafted question, and the owner overrules it in the log', async ({
  page,
  open,
  box,
}) => {
  const quote = 'We wait one minute between two attempts.';
  box.write('docs/delivery.md', `# Delivery\n\n${quote}\n`);
  const model = await modelServer();
  model.script(
    { json: { recommendation: 'Option 2, since outages are long.' } },
    { json: { findings: [{ passage: 1, quote, option: 1 }] } },
  );
  try {
    await open({ env: model.env });
    await page.getByRole('button', { name: 'Settings' }).click();
    await page.getByRole('tab', { name: 'Sources' }).click();
    await page.getByLabel('File, folder or pattern').fill('docs');
    await page.getByRole('button', { name: 'Add', exact: true }).click();
    await expect(page.getByRole('list', { name: 'Authorities' })).toContainText('1 file');
    await expectAccessible(page);

    await openBriefsTab(page);
    await page.getByRole('tab', { name: 'Example map' }).click();
    await page
      .getByRole('article', { name: `Question: ${WAITING}` })
      .getByRole('button', { name: 'Ask by brief' })
      .click();
    await page.getByRole('button', { name: /^Draft with/ }).click();
    await expect(page.getByRole('region', { name: 'Preview' })).toContainText('since outages are long');
    await page.getByRole('button', { name: 'Raise brief' }).click();
    await expect(page.getByRole('list', { name: 'Answers' })).toContainText('docs/delivery.md:3');
    await expectAccessible(page);

    await page.getByRole('button', { name: 'Inbox' }).click();
    await page.getByRole('tab', { name: 'Settled by sources' }).click();
    await page.getByRole('button', { name: 'Overrule' }).click();
    await page.getByRole('radio', { name: /five times longer/ }).check();
    await page.getByRole('button', { name: 'Answer', exact: true }).click();
    await expect(page.getByRole('list', { name: 'Answers' })).toContainText('replaced');
  } finally {
    await model.close();
  }
});

test('a brief proposes a new scenario, and one answer adds it', async ({ page, open, box }) => {
  await open();
  await openBriefsTab(page);
  await page.getByRole('button', { name: 'New brief' }).click();
  const dialog = page.getByRole('dialog', { name: 'Ask by brief' });
  await dialog.getByLabel('Propose a new scenario').check();
  const gherkin =
    'Scenario: The endpoint is gone\n  When the endpoint answers 410\n  Then no retry is planned';
  await dialog.getByLabel('New scenario, added by option 1').fill(gherkin);
  await expect(dialog.getByLabel('Preview')).toContainText('The story gains the scenario below.');
  await expectAccessible(page);

  await dialog.getByRole('button', { name: 'Raise brief' }).click();

  await page.getByRole('button', { name: 'Inbox' }).click();
  await page.getByRole('radio', { name: /Add the scenario as proposed/ }).check();
  await page.getByRole('button', { name: 'Answer', exact: true }).click();
  await expect(page.getByRole('list', { name: 'Answers' })).toContainText('Add the scenario');
  const { story } = await box.call('story.get', { story: 'retry' });
  expect(story.scenarios.at(-1)).toMatchObject({ state: 'accepted', gherkin });
});
