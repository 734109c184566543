import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { cancelling, deciding, perks } from '../../tests/support/across';
import { CLAIMS, notice, refund, refundStory, restate, RULES } from '../../tests/support/rules';
import { testWorkspace } from '../../tests/support/workspace';
import { describeVocabulary } from '../across/vocabulary';

async function backlog(...stories) {
  const box = await testWorkspace();
  for (const [at, fields] of stories.entries())
    await box.addStory({ id: ['aaa', 'bbb', 'ccc'][at], ...fields });
  const against = async (story) =>
    (await box.call('story.get', { story })).blockers.filter((one) => one.against);
  const read = (file) => readFileSync(path.join(box.root, file), 'utf8');
  return {
    ...box,
    against,
    read,
    lock: async (story, reason) => {
      await box.call('lock.approve', { story, as: 'Olive', reason });
      await box.call('lock.export', {});
    },
    settle: async (story, how) =>
      box.call('across.settle', { story, how, contradiction: (await against(story))[0].item, as: 'Ada' }),
    trial: (conditions, decision = 'Refund') => box.call('across.try', { decision, conditions }),
    contradictions: async () =>
      (await box.call('across.decisions', {})).decisions.flatMap((one) => one.contradictions),
  };
}

/** The first story is locked, and the second contradicts it. */
async function dispute(fields) {
  const box = await backlog(cancelling());
  await box.call('tables.scenarios', { story: 'aaa' });
  const { proposals } = await box.call('story.get', { story: 'aaa' });
  await box.call('story.edit', {
    story: 'aaa',
    edits: [{ type: 'accept', items: proposals.map(({ item }) => item) }],
  });
  await box.lock('aaa');
  await box.addStory({ id: 'bbb', ...perks(fields) });
  return box;
}
const DISPUTED = { Tier: 'gold', Notice: '36 hours' };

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

describe('settling', () => {
  test('by narrowing leaves the case to the other story, reaches the feature, and can be undone', async () => {
    const { call, settle, against, trial, lock, read } = await dispute();
    const [{ item }] = await against('bbb');
    expect((await settle('bbb', 'narrow')).status).toBe('ready');
    await expect(call('across.settle', { story: 'bbb', contradiction: item, how: 'narrow' })).rejects.toThrow(
      'settled already',
    );
    await call('story.undo', {});
    expect(await against('bbb')).toHaveLength(1);
    await call('story.redo', {});
    expect((await trial(DISPUTED)).values).toEqual(['50%']);
    await lock('bbb');
    expect(read('features/member-perks.feature')).toContain('Out of scope: Decided by “Cancel a booking”');
  });

  test('by narrowing keeps a table’s other outcomes decided', async () => {
    const fields = perks({ outcomes: [{ name: 'Refund' }, { name: 'Voucher' }] });
    for (const rule of fields.tables[0].rules) rule.then.push(rule.when[0]);
    const { settle, trial } = await backlog(cancelling(), fields);
    expect((await settle('bbb', 'narrow')).blockers).toEqual([]);
    expect([(await trial(DISPUTED)).values, (await trial(DISPUTED, 'Voucher')).values]).toEqual([
      ['50%'],
      ['gold'],
    ]);
  });

  test('by precedence is a decision: exported, handed off, changed and reopened like any other', async () => {
    const { call, settle, trial, lock, read } = await dispute();
    const { story } = await settle('bbb', 'prevail');
    expect(await trial(DISPUTED)).toMatchObject({
      values: ['100 %'],
      answers: [{ story: 'bbb' }, { overriddenBy: 'Member perks' }],
    });
    await lock('bbb');
    for (const file of ['features/member-perks.feature', 'specs/hand-off/bbb.md'])
      expect(read(file)).toMatch(
        /this story and “Cancel a booking” disagree on refund\?.*This story takes precedence/s,
      );

    const [{ id: item, options }] = story.questions;
    const edit = (one) => call('story.edit', { story: 'bbb', edits: [{ item, ...one }] });
    await edit({ type: 'resolve', kind: 'answered', text: options[1].text });
    expect((await trial(DISPUTED)).values).toEqual(['50%']);
    await lock('bbb', 'The terms come first');
    expect(read('features/member-perks.feature')).toContain('“Cancel a booking” takes precedence');
    expect((await edit({ type: 'reopen' })).blockers).toHaveLength(1);
  });

  test.each([
    ['narrow', 'refund'],
    ['amend', 'aaa'],
  ])('by “%s” gives a restated claim the exception, in the feature too', async (how, from) => {
    const box = await backlog(
      deciding('Gold perks', 'Refund', { Tier: 'enum: gold, basic' }, [['gold', '100%']]),
    );
    await box.addStory(refundStory({ claims: refundStory().claims.slice(0, 2) }));
    await restate(box, RULES.early, refund('late', '0%', notice('under 48 hours')));
    const view = () => box.call('story.get', { story: 'refund' });
    await box.call('story.edit', {
      story: 'refund',
      edits: [{ type: 'accept', items: [(await view()).story.tables[0].id] }],
    });
    await box.call('tables.settle', {
      story: 'refund',
      column: (await view()).blockers.find(({ kind }) => kind === 'unspecified').item,
      kind: 'answered',
      outcomes: ['50%'],
    });
    await box.settle(from, how);
    expect((await view()).blockers).toEqual([]);
    await box.lock('refund');
    const feature = box.read('features/cancel-a-booking.feature');
    expect(feature).toContain(CLAIMS.late.replace(/\.$/, ', except when the tier is gold.'));
    expect(feature).toContain(
      'Rule: When the notice is exactly 48 hours and the tier is basic, the refund is 50%.',
    );
  });

  test('by precedence lets no scenario be approved that the other story overrules', async () => {
    const { call, settle, lock, read } = await dispute();
    const edit = (one) => call('story.edit', { story: 'bbb', edits: [one] });
    const { view } = await call('tables.scenarios', { story: 'bbb' });
    await edit({ type: 'accept', items: view.proposals.map(({ item }) => item) });
    const { blockers } = await settle('bbb', 'yield');
    expect(blockers.map(({ message }) => message)).toEqual([
      expect.stringMatching(
        /Tier gold, notice 1 day .* “100 %”, but there “Cancel a booking” takes precedence/,
      ),
    ]);
    await expect(lock('bbb')).rejects.toThrow('takes precedence');
    await edit({ type: 'reject', items: [blockers[0].item] });
    await lock('bbb');
    expect(read('features/member-perks.feature')).not.toContain('Then the refund is "100 %"');
  });

  test('by precedence over a locked story names its overruled scenario, and leaves it locked', async () => {
    const box = await dispute();
    const late = deciding('Grace', 'Refund', { Notice: 'duration' }, [['under 48 hours', '100%']]);
    await box.addStory({ id: 'ccc', ...late });
    await box.settle('ccc', 'prevail');
    expect((await box.call('across.story', { story: 'ccc' })).overruled).toMatchObject([
      { story: 'aaa', winner: 'ccc' },
    ]);
    expect((await box.call('story.get', { story: 'aaa' })).blockers).toEqual([]);
    expect((await box.call('lock.verify', {})).ok).toBe(true);
  });

  test('by an answer in other words names no winner', async () => {
    const { call, settle } = await dispute();
    const [{ id: item }] = (await settle('bbb', 'yield')).story.questions;
    const edit = (one) => call('story.edit', { story: 'bbb', edits: [{ item, ...one }] });
    expect((await edit({ type: 'reopen' })).blockers).toHaveLength(1);
    expect((await edit({ type: 'resolve', kind: 'answered', text: 'Ask finance' })).blockers).toMatchObject([
      { against: 'aaa' },
    ]);
  });

  test('by amending the other story counts once that is approved again', async () => {
    const { call, settle, against, trial, lock, contradictions } = await dispute();
    await settle('bbb', 'amend');
    expect(await contradictions()).toMatchObject([{ awaitsApproval: 'aaa' }]);
    expect(await against('bbb')).toHaveLength(1);
    expect((await call('lock.verify', {})).ok).toBe(true);
    await expect(settle('bbb', 'amend')).rejects.toThrow('settles this already');
    const { stale } = await call('story.get', { story: 'aaa' });
    await call('story.edit', {
      story: 'aaa',
      edits: [{ type: 'update', items: stale.map(({ item }) => item) }],
    });
    await lock('aaa', 'Gold members get more');
    expect(await against('bbb')).toEqual([]);
    expect((await trial(DISPUTED)).values).toEqual(['100 %']);
  });

  test('in one story brings the other’s row along', async () => {
    const { call, settle } = await backlog(cancelling(), perks());
    await call('story.list', {});
    await settle('bbb', 'yield');
    expect(
      (await call('story.list', { only: ['bbb'] })).stories.map(({ id, blockers }) => [id, blockers]),
    ).toEqual([
      ['aaa', 0],
      ['bbb', 0],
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

describe('the vocabulary', () => {
  test('links two names on the owner’s word, until that is taken back', async () => {
    const { call, against, workspace } = await backlog(
      cancelling(),
      perks({ outcomes: [{ name: 'Refund share' }] }),
    );
    const names = ['Refund', 'Refund share'];
    expect((await call('across.vocabulary', {})).lookAlikes).toEqual([names]);
    expect(await against('bbb')).toEqual([]);
    await call('across.name', { names, same: true });
    expect(await against('bbb')).toHaveLength(1);
    expect(describeVocabulary(workspace)).toMatch(
      /- Refund: 50%, 100%[^%]*Also called Refund share\n.*- Tier \(enum\): gold, silver/s,
    );
    expect((await call('across.name', { names, same: false })).lookAlikes).toEqual([]);
    expect(await against('bbb')).toEqual([]);
    expect(workspace.list('specs/vocabulary')).toHaveLength(1);
    await call('across.name', { names: ['Refund', 'Repayment'], same: true });
    await expect(call('across.name', { names: ['Repayment', 'Refund share'], same: true })).rejects.toThrow(
      'Take that back first',
    );
    await expect(call('across.name', { names: ['Refund', 'Result'], same: true })).rejects.toThrow(
      'links nothing',
    );
  });

  test('names a file that cannot be read, and keeps the stories open', async () => {
    const { call, against, workspace } = await backlog(cancelling(), perks());
    await workspace.write([{ file: 'specs/vocabulary/odd.json', content: '{"format": 1, "names": ["a"]}' }]);
    expect((await call('across.vocabulary', {})).unreadable).toMatchObject([
      { place: { file: 'specs/vocabulary/odd.json' } },
    ]);
    expect(await against('bbb')).toHaveLength(1);
  });

  test('shows which tables leave a new value undecided', async () => {
    const third = (outcome) =>
      deciding('Platinum', outcome, { Tier: 'enum: gold, platinum' }, [['platinum', '100%']]);
    const catchAll = deciding('Shipping', 'Postage', { Tier: 'enum: gold, silver' }, [
      ['gold', '0'],
      ['not gold', '5'],
    ]);

    const { call } = await backlog(perks(), third('Lounge'), catchAll);
    const lacking = async (run) =>
      (await run('across.decisions', {})).newValues.map(({ table, values }) => `${table.story} ${values}`);
    expect(await lacking(call)).toEqual(['aaa platinum', 'bbb silver']);
    expect((await call('across.story', { story: 'bbb' })).newValues.map(({ table }) => table.story)).toEqual([
      'bbb',
      'aaa',
    ]);
    const { blockers } = await call('across.addValues', {
      story: 'aaa',
      table: 'table1',
      condition: 'Tier',
      values: ['platinum'],
    });
    expect(blockers).toMatchObject([{ kind: 'unspecified', message: expect.stringContaining('platinum') }]);
    expect(await lacking((await backlog(perks(), third('Refund'))).call)).toEqual([]);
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
