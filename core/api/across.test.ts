import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { cancelling, deciding, perks } from '../../tests/support/across';
import { backlog, dispute, DISPUTED } from '../../tests/support/backlog';

describe('a contradiction', () => {
  test('blocks only the story that is not approved, in every count, and the gate still passes', async () => {
    const { call, against, contradictions } = await dispute();
    expect((await against('bbb')).map(({ message }) => message)).toEqual([
      expect.stringMatching(
        /^This story and “Cancel a booking” disagree on refund when the tier is gold and the notice is .*: “100 %” or “50%”\?$/,
      ),
    ]);
    const { stories } = await call('story.list', {});
    expect(stories.map(({ status, blockers }) => [status, blockers])).toEqual([
      ['locked', 0],
      ['refining', 1],
    ]);
    await expect(call('lock.approve', { story: 'bbb' })).rejects.toThrow('disagree on refund');
    expect((await call('lock.verify', {})).ok).toBe(true);
    expect(await contradictions()).toMatchObject([
      { example: { Tier: 'gold' }, parties: [{ blocked: false }, { blocked: true }] },
    ]);
  });

  test('that was deferred leaves both stories locked, and stays listed', async () => {
    const { call, contradictions } = await dispute();
    await call('lock.approve', { story: 'bbb', deferOpen: 'After the pilot' });
    await call('lock.export', {});
    expect((await call('story.list', {})).stories.map(({ status }) => status)).toEqual(['locked', 'locked']);
    expect((await call('lock.verify', {})).ok).toBe(true);
    expect(await contradictions()).toHaveLength(1);
  });

  test('of a proposed table holds up its own story alone', async () => {
    const { against, trial } = await backlog(cancelling(), perks({ state: 'proposed' }));
    expect([(await against('aaa')).length, (await against('bbb')).length]).toEqual([0, 1]);
    expect(await trial(DISPUTED)).toMatchObject({ verdict: 'decided', values: ['50%'] });
  });

  test.each([
    ['a general heading', ['Result', { N: 'integer' }, '-', 'x'], ['Result', { N: 'integer' }, '-', 'y'], 0],
    [
      'no condition in common',
      ['Fee', { A: 'boolean' }, 'Yes', '1'],
      ['Fee', { B: 'boolean' }, 'No', '2'],
      1,
    ],
    [
      'one amount in two spellings',
      ['Fee', { A: 'boolean' }, '-', '£5'],
      ['the fee', { A: 'boolean' }, '-', '£5.00'],
      0,
    ],
    ['two currencies', ['Fee', { A: 'boolean' }, '-', '£5'], ['Fee', { A: 'boolean' }, '-', '$5'], 1],
    ['Yes and true', ['Waived', { A: 'boolean' }, '-', 'Yes'], ['Waived?', { A: 'boolean' }, '-', 'true'], 0],
    [
      'a shared boundary',
      ['Fee', { N: 'duration' }, 'up to 48 hours', '1'],
      ['Fee', { N: 'duration' }, '2 days or more', '2'],
      1,
    ],
    [
      'an open boundary',
      ['Fee', { N: 'duration' }, 'under 48 hours', '1'],
      ['Fee', { N: 'duration' }, '2 days or more', '2'],
      0,
    ],
    [
      'times over midnight',
      ['Fee', { T: 'time' }, '22:00-06:00', '1'],
      ['Fee', { T: 'time' }, 'before 5 am', '2'],
      1,
    ],
  ])('with %s', async (_, one, other, count) => {
    const stories = [one, other].map(([outcome, conditions, ...rule], at) =>
      deciding(`S${at}`, outcome, conditions, [rule]),
    );
    expect(await (await backlog(...stories)).contradictions()).toHaveLength(count);
  });

  test('is not claimed where units cannot be compared, and that is said', async () => {
    const by = (title, cell, fee) => deciding(title, 'Fee', { Weight: 'decimal' }, [[cell, fee]]);
    const { call, against } = await backlog(
      by('Metric', 'under 5 kg', '1'),
      by('Imperial', 'over 2 lb', '2'),
    );
    expect(await against('aaa')).toEqual([]);
    expect((await call('across.story', { story: 'aaa' })).leftOut).toEqual([
      expect.stringContaining('“Weight” types or units'),
    ]);
  });
});

describe('trying a case', () => {
  test('gives the outcome, the story, the scenario and who decided', async () => {
    const { verdict, values, answers } = await (await dispute()).trial({ tier: 'Silver', Notice: '3 hours' });
    expect([verdict, values]).toEqual(['decided', ['50%']]);
    expect(answers[0]).toMatchObject({
      title: 'Cancel a booking',
      decided: { by: 'owner' },
      approved: { by: 'Olive' },
    });
    expect(answers[0].scenarios.map(({ gherkin }) => gherkin)).toEqual([expect.stringContaining('50%')]);
  });

  test('says what it depends on, that nobody has decided, and what cannot be read', async () => {
    const { trial } = await backlog(perks());
    expect(await trial({ Notice: '30 hours' })).toMatchObject({ verdict: 'depends', needs: ['Tier'] });
    expect(await trial({ Notice: '5 days' })).toMatchObject({ verdict: 'decided' });
    expect(await trial({ Tier: 'glod', Notice: '1 day' })).toMatchObject({
      verdict: 'undecided',
      notes: [expect.stringContaining('“glod”')],
    });
    await expect(trial({ Notice: 'soon' })).rejects.toThrow('“soon”');
    await expect(trial({ Colour: 'red' })).rejects.toThrow('Its conditions are: Tier, notice');
    await expect(trial({}, 'Fee')).rejects.toThrow('No table decides “Fee”');
  });
});

test('opening a story reads no other story again, yet sees what changed outside', async () => {
  const { against, workspace, root, read } = await backlog(
    cancelling(),
    perks(),
    deciding('Other', 'Fee', {}, [['1']]),
  );
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 });
  try {
    await against('bbb');
    const readText = vi.spyOn(workspace, 'readText');
    expect(await against('bbb')).toHaveLength(1);
    expect(readText.mock.calls.flat().filter((file) => /aaa|ccc/.test(file))).toEqual([]);
    const file = 'specs/stories/ccc.yaml';
    writeFileSync(path.join(root, file), read(file).replace('name: Fee', 'name: Refund'));
    expect(await against('bbb')).toHaveLength(2);
    rmSync(path.join(root, 'specs/stories/aaa.yaml'));
    expect(await against('bbb')).toMatchObject([{ against: 'ccc' }]);
  } finally {
    vi.useRealTimers();
  }
});
