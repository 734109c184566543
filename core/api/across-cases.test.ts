import { expect, test } from 'vitest';
import { printDecisions } from '../../shared/across/print';
import { deciding } from '../../tests/support/across';
import { notice, refund, refundStory, restate, tier } from '../../tests/support/rules';
import { item, testWorkspace } from '../../tests/support/workspace';

const scenario = (name, given, refunded) =>
  `Scenario: ${name}\n  Given ${given.join('\n  And ')}\n  When the guest cancels the booking\n  Then the refund is ${refunded}`;

/** The locked story `refund`, with a table of these claims, each as [text, outcome, …conditions]. */
async function locked(claims, fields) {
  const box = await testWorkspace();
  await box.addStory(
    refundStory({ claims: claims.map(([text], at) => item({ id: `claim${at}`, text })), ...fields }),
  );
  await restate(box, ...claims.map(([, ...rule], at) => refund(`claim${at}`, ...rule)));
  const { story } = await box.call('story.get', { story: 'refund' });
  await box.call('story.edit', { story: 'refund', edits: [{ type: 'accept', items: [story.tables[0].id] }] });
  const lock = async (reason) => {
    await box.call('lock.approve', { story: 'refund', reason, deferOpen: 'Later' });
    const { files } = await box.call('lock.export', { story: 'refund' });
    return box.read(files.find((file) => file.endsWith('.feature')));
  };
  return { ...box, lock, file: await lock() };
}

const LATE = ['Under 12 hours nothing comes back.', '0%', notice('under 12 hours')];
const BASIC = ['Basic members get half until 48 hours.', '50%', notice('12 to 48 hours'), tier('basic')];
const EARLY = ['Over 48 hours all comes back.', '100%', notice('over 48 hours')];
const GOLD = ['Gold members get all from 12 hours.', '100%', notice('at least 12 hours'), tier('gold')];

test('a contradiction shows every case that settling it settles, and amending merges them', async () => {
  const box = await locked([LATE, BASIC, EARLY, GOLD]);
  const rules = [
    ['gold', 'at least 2 hours', '100%'],
    ['gold', 'under 2 hours', '25%'],
  ];
  await box.addStory({
    id: 'gold',
    ...deciding('Gold perks', 'Refund', { Tier: 'text', Notice: 'duration' }, rules),
  });
  const { message, item: contradiction } = (await box.call('story.get', { story: 'gold' })).blockers.find(
    ({ against }) => against,
  );
  for (const text of [message, printDecisions(await box.call('across.decisions', {}))])
    expect(text).toMatch(
      /at least 2 hours and under 12 hours[^]*Also when .*under 2 hours.*“(25|0)%” or “(25|0)%”/,
    );

  await box.call('across.settle', { story: 'gold', contradiction, how: 'amend' });
  const file = await box.lock('Gold perks');
  expect(file).toContain('Under 12 hours nothing comes back, except when the tier is gold.');
  expect(file).not.toMatch(/\b2 hours/);
});

test('a scenario that names no tier shows the column in which any tier will do', async () => {
  const scenarios = [item({ gherkin: scenario('Three days', ['the notice is 72 hours'], '100%') })];
  const { file } = await locked([LATE, BASIC, EARLY, GOLD], { scenarios });
  expect(file).not.toMatch(/Refund – Notice: over 48 hours/);
  expect(file).toMatch(/Refund – Notice: at least 12 hours, Tier: gold/);
});

test.each([
  ['100%', [expect.stringMatching(/^Option 1 contradicts.*“100%”, but column 2 of “Refund” says “50%”/)]],
  ['50%', []],
])('a brief whose scenario gives %s is compared with the table', async (refunded, messages) => {
  const box = await locked([LATE, BASIC, EARLY, GOLD]);
  const text = scenario('Two days', ['the notice is 48 hours', 'the tier is basic'], refunded);
  const raised = await box.call('briefs.raise', { story: 'refund', scenario: text });
  for (const { flags } of [raised, await box.call('briefs.get', { brief: raised.id })])
    expect(flags.map(({ message }) => message)).toEqual(messages);
  expect(await box.lock('A brief is open')).not.toContain('Scenario: Two days');
});

test('a pasted table takes the steps of the story that decides the same outcome', async () => {
  const box = await locked([LATE, BASIC, EARLY, GOLD]);
  await box.addStory({ ...refundStory({ claims: [] }), id: 'staff', title: 'Staff' });
  const base64 = Buffer.from('Notice,Refund\nunder 12 hours,0%\nover 48 hours,100%\n').toString('base64');
  const { notes } = await box.call('tables.import', { story: 'staff', file: { name: 'Staff.csv', base64 } });
  expect(notes).toEqual(['“Staff” takes its steps from the table “Refund” in “Cancel a booking”.']);
  const { view } = await box.call('tables.scenarios', { story: 'staff' });
  await box.call('story.edit', {
    story: 'staff',
    edits: [{ type: 'accept', items: view.proposals.map((one) => one.item) }],
  });
  await box.call('lock.approve', { story: 'staff', deferOpen: 'Later' });
  const { files } = await box.call('lock.export', { story: 'staff' });
  const file = box.read(files.find((name) => name.endsWith('staff.feature')));
  expect(file).toContain('When the guest cancels the booking\n    Then the refund is 0%');
  expect(file).not.toContain('is applied');
});
