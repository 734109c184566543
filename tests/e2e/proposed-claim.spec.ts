import { expect, test } from '../support/app';
import { FILE } from '../support/lock';
import { button, card, goTo } from '../support/slips';
import { item, readyStory } from '../support/workspace';

const RULE = 'A reserved book stays due';
const gherkin = (name) =>
  `Scenario: ${name}\n  Given a reserved book\n  When the member renews the loan\n  Then the member sees "Reserved"`;
const proposal = (fields) =>
  item({
    state: 'proposed',
    origin: { kind: 'proposed', persona: 'tester', reviewer: 'built-in' },
    ...fields,
  });

const WAYS = {
  async 'accepting a scenario'(page) {
    await button(card(page, 'Scenario: Reserved'), 'Accept with its claim').click();
  },
  async 'bringing a scenario back'(page) {
    await page.getByText('Rejected, removed or withdrawn').click();
    await button(page, 'Bring back with its claim').click();
  },
  async 'writing a scenario'(page) {
    await button(page.locator('[data-claim=rule]'), 'Scenario').click();
    await page.getByRole('dialog').getByRole('textbox').fill(gherkin('Written'));
    await button(page, 'Save and accept the claim').click();
  },
};

for (const [name, way] of Object.entries(WAYS)) {
  test(`${name} says beforehand that it takes a proposed claim along`, async ({ page, box, open }) => {
    const ready = readyStory();
    await box.addStory({
      ...ready,
      id: 'loan',
      claims: [...ready.claims, proposal({ id: 'rule', text: RULE })],
      scenarios: [
        ...ready.scenarios,
        proposal({ claim: 'rule', gherkin: gherkin('Reserved') }),
        proposal({ claim: 'rule', gherkin: gherkin('Rejected'), state: 'rejected' }),
      ],
    });
    await open();
    await goTo(page, 'Renew a loan', 'Example map');
    await way(page);
    await expect(card(page, `Claim: ${RULE}`)).not.toContainText('Proposal');
    await expect(page.getByRole('button', { name: 'with its claim' })).toHaveCount(0);
    await box.call('lock.approve', { story: 'loan' });
    await box.call('lock.export', {});
    expect(box.read(FILE)).toContain(`Rule: ${RULE}`);
  });
}
