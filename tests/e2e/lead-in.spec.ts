import { expect, expectAccessible, test } from '../support/app';
import { FILE } from '../support/lock';
import { button, goTo } from '../support/slips';
import { readyStory } from '../support/workspace';

const RULE = 'A loan can be renewed twice.';

test('a lead-in is dropped with one click, and stays out of updates and the export', async ({
  page,
  box,
  open,
}) => {
  const ready = readyStory();
  const draft = `${ready.draft}\n\nMy thoughts so far:\n- ${RULE}\n\nVolunteers may not:\n- Waive a fine`;
  await box.addStory({ ...ready, id: 'loan', draft });
  await open();
  await goTo(page, 'Renew a loan', 'Draft');
  await button(page, 'Run the round table').click();
  await expect(button(page, 'Reply to the Technician')).toBeVisible();
  await page.getByRole('tab', { name: 'Example map' }).click();
  const claim = (text) => page.getByRole('article', { name: `Claim: ${text}`, exact: true });
  await expect(claim('Volunteers may not: Waive a fine')).toContainText('Proposal');
  await expectAccessible(page);
  await button(claim(`My thoughts so far: ${RULE}`), 'Take it without the lead-in').click();
  await expect(claim(RULE)).not.toContainText('Proposal');

  const edit = (...edits) => box.call('story.edit', { story: 'loan', edits });
  const changed = draft.replace(RULE, 'A loan can be renewed once.');
  const { stale } = await edit({ type: 'draft', text: changed, base: draft });
  expect(stale).toMatchObject([{ update: 'A loan can be renewed once.' }]);
  await edit({ type: 'draft', text: draft, base: changed });
  await box.call('lock.approve', { story: 'loan', reason: 'Agreed' });
  await box.call('lock.export', {});
  expect(box.read(FILE)).toContain(RULE);
  expect(box.read(FILE)).not.toMatch(/My thoughts|Waive/);
});
