import { findStory, readStories, updateStory } from '../../core/story/story-store';
import { expect, expectAccessible, test } from '../support/app';
import { item } from '../support/workspace';

const WISH = 'As a guest, I want to book a court, so that I can play.';
const sheet = (...rows) =>
  ['Issue key,Summary,Description', ...rows.map((row) => `"${row.join('","')}"`)].join('\n');
const FIRST = sheet(
  ['GYM-1', 'Book a court', `${WISH}\nOne hour at most.`],
  ['GYM-2', 'Cancel', 'Free until noon.'],
  ['GYM-3', 'Pay', 'By card.'],
);
const bring = (box, text) =>
  box.call('backlog.import', { files: [{ name: 'gym.csv', base64: Buffer.from(text).toString('base64') }] });
const draft = (box, key) => findStory(box.workspace, key).draft;
const titles = (page) => page.getByRole('list', { name: 'Stories' }).locator('strong');

async function drop(page, text, name = 'gym.csv') {
  await page.getByRole('heading', { name: 'Stories', exact: true }).waitFor();
  const dataTransfer = await page.evaluateHandle(
    ([text, name]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [text, name],
  );
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

test('an import is listed in the file’s order, and undone as one step', async ({ page, box, open }) => {
  await open();
  await drop(page, FIRST);
  await page.getByRole('button', { name: 'Import 3 stories' }).click();
  await expect(titles(page)).toHaveText(['Book a court', 'Cancel', 'Pay']);
  await page.getByRole('button', { name: 'Undo', exact: true }).click();
  await expect(page.getByText('Undid the import of 3 stories.')).toBeVisible();
  await expect(page.getByText('No stories yet')).toBeVisible();
  expect(readStories(box.workspace).stories).toEqual([]);
});

test('an earlier import is undone from the dialog, without what was edited since', async ({
  page,
  box,
  open,
}) => {
  await bring(box, FIRST);
  await updateStory(box.workspace, 'GYM-2', (story) => (story.draft += ' Mine.'));
  await open();
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText('gh issue list --limit');
  await page.getByRole('button', { name: 'Undo that import' }).click();
  await expect(page.getByRole('alert')).toContainText('later work on “Cancel”');
  await page.getByRole('button', { name: 'Undo the rest' }).click();
  await expect(titles(page)).toHaveText(['Cancel']);
});

test('where both sides changed, the owner chooses in the preview or later in the story', async ({
  page,
  box,
  open,
}) => {
  await bring(box, FIRST);
  await updateStory(
    box.workspace,
    'GYM-1',
    (story) => (story.draft = story.draft.replace('\n', '\nNot on holidays.\n')),
  );
  await updateStory(box.workspace, 'GYM-2', (story) => (story.draft = 'Free until ten.'));
  await open();
  await drop(page, FIRST.replace('at most.', 'at most.\nMembers first.').replace('noon', 'six'));
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('group', { name: 'Mine and theirs' }).locator('ins')).toHaveText(
    'Members first.',
  );
  await dialog.getByRole('button', { name: 'Keep both' }).click();
  await expect(dialog.getByRole('status')).toHaveText(
    '3 stories: 1 updated, 1 unchanged, 1 kept as written here',
  );
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Import 2 stories' }).click();
  await expect(
    page.getByRole('listitem').filter({ hasText: 'Changed here and in the backlog' }),
  ).toContainText('Cancel');
  expect(draft(box, 'GYM-1')).toBe(`${WISH}\nNot on holidays.\nOne hour at most.\nMembers first.`);

  await titles(page).getByText('Cancel').click();
  await expect(page.getByRole('textbox', { name: 'Draft' })).toHaveText('Free until ten.');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Take theirs' }).click();
  await expect(page.getByRole('textbox', { name: 'Draft' })).toHaveText('Free until six.');
  await expect(page.getByRole('region', { name: 'Imported change' })).toBeHidden();
});

test('a change to a locked story’s ticket shows until it is seen', async ({ page, box, open }) => {
  await bring(box, FIRST);
  const gherkin = 'Scenario: Booked\n  When I book court 2\n  Then court 2 is mine';
  const { id } = await updateStory(box.workspace, 'GYM-1', (story) =>
    story.scenarios.push(item({ gherkin })),
  );
  await box.call('lock.approve', { story: id });
  await box.call('lock.export', {});
  await bring(box, FIRST.replace('One hour', 'Two hours'));
  await open();
  const row = page.getByRole('listitem').filter({ hasText: 'Backlog changed since approval' });
  await expect(row).toContainText('Locked');
  await row.getByRole('button').click();
  const news = page.getByRole('region', { name: 'Imported change' });
  await expect(news.locator('ins')).toHaveText('Two hours at most.');
  await news.getByRole('button', { name: 'Keep the new draft' }).click();
  await expect(news).toBeHidden();
  expect((await box.call('lock.verify', {})).ok).toBe(true);
});

test('columns that were chosen once are used again', async ({ page, box, open }) => {
  const files = [
    {
      name: 'odd.csv',
      base64: btoa('Thing,Notes\nExport,As PDF'),
      columns: { title: ['Thing'], description: ['Notes'] },
    },
  ];
  await box.call('backlog.import', { files });
  await open();
  await drop(page, 'Thing,Notes\nPrint,On A4', 'later.csv');
  await expect(page.getByText('The columns are as chosen before')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Draft' })).toContainText('On A4');
});

test('the preview says what became of each section, and the stories share a source', async ({
  page,
  box,
  open,
}) => {
  const spec = [
    '# Feature Specification: Courts',
    '## User Scenarios & Testing',
    `### User Story 1 - Book a court (Priority: P1)\n${WISH}`,
    '### User Story 2 - Cancel (Priority: P2)\nAs a guest, I want to cancel, so that I pay nothing.',
    '## Requirements\n- **FR-001**: System MUST close the courts at ten.',
  ];
  await open();
  await drop(page, spec.join('\n\n'), 'spec.md');
  await page.getByText(/^What became of/).click();
  await expect(page.getByRole('list', { name: 'Sections' }).getByRole('listitem').last()).toContainText(
    'A shared source',
  );
  await page.getByRole('button', { name: 'Import 2 stories' }).click();
  await titles(page).getByText('Cancel').click();
  const [first, second] = readStories(box.workspace).stories.map(({ attachments }) => attachments[0]);
  expect([first, box.read(first.file)]).toEqual([second, expect.stringContaining('close the courts')]);
  await expect(page.getByText(first.name).first()).toBeVisible();
});
