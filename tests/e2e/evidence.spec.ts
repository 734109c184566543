import { readFileSync } from 'node:fs';
import { lendCucumber } from '../evidence/trial';
import { expect, expectAccessible, test } from '../support/app';
import { typeAndComeBack } from '../support/slips';

test.use({ contents: 'example' });

const RUN = { timeout: 90_000 };

async function openEvidence(page, title = 'Disable an endpoint that keeps failing') {
  await page.getByText(title).first().click();
  await page.getByRole('tab', { name: 'Evidence' }).click();
}

const claimRow = (page, words) => page.getByRole('region', { name: words }).getByRole('button').first();

test('a newcomer allows the runner, finds the weak step, and sees the evidence go stale', async ({
  page,
  box,
  open,
}) => {
  test.slow();
  lendCucumber(box.root);
  await open();
  await openEvidence(page);
  await expect(claimRow(page, 'starts the count again')).toContainText('Passing: Not measured');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Run the scenarios' }).click();
  await expect(page.getByRole('dialog')).toContainText('npm test -- --format message:{report}');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Allow and run' }).click();
  await expect(claimRow(page, 'starts the count again')).toContainText('Red before: Detects', RUN);
  const weak = page.getByRole('article', { name: 'The notice names the endpoint' });
  await expect(weak).toContainText('Still passes with “deliveries” changed to “deliveriex”');
  await expect(page.getByRole('region', { name: 'Planted bugs' })).toContainText(
    'Noticed by “A successful delivery starts the count again”',
  );
  await page.getByText(/^Run by owner/).click();
  await expectAccessible(page);

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save as Markdown' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toContain('✗ 1 unchecked | not measured |');

  box.write('src/endpoint.js', box.read('src/endpoint.js').replace('= 5', '= 6'));
  await page.evaluate('window.dispatchEvent(new Event("focus"))');
  await expect(claimRow(page, 'starts the count again')).toContainText('Passing: Stale');

  // Allowed once, it is not asked about again.
  await page.getByLabel('Change expected values').uncheck();
  await page.getByLabel('Try 1 planted bug').uncheck();
  await page.getByRole('button', { name: 'Run the scenarios' }).click();
  const failing = page.getByRole('article', { name: 'The fifth failure disables the endpoint' });
  await failing.getByRole('button', { name: 'Conclude' }).click(RUN);
  await page.getByLabel('The scenario is wrong').check();
  await typeAndComeBack(page, { Why: 'The limit is six now' }, () =>
    failing.getByRole('button', { name: 'Conclude' }).click(),
  );
  const text = page.getByLabel('What it should say');
  await text.fill((await text.inputValue()).replace('| 5 ', '| 6 '));
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Open an amendment' }).click();
  await expect(page.getByRole('tab', { name: 'Approve' })).toHaveAttribute('aria-selected', 'true');
  expect((await box.call('story.get', { story: 'disable' })).status).toBe('amending');
});

test('a report from CI is imported, and a broken runner says why', async ({ page, box, open }) => {
  test.slow();
  lendCucumber(box.root);
  const { stdout } = await box.amigos(['prove', '--json'], {
    env: { AMIGOS_CONFIG_DIR: `${box.config}/ci` },
  });
  await open();
  await openEvidence(page);
  const importReport = async (text) => {
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Import a CI report' }).click();
    await (
      await chooser
    ).setFiles({ name: 'ci.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  };
  await importReport('[{"uri": "a.feature", "elem');
  await expect(page.getByRole('alert').filter({ hasText: 'ci.json:1' })).toContainText('cut off');
  await importReport(stdout);
  await expect(claimRow(page, 'starts the count again')).toContainText('Passing: Passes');

  const review = async () => {
    await claimRow(page, 'starts the count again').click();
    await page.getByRole('button', { name: 'Record a review' }).click();
  };
  await review();
  await typeAndComeBack(page, { 'Remarks (optional)': 'It counts' }, review);
  await page.getByRole('button', { name: 'Record', exact: true }).click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('owner approved');
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  const runner = () => page.getByRole('button', { name: 'Runner' }).click();
  await runner();
  await typeAndComeBack(page, { Command: 'node missing-runner.js {report}' }, runner);
  await page.getByLabel('Set-up command').fill('');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await page.getByRole('button', { name: 'Run the scenarios' }).click();
  const trouble = page.getByRole('alert').filter({ hasText: 'The runner wrote no report' });
  await expect(trouble).toContainText('Cannot find module', RUN);
});

test('a story that is not exported has nothing to measure', async ({ page, open }) => {
  await open();
  await openEvidence(page, 'Pause an endpoint');
  await expect(page.getByRole('heading', { name: 'Nothing to measure yet' })).toBeVisible();
  await expectAccessible(page);
});

test('a scenario that is always green is marked as a guard, and unmarked', async ({ page, box, open }) => {
  test.slow();
  lendCucumber(box.root);
  box.git('init');
  box.git('add', '--all', '--', '.', ':!node_modules');
  box.git('commit', '--message', 'Disable endpoints');
  await box.amigos(['prove', 'disable', '--base', 'HEAD']);
  await open();
  await openEvidence(page);
  const scenario = page.getByRole('article', { name: 'The notice names the endpoint' });
  const mark = () =>
    scenario.getByRole('button', { name: 'Mark it as guarding unchanged behaviour' }).click();
  await page.getByLabel('Compare with an old build').fill('HEAD');
  await mark();
  await typeAndComeBack(page, { 'What must stay as it is': 'Integrators rely on this notice' }, mark);
  await expect(page.getByLabel('Compare with an old build')).toHaveValue('HEAD');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Mark it', exact: true }).click();
  await expect(claimRow(page, 'is told which')).toContainText('Red before: Guards');
  await expect(scenario).toContainText(/Marked by owner on .*, unsigned/);
  await scenario.getByRole('button', { name: 'Remove the mark' }).click();
  await expect(claimRow(page, 'is told which')).toContainText('Red before: Always green');
});
