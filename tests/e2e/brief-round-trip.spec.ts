import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, expectAccessible, test } from '../support/app';
import { pushBranch, shareWorkspace } from '../support/clones';
import { readyStory } from '../support/workspace';

const passphrase = 'correct horse battery';

async function share(page, button, said) {
  await page.getByRole('button', { name: /^Share your work/ }).click();
  const dialog = page.getByRole('dialog', { name: 'Share your work' });
  await dialog.getByRole('button', { name: button, exact: true }).click();
  await expect(dialog.getByText(said)).toBeVisible();
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Close' }).click();
}

async function hashesIn(box) {
  return (await box.call('lock.review', { story: 'loan' })).scenarios.map(({ hash }) => hash);
}

test('a denied edit becomes a brief on a branch, an answer and a signed amendment', async ({
  page,
  open,
  box: owner,
}) => {
  const { scenarios } = await owner.addStory({ ...readyStory(), id: 'loan' });
  const { clone } = shareWorkspace(owner);
  await owner.call('guard.install', { only: ['claude'] });
  await owner.call('lock.createKey', { passphrase });
  await owner.call('lock.approve', { story: 'loan', passphrase });
  const [feature] = (await owner.call('lock.export', {})).files;
  await open();
  await share(page, 'Commit and push', 'Pushed main to origin.');

  const developer = await clone();
  const locked = await hashesIn(developer);
  const gate = (args, input) =>
    spawnSync(process.execPath, ['specs/gate.cjs', ...args], {
      cwd: developer.root,
      env: developer.env(),
      input,
      encoding: 'utf8',
    });
  const edit = {
    file_path: path.join(developer.root, feature),
    old_string: '14 days',
    new_string: '21 days',
  };
  const denied = gate(['hook'], JSON.stringify({ tool_name: 'Edit', tool_input: edit, cwd: developer.root }));
  const about = `@scn-${scenarios[0].id}`;
  expect(denied).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`brief new loan --about ${about}`),
  });
  const raised = gate(
    ['brief', 'new', 'loan', '--about', about, '--change', '-', '--as', 'developer'],
    scenarios[0].gherkin.replace('14', '21'),
  );
  expect(raised).toMatchObject({ status: 0, stderr: '' });
  pushBranch(developer, 'longer-loans', 'developer');

  await page.getByRole('button', { name: 'Inbox' }).click();
  await page.getByRole('button', { name: 'Check for new briefs' }).click();
  await page.getByRole('radio', { name: /Change the scenario as proposed/ }).check();
  await page.getByRole('button', { name: 'Answer', exact: true }).click();
  await expect(page.getByRole('list', { name: 'Answers' })).toContainText('Option 1');
  expect(owner.git('status', '--short', '--branch')).toBe('## main...origin/main');
  developer.git('pull');
  expect(await hashesIn(developer)).toEqual(locked);
  expect(developer.read(feature)).toContain('14 days');

  await page.getByRole('button', { name: 'Switch to its branch and review' }).click();
  await page.getByRole('button', { name: 'Approve…' }).click();
  const dialog = page.getByRole('dialog', { name: 'Approve the amendment' });
  await dialog.getByLabel('Why was the old expectation wrong?').fill('Loans last three weeks');
  await dialog.getByLabel(/passphrase/i).fill(passphrase);
  await dialog.getByRole('button', { name: 'Approve', exact: true }).click();
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await expect(page.getByText('2 scenarios locked')).toBeVisible();
  await share(page, 'Commit and push', 'Pushed longer-loans to origin.');

  developer.git('pull');
  expect(developer.read(feature)).toContain('21 days');
  expect((await hashesIn(developer)).map((hash, at) => hash === locked[at])).toEqual([false, true]);
  expect(await developer.json(['verify', '--base', 'origin/main'])).toMatchObject({
    ok: true,
    scenarios: 2,
    problems: [],
  });
});

test('a pull and a branch switch show at once, and keep an answer in progress', async ({
  page,
  open,
  box: owner,
}) => {
  await owner.addStory({ ...readyStory(), id: 'loan' });
  await owner.call('briefs.raise', {
    story: 'loan',
    question: 'Is it free?',
    options: [{ text: 'Free' }, { text: 'Paid' }],
  });
  const developer = await shareWorkspace(owner).clone();
  owner.git('branch', 'before');
  await developer.call('story.edit', { story: 'loan', edits: [{ type: 'details', title: 'Extend a loan' }] });
  await developer.call('git.commit', { message: 'Rename' });
  await developer.call('git.push', {});

  await open();
  await page.getByRole('button', { name: 'Inbox' }).click();
  const why = page.getByLabel('Why', { exact: true });
  await why.fill('Half typed');
  await share(page, 'Pull', 'Pulled 1 commit.');
  await expect(page.getByRole('article')).toContainText('Extend a loan');
  await page.getByRole('button', { name: 'Share your work: main' }).click();
  await page.getByRole('button', { name: 'Switch branch' }).click();
  await page.getByRole('menuitem', { name: 'before' }).click();
  await expect(page.getByText('Switched to before.')).toBeVisible();
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
  await expect(page.getByRole('navigation').getByRole('button', { name: 'Renew a loan' })).toBeVisible();
  await expect(why).toHaveValue('Half typed');
});
