import { describe, expect, test } from 'vitest';
import { cancelling, deciding, perks } from '../../tests/support/across';
import { backlog, dispute, DISPUTED } from '../../tests/support/backlog';
import { CLAIMS, notice, refund, refundStory, restate, RULES } from '../../tests/support/rules';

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

  test('by narrowing asks about a scenario in other words that expects what was given up', async () => {
    const { call, settle, lock, read } = await dispute();
    const edit = (one) => call('story.edit', { story: 'bbb', edits: [one] });
    for (const [name, back] of [
      ['All back', '100%'],
      ['A voucher', 'a voucher'],
    ])
      await edit({
        type: 'add-scenario',
        gherkin: `Scenario: ${name}\n  Given Ann is gold\n  When she cancels 30 hours ahead\n  Then she gets ${back}`,
      });
    const { stale } = await settle('bbb', 'narrow');
    expect(stale).toMatchObject([{ message: expect.stringContaining('“All back”'), update: null }]);
    await expect(lock('bbb')).rejects.toThrow('stale');
    await edit({ type: 'reject', items: [stale[0].item] });
    await lock('bbb');
    expect(read('features/member-perks.feature')).not.toContain('All back');
  });

  test.each([
    ['narrow', []],
    ['amend', [{ against: 'aaa' }]],
  ])('by “%s” ends a precedence that was reopened', async (how, blockers) => {
    const { call, settle } = await dispute();
    const [{ id: item }] = (await settle('bbb', 'prevail')).story.questions;
    await call('story.edit', { story: 'bbb', edits: [{ type: 'reopen', item }] });
    const view = await call('across.settle', { story: 'bbb', contradiction: item, how });
    expect([view.blockers, view.story.questions[0].state]).toMatchObject([blockers, 'rejected']);
    await call('story.undo', {});
    expect((await call('story.get', { story: 'bbb' })).story.questions[0].state).toBe('accepted');
  });

  test('by narrowing lists no column as changed that only gains a condition’s empty cell', async () => {
    const { call, settle } = await dispute();
    await settle('bbb', 'amend');
    const review = JSON.stringify(await call('lock.review', { story: 'aaa' }));
    expect(review).toContain('column 2 goes from “Notice: under 48 hours');
    expect(review).not.toMatch(/goes from “([^”]*)” to “\1”/);
  });

  test('by a precedence that differs from the approved one is tried as not approved', async () => {
    const { call, settle, trial, lock } = await dispute();
    const [{ id: item, options }] = (await settle('bbb', 'prevail')).story.questions;
    await lock('bbb');
    expect(await trial(DISPUTED)).toMatchObject({ isApproved: true, notes: [] });
    await call('story.edit', {
      story: 'bbb',
      edits: [{ type: 'resolve', item, kind: 'answered', text: options[1].text }],
    });
    expect(await trial(DISPUTED)).toMatchObject({
      values: ['50%'],
      isApproved: false,
      notes: ['The precedence that “Member perks” records is not approved yet.'],
    });
    expect((await trial({ Tier: 'gold', Notice: '5 days' })).isApproved).toBe(true);
    await call('story.edit', { story: 'bbb', edits: [{ type: 'reopen', item }] });
    expect(await trial(DISPUTED)).toMatchObject({
      verdict: 'contradiction',
      notes: [
        '“Member perks” was approved with a precedence for this. It has changed since, and the change is not approved yet.',
      ],
    });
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
    const pending = (await trial(DISPUTED)).answers.filter(({ isBeingAmended }) => isBeingAmended);
    expect(pending).toMatchObject([{ story: 'aaa', standing: 'approved' }]);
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
