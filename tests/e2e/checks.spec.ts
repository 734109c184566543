import { expect, expectAccessible, test } from '../support/app';
import { item, readyStory } from '../support/workspace';

async function openStory({ page, box, open }, fields, tab) {
  await box.addStory({ id: 'loan', title: 'Renew a loan', ...fields });
  await open();
  await page.getByRole('main').getByText('Renew a loan', { exact: true }).click();
  await page.getByRole('tab', { name: tab }).click();
  return page.getByRole('list', { name: 'Findings of the built-in checks' });
}

test('findings follow the typing, and a warning is dismissed with one click', async ({ page, box, open }) => {
  const findings = await openStory({ page, box, open }, { draft: 'Loans' }, 'Draft');
  await expect(findings).toContainText('does not say who it is for');
  await page
    .getByRole('textbox', { name: 'Draft' })
    .fill('As a user, I want to renew and return a loan quickly.');
  await expect(findings.getByRole('listitem')).toHaveCount(4);
  await expect(findings).toContainText('Give a time');
  await expectAccessible(page);
  await findings.getByRole('button', { name: 'Dismiss vague-word' }).click();
  await expect(findings.getByRole('listitem')).toHaveCount(3);
  await page.getByRole('button', { name: 'Undo' }).last().click();
  await expect(findings.getByRole('listitem')).toHaveCount(4);
});

test('an error is dismissed only with a reason, and then holds the story up no longer', async ({
  page,
  box,
  open,
}) => {
  const scenarios = [
    item({
      gherkin:
        'Scenario: Smoke test\n  given time, this grows\n  When the member renews the loan\n  Then it is due in 14 days',
    }),
  ];
  const findings = await openStory(
    { page, box, open },
    { ...readyStory(), claims: [], scenarios },
    'Example map',
  );
  await findings.getByRole('button', { name: 'Dismiss step-as-description' }).click();
  await expect(page.getByRole('dialog').getByRole('button', { name: 'Dismiss' })).toBeDisabled();
  await expectAccessible(page);
  await page.keyboard.type('It is a description');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Review and approve' })).toBeVisible();
  await expect(findings).toHaveCount(0);
  const { status, story } = await box.call('story.get', { story: 'loan' });
  expect([status, story.dismissed[0].reason]).toEqual(['ready', 'It is a description']);
});
