import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, expectAccessible, test } from '../support/app';
import { PRODUCT } from '../support/sandbox';

export const DRAFT = `As a library member, I want to renew a loan online, so that I avoid a late fee.

- A loan can be renewed at most 2 times.
- The member is told quickly.

Given a loan that is due tomorrow, when the member renews it, then the due date moves by 14 days.

| Overdue | Reserved | Renewal |
| ------- | -------- | ------- |
| no      | no       | allowed |
| any     | yes      | refused |

Paying a fee is out of scope.

After 2 times: the attempt is refused, or a librarian must decide?`;

const THIRD_RENEWAL = `Scenario: A third renewal
  Given a loan that was renewed 2 times
  When the member renews it
  Then the member sees "Renewal limit reached"`;

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const card = (page, name) => page.getByRole('article', { name });
const openTab = (page, name) => page.getByRole('tab', { name }).click();

async function approve(page) {
  await expect(button(page, 'Write the missing examples')).toBeVisible();
  await openTab(page, 'Approve');
  await button(page, 'Approve…').click();
  await button(page.getByRole('dialog'), 'Approve').click();
}

/** The four steps of the example's tour. `press` works a control, and `look` is called at each stop. */
export async function takeTour(page, press = (control) => control.click(), look = async (_stop) => {}) {
  const tour = page.getByRole('region', { name: 'The first five minutes' });
  const onward = async (words, label = 'Show me') => {
    await expect(tour).toContainText(words);
    await press(button(tour, label));
  };
  await expect(tour).toContainText('a model, prepared beforehand');
  await expect(tour.getByRole('img', { name: 'To do:' })).toHaveCount(4);
  await look('start');

  await onward('Code found the case between them');
  await expect(page.getByRole('main')).toContainText('exactly 60 minutes');
  await look('gap');
  await press(button(card(page, /^Question: .*exactly 60 minutes/), '0%'));

  await onward('2 of 4');
  const terms = card(page, /^Question: How long/);
  await expect(terms).toContainText(/service-terms\.md[^]*a model, prepared beforehand/);
  await look('contradiction');
  await press(terms.getByRole('button', { name: /^A credit must be claimed within 30 days/ }));

  await onward('3 of 4');
  await press(button(page.getByRole('listitem').filter({ hasText: 'How many credits' }), 'Reopen'));
  await onward('Now choose the other answer');
  await press(card(page, /^Question: How many credits/).getByRole('button', { name: /at most 5 credits/ }));
  await onward('is stale');
  await look('stale');
  await press(button(card(page, /^Stale claim/), 'Update'));
  await press(button(card(page, /^Stale scenario/), 'Update'));
  await expect(card(page, /^Scenario: One claim too many/)).toContainText('has had 5 credits');

  await onward('4 of 4', 'Make the edit for me');
  await expect(page.getByText('The feature file is no longer what was approved')).toBeVisible();
  await expect(tour).toContainText('Caught');
  await look('caught');
  await press(button(page, 'Restore the approved text…'));
  await press(button(page.getByRole('dialog'), 'Restore'));
  await onward('That is the tour', 'All stories');
  await expect(tour.getByRole('img', { name: 'Done:' })).toHaveCount(4);
  await look('end');
}

/** A newcomer's first run: from the welcome screen through the tour to a locked story, and back. */
export async function visitExample(page) {
  await button(page, 'Open the example').click();
  await expect(page.getByRole('list', { name: 'Stories' }).getByRole('listitem')).toHaveCount(5);
  await takeTour(page);

  await page.getByRole('button', { name: /^How long do we wait/ }).click();
  await expect(page.getByRole('columnheader', { name: 'Not specified' })).toHaveCount(1);
  await expect(card(page, 'Table: Retry policy')).toContainText(/transient.*not idempotent/);
  await page.getByRole('button', { name: /^One minute each time/ }).click();
  await button(page, 'Decide').click();
  await button(page, 'marked as dead').click();
  await approve(page);
  await button(page, 'Export').click();
  await expect(page.getByText('4 scenarios locked')).toBeVisible();
  await page.getByRole('button', { name: /^Workspace / }).click();
  await page.getByRole('menuitem', { name: 'Close this workspace' }).click();
}

function runCucumber(box) {
  const cucumber = path.join(PRODUCT, 'node_modules/@cucumber/cucumber');
  box.write(
    'steps.mjs',
    `import { defineStep } from '${pathToFileURL(path.join(cucumber, 'lib/wrapper.mjs'))}';\ndefineStep(/.*/, () => {});`,
  );
  const args = [path.join(cucumber, 'bin/cucumber.js'), '--import', 'steps.mjs', '--format', 'summary'];
  return spawnSync(process.execPath, args, {
    cwd: box.root,
    env: { ...box.env(), FORCE_COLOR: '0' },
    encoding: 'utf8',
  });
}

/** From an empty workspace to a locked feature file and its drift. `round` runs the round table. */
export async function walk(page, box, { reviewer = 'built-in rules', round } = {}) {
  const panel = page.getByRole('complementary', { name: 'Round table' });
  const saved = async () => {
    const [{ id }] = (await box.json(['status'])).stories;
    return box.json(['status', id]);
  };

  await test.step('draft', async () => {
    await button(page, 'Write a story').click();
    await page.getByRole('textbox', { name: 'Draft' }).fill(DRAFT);
    await expect(page.getByRole('textbox', { name: 'Title' })).toHaveValue('Renew a loan online');
    expect(box.read((await saved()).file)).toContain(DRAFT.replace(/^(?=.)/gm, '  '));
  });

  await test.step('round table', async () => {
    await button(panel, 'Run the round table').click();
    await round?.(panel);
    await expect(button(panel, 'Reply to the Technician')).toBeVisible();
    await expect(panel.getByRole('heading', { level: 3 })).toHaveText([
      'Business Analyst',
      'Tester',
      'Technician',
    ]);
    await expect(panel.getByRole('group', { name: 'Conversation' })).toContainText(reviewer);

    await button(panel, 'Reply to the Technician').click();
    await panel.getByRole('textbox').fill('Loans are kept in our own database.');
    await panel.getByRole('button', { name: /^Send/ }).click();
    await expect(panel.getByRole('heading', { name: 'Technician' })).toHaveCount(2);
  });

  await test.step('example map', async () => {
    await openTab(page, 'Example map');
    await expect(card(page, /^Story$/)).toContainText('I avoid a late fee');
    await expect(card(page, 'Claim: A loan can be renewed')).toContainText('Stated in the draft');
    await expect(card(page, /^Scenario: .*14 days/)).toContainText('Stated in the draft');
    await expect(card(page, 'Out-of-scope decision: Paying a fee')).toBeVisible();
    const speed = card(page, /^Question: .*quickly/);
    await expect(speed).toContainText(`Business Analyst · ${reviewer}`);
    await expectAccessible(page);
    await speed.getByRole('button', { name: /^Within 1 second/ }).click();
    await expect(page.getByRole('region', { name: 'Settled questions' })).toContainText('Answered by owner');
  });

  await test.step('decision table', async () => {
    await openTab(page, 'Tables');
    await expect(page.getByRole('columnheader', { name: 'Not specified' })).toHaveCount(1);
    await page.getByRole('columnheader', { name: 'Not specified' }).click();
    await button(page, 'refused').click();
    await expect(page.getByText('100% decided')).toBeVisible();
  });

  await test.step('clarification brief', async () => {
    await openTab(page, 'Example map');
    await button(card(page, /^Question: .*2 times/), 'Ask by brief').click();
    const dialog = page.getByRole('dialog', { name: 'Ask by brief' });
    await expect(dialog.getByRole('term')).toHaveCount(8);
    await button(dialog, 'Raise brief').click();
    await expect(dialog).toBeHidden();
    await openTab(page, 'Approve');
    await expect(page.getByRole('tabpanel')).toContainText('2 times');
    await expect(button(page, 'Approve…')).toBeHidden();

    await page.getByRole('navigation').getByRole('button', { name: 'Inbox' }).click();
    await page.getByRole('radio', { name: /refused/ }).check();
    await page.getByLabel('Why', { exact: true }).fill('The catalogue cannot hold a third date');
    await button(page, 'Answer').click();
    await button(page, 'See it in the story').click();
  });

  await test.step('proposals', async () => {
    await button(card(page, /^Scenario: Refused/), 'Accept').click();
    await button(card(page, /^Scenario: .*attempt is refused/), 'Edit').click();
    await page.getByRole('textbox', { name: 'Scenario' }).fill(THIRD_RENEWAL);
    await page.getByLabel('It shows the claim').selectOption({ index: 1 });
    await button(page, 'Save and accept').click();
    await expect(card(page, 'Scenario: A third renewal')).toContainText('By owner');
  });

  await test.step('approve and export', async () => {
    await approve(page);
    await expect(page.getByRole('region', { name: 'Export preview' })).toContainText(
      'Scenario: A third renewal',
    );
    await expectAccessible(page);
    await button(page, 'Export').click();
    await expect(page.getByText('3 scenarios locked')).toBeVisible();
    expect(await box.json(['verify'])).toMatchObject({ ok: true, scenarios: 3 });
    expect(runCucumber(box)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('3 scenarios (3 passed)'),
    });
  });

  await test.step('drift', async () => {
    const file = `features/${readdirSync(path.join(box.root, 'features'))[0]}`;
    const approved = box.read(file);
    box.write(
      file,
      approved.replace('Then the due date moves by 14 days', 'Then the due date moves by 7 days'),
    );
    await expect(page.getByText('The feature file is no longer what was approved')).toBeVisible();
    expect(await box.amigos(['verify'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('7 days'),
    });

    await button(page, 'Restore the approved text…').click();
    await button(page.getByRole('dialog'), 'Restore').click();
    await expect(page.getByText('3 scenarios locked')).toBeVisible();
    expect(box.read(file)).toBe(approved);
  });
}
