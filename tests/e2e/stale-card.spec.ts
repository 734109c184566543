import { expect, expectAccessible, test } from '../support/app';
import { item, readyStory } from '../support/workspace';

const SAYS = 'A class can be cancelled up to 12 hours before.';
const ANSWER = 'It needs 24 hours.';

for (const tab of ['Example map', 'Decide'])
  test(`on ${tab}, a claim with an overruled figure says why it is stale, and is reworded there`, async ({
    page,
    box,
    open,
  }) => {
    const clash = item({
      text: 'Which deadline holds?',
      options: [{ text: ANSWER }, { text: 'It needs 12 hours.', keeps: true }],
      contradicts: [{ file: 'policy.md', line: 1, quote: ANSWER }],
      says: SAYS,
      resolution: { kind: 'answered', text: ANSWER, by: 'owner', at: new Date().toISOString() },
    });
    const ready = readyStory();
    const claims = [...(ready.claims ?? []), item({ text: 'Later than 12 hours, nothing comes back.' })];
    const { id, title } = await box.addStory({ ...ready, claims, questions: [clash] });
    await open();
    await page.getByText(title).first().click();
    await page.getByRole('tab', { name: tab }).click();
    const card = page.getByRole('article', { name: /^Stale claim/ });
    await expect(card).toContainText(
      `The answer to “Which deadline holds?”${ANSWER}It goes against these words${SAYS}`,
    );
    await expect(card.locator('del')).toHaveCount(0);
    await card.getByRole('button', { name: 'Edit', exact: true }).click();
    await card.getByRole('textbox').fill('Later than 24 hours, nothing comes back.');
    await expectAccessible(page);
    await card.screenshot({ path: test.info().outputPath('edit.png') });
    await page.keyboard.press('Enter');
    await expect(card).toHaveCount(0);
    await box.call('lock.approve', { story: id });
    const { files } = await box.call('lock.export', {});
    expect(box.read(files.find((file) => file.endsWith('.feature')))).toContain('Later than 24 hours');
  });
