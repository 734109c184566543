import { expect, it } from 'vitest';
import { item, readyStory, testWorkspace } from '../../tests/support/workspace';

const PAGE = 'specs/hand-off/loan.md';
const OUTLINE = `Scenario Outline: Fees
  Given a loan that is <days> days late
  Then the fee is <fee>

  Examples:
    | days | fee  |
    | 1    | 2    |
    | 9    | none |`;

async function approved(fields = {}) {
  const box = await testWorkspace();
  const story = readyStory();
  await box.addStory({
    ...story,
    id: 'loan',
    scenarios: [...story.scenarios, item({ gherkin: OUTLINE })],
    ...fields,
  });
  await box.call('lock.approve', { story: 'loan' });
  await box.call('lock.export', {});
  return { ...box, handOff: () => box.call('briefs.handOff', { story: 'loan' }) };
}

it('says which steps have code today, while the committed page stays as it is', async () => {
  const box = await approved();
  const committed = box.read(PAGE);
  const withCode = async () =>
    (await box.handOff()).steps.filter(({ hasCode }) => hasCode).map(({ text }) => text);
  expect(await withCode()).toEqual([]);

  const patterns = [
    "'the member renews the loan'",
    '/^a loan that is (\\d+) days late$/',
    '/^the fee is (\\d+)$/',
  ];
  box.write('features/steps.js', patterns.map((pattern) => `Given(${pattern}, run);`).join('\n'));
  expect(await withCode()).toEqual(['the member renews the loan', 'a loan that is <days> days late']);
  expect((await box.handOff()).page).toMatch(
    /No code was found for:[^]*the fee is[^]*These have code:\n\n- the member/,
  );
  expect((await box.call('lock.export', {})).written).toEqual([]);
  expect(box.read(PAGE)).toBe(committed);
  expect(await box.call('briefs.toBuild', {})).toEqual(['loan']);

  box.write('features/steps.js', 'Given(/^.*$/, run);');
  expect(await box.call('briefs.toBuild', {})).toEqual([]);
});

it('both pages give the draft as text, its links, the test command and prove', async () => {
  const links = 'See [the rules](docs/loans.md) and https://example.com/wiki/Loan_(library).';
  const box = await approved({ draft: `${readyStory().draft}\n\n## Done when\n\n${links}` });
  expect(box.read(PAGE)).toContain('No test command is set');
  await box.call('evidence.saveRunner', { run: 'behave -o {report}' });
  await box.call('lock.export', {});
  for (const page of [box.read(PAGE), (await box.handOff()).page]) {
    expect(page).toContain(`> ## Done when\n>\n> ${links}`);
    expect(page).toContain('- docs/loans.md\n- <https://example.com/wiki/Loan_(library)>\n');
    expect(page).toContain('```sh\nbehave -o {report}\n```');
    expect(page).toContain('amigos prove loan --base REF\n');
  }
});

it('gives what is approved, and says what waits', async () => {
  const box = await approved();
  const scenario = 'Scenario: Unapproved\n  When it rains\n  Then it pours';
  const { id } = await box.call('briefs.raise', { story: 'loan', scenario });
  expect((await box.handOff()).page).toContain(`Open brief ${id}`);
  await box.call('briefs.answer', { brief: id, option: 1 });
  const { page } = await box.handOff();
  expect(page).toContain('An amendment waits for approval');
  expect(page).toContain('Then the due date moves by 14 days');
  expect(page).not.toMatch(/Unapproved|it pours/);

  await box.addStory({ ...readyStory(), id: 'other' });
  await expect(box.call('briefs.handOff', { story: 'other' })).rejects.toThrow('not approved yet');
});
