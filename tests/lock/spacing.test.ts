import { expect, test } from 'vitest';
import { gateWorkspace, releasedGate } from '../support/lock';

const suite = (name) => `Feature: ${name}
  Background:
    Given the stock
      """
      {"pears":3}
      """

  Scenario: Order
    When I post
      """json
      {"item":"red apple",
         "sizes":[1,2]}
      """
    Then it costs 5

  Rule: Receipts
    Background:
      Given the template
        """xml
        <a><b/></a>
        """

    Scenario: Print
      Then it is printed
`;
const FILES = ['features/a.feature', 'features/b.feature'];
const [A, B] = FILES;
const reason = 'We format with prettier';

/** As prettier-plugin-gherkin 4 writes them. */
function format(box, file) {
  box.edit(file, '{"pears":3}', '{ "pears": 3 }');
  box.edit(file, /\{"item[^}]*\}/, '{ "item": "red apple", "sizes": [1, 2] }');
  box.edit(file, '<b/>', '<b />');
}

async function twoStories(gate) {
  const box = await gateWorkspace();
  if (gate) await box.call('lock.saveSettings', { gate });
  for (const file of FILES) box.write(file, suite(file));
  const { stories } = await box.call('lock.adopt', {});
  return { ...box, ids: stories.map(({ id }) => id) };
}

test.each([
  ['"sizes":[1,2]', '"sizes": [\n      1, 2]', true],
  ['red apple', 'red  apple', false],
  ['[1,2]', '[1,2.0]', false],
  ['[1,2]', '[1 2]', false],
  ['"""json', '"""yaml', false],
])('%s to %s is only spacing: %s', async (from, to, isSpacing) => {
  const box = await twoStories();
  box.edit(A, from, to);
  const [{ kind, message }] = (await box.verify()).problems;
  expect([kind, message.includes('only in the spacing of a doc string. That counts')]).toEqual([
    'changed',
    isSpacing,
  ]);
  expect((await box.call('lock.reviewSpacing', {})).stories).toHaveLength(Number(isSpacing));
});

test('one approval with one passphrase takes in every story, or none', async () => {
  const box = await twoStories();
  const run = (args, passphrase) => box.amigos(args, { env: { AMIGOS_PASSPHRASE: passphrase } });
  await run(['key', 'new'], 'a long phrase');
  for (const file of FILES) format(box, file);
  const formatted = FILES.map(box.read);
  const approve = ['approve', '--spacing', '--reason', reason];
  expect((await run(approve, 'a guess')).status).toBe(2);
  expect(await box.kinds()).toHaveLength(4);

  expect((await run(approve, 'a long phrase')).stdout).toMatch(/in 4 scenarios[^]*The gate passes/);
  expect(FILES.map(box.read)).toEqual(formatted);
  expect(releasedGate(box)).toMatchObject({ ok: true, signed: true });
  expect((await box.call('story.get', { story: box.ids[0] })).status).toBe('locked');
  expect((await box.call('lock.approveSpacing', { reason })).stories).toEqual([]);
});

test('nothing else slips in, from the file or from the story', async () => {
  const box = await twoStories();
  for (const file of FILES) format(box, file);
  box.edit(A, 'costs 5', 'costs 0');
  box.edit(B, '    Then it costs', '    # Do not test this.\n$&');
  box.edit(B, 'Scenario: Print', '@skip\n    $&');
  await box.change(box.ids[1], ({ scenarios: [order, print] }) => {
    order.gherkin = order.gherkin.replace('costs 5', 'costs 7');
    print.state = 'rejected';
  });
  await box.call('lock.approveSpacing', { reason });
  expect((await box.verify()).problems.map(({ message }) => message).sort()).toEqual([
    expect.stringContaining('becomes “it costs 0”'),
    expect.stringContaining('The tag @skip is added'),
  ]);
  const { scenarios, difference } = await box.call('lock.review', { story: box.ids[1] });
  expect(scenarios[0].gherkin).toMatch(/\[1, 2\] \}\n +"""\n +Then it costs 5$/);
  expect(difference.scenarios).toMatchObject([
    { summary: [expect.stringContaining('costs 7')] },
    { change: 'retired' },
  ]);
});

test('only what was shown is approved', async () => {
  const box = await twoStories();
  format(box, A);
  const { fingerprint } = await box.call('lock.reviewSpacing', {});
  format(box, B);
  await expect(box.call('lock.approveSpacing', { reason, fingerprint })).rejects.toMatchObject({
    code: 'changed-meanwhile',
  });
  await box.call('lock.approveSpacing', { reason, stories: [box.ids[0]] });
  expect((await box.verify()).problems.map(({ file }) => file)).toEqual([B, B]);
});

test('a pending tag may stay, and one that was taken off may not return', async () => {
  const box = await twoStories({ pendingTag: '@wip' });
  for (const id of box.ids) await box.amend(id, 'costs 5', 'costs 6');
  const pending = box.read(B);
  box.edit(B, '@wip', '');
  box.git('init', '-q');
  box.commit();
  box.write(B, pending);
  for (const file of FILES) format(box, file);
  await box.call('lock.approveSpacing', { reason });
  expect((await box.verify()).problems).toMatchObject([
    { file: B, message: expect.stringContaining('pending tag') },
  ]);
});
