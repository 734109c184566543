import { describe, expect, it } from 'vitest';
import { claimGround } from '../../shared/basis/grounds';
import { EXACTLY, refunds, story } from '../../tests/support/refunds';
import { CLAIMS, notice, refund, RULES, tier } from '../../tests/support/rules';
import { item } from '../../tests/support/workspace';

describe('a gap', () => {
  const HALF = 'When the notice is exactly 48 hours, the refund is 50%.';

  it('becomes a claim, a column and a scenario, in one step to undo', async () => {
    const box = await refunds([RULES.early, RULES.late]);
    const before = (await box.view()).story;
    await box.settle('50%');
    await box.call('story.undo', {});
    expect((await box.view()).story).toEqual(before);
    await box.settle('50%');
    expect(await box.exported()).toMatch(
      new RegExp(
        `Rule: ${HALF}\\s+@\\S+\\s+Scenario: .*\\s+Given the notice is 48 hours\\s+When the guest cancels the booking\\s+Then the refund is 50%`,
      ),
    );
  });

  it('follows a changed mind in the grid', async () => {
    const box = await refunds([RULES.early, RULES.late]);
    await box.settle('50%');
    await box.exported();
    const { id, rules } = await box.table();
    await box.call('tables.edit', {
      story,
      table: id,
      edits: [{ type: 'cell', rule: rules[2].id, side: 'then', at: 0, text: '25%' }],
    });
    const text = await box.exported();
    expect(text).toContain(`Rule: ${HALF.replace('50', '25')}`);
    expect(text).toContain('Then the refund is 25%');
    expect(text).not.toContain('50%');
  });

  it('follows a changed mind in the claim, once the table is updated', async () => {
    const box = await refunds([RULES.early, RULES.late]);
    await box.settle('50%');
    const { id, rules } = await box.table();
    await box.edit({ type: 'reword', item: rules[2].claim, text: HALF.replace('50', '25') });
    expect(await box.open()).toMatchObject([{ kind: 'stale', item: id }]);
    await box.edit({ type: 'update', items: [id] });
    const text = await box.exported();
    expect(text).toContain('Then the refund is 25%');
    expect(text).not.toContain('50%');
  });

  it.each([
    ['claim', (box, { rules }) => box.edit({ type: 'reject', items: [rules[2].claim] })],
    [
      'column',
      (box, { id, rules }) =>
        box.call('tables.edit', { story, table: id, edits: [{ type: 'remove-rule', rule: rules[2].id }] }),
    ],
  ])('is asked again when its %s is removed', async (_, remove) => {
    const box = await refunds([RULES.early, RULES.late]);
    await box.settle('50%');
    await remove(box, await box.table());
    expect(await box.asked()).toEqual([EXACTLY]);
    await box.settle('75%');
    const text = await box.exported();
    expect(text.match(/75%\.?$/gm)).toHaveLength(2);
    expect(text).not.toContain('50%');
  });

  it.each([
    ['left proposed', undefined, false],
    ['rejected', 'reject', false],
    ['accepted afterwards', 'accept', true],
  ])('keeps the answer when the table is %s', async (_, type, hasScenario) => {
    const box = await refunds([RULES.early, RULES.late], { accept: false });
    await box.settle('50%');
    if (type) await box.edit({ type, items: [(await box.table()).id] });
    const text = await box.exported();
    expect(text).toContain(HALF);
    expect(text.includes('Then the refund is 50%')).toBe(hasScenario);
  });

  it('does not let a ruled-out case slip away with a proposed table', async () => {
    const box = await refunds([RULES.early, RULES.late], { accept: false });
    await box.settle({ kind: 'impossible', reason: 'Clocks never agree' });
    await box.edit({ type: 'accept', items: [(await box.open())[0].item] });
    expect(await box.exported()).toContain('Clocks never agree');
  });

  it('is split by a further condition, and what is left is asked', async () => {
    const box = await refunds([RULES.early, RULES.late]);
    const condition = { name: 'Room is resold', type: 'boolean' };
    await box.settle({ depends: { condition, cases: [{ when: 'Yes', outcome: '100%' }, { when: 'No' }] } });
    expect(await box.asked()).toEqual([EXACTLY.replace('?', ' and the room is not resold?')]);
    await box.settle('50%');
    const text = await box.exported();
    expect(text).toMatch(/And the room is resold\s+When .*\s+Then the refund is 100%/);
    expect(text).toMatch(/And the room is not resold\s+When .*\s+Then the refund is 50%/);
  });

  it('is left as it was by a split that cannot be read', async () => {
    const box = await refunds([RULES.early, RULES.late]);
    const before = await box.table();
    const depends = {
      condition: { name: 'Price', type: 'decimal' },
      cases: [{ when: 'dear', outcome: '0%' }],
    };
    await expect(box.settle({ depends })).rejects.toThrow(/Price: “dear”/);
    expect(await box.table()).toEqual(before);
  });
});

describe('many gaps', () => {
  const TIERS = ['gold', 'silver', 'bronze', 'basic'];
  const sparse = [
    refund('early', '100%', tier('gold', TIERS), notice('over 48 hours')),
    refund('early', '50%', tier('gold'), notice('under 48 hours')),
    refund('late', '50%', tier('silver'), notice('over 7 days')),
    refund('gold', '50%', tier('bronze'), notice('1 day to 3 days')),
  ];

  it('are one question, whose answer leaves a boundary open', async () => {
    const box = await refunds(sparse);
    const [boundary, rest, ...others] = await box.asked();
    expect([boundary, rest, others]).toEqual([
      expect.stringContaining('exactly'),
      expect.stringMatching(/\d other cases/),
      [],
    ]);
    await box.settle('0%', 1);
    expect(await box.asked()).toEqual([boundary]);
    await box.settle('75%');
    expect(await box.exported()).toContain('Rule: In any other case, the refund is 0%.');
  });

  it('are closed by “everything else”, which does not swallow a retired claim', async () => {
    const box = await refunds(sparse);
    await box.settle({ outcomes: ['0%'], everythingElse: true });
    expect(await box.open()).toEqual([]);
    await box.edit({ type: 'reject', items: ['late'] });
    await box.edit({ type: 'update', items: [(await box.table()).id] });
    expect(await box.asked()).toEqual([expect.stringContaining('the tier is silver')]);
  });
});

describe('a conflict', () => {
  const rules = [refund('early', '100%', notice('at least 48 hours')), RULES.late, RULES.gold];
  const example = (level) =>
    item({
      ...{ id: level, claim: 'late', basis: [{ on: 'claim', id: 'late', text: CLAIMS.late }] },
      gherkin: `Scenario: Late for ${level}\n  Given the notice is 3 hours\n  And the tier is ${level}\n  When the guest cancels the booking\n  Then the refund is 0%`,
    });
  const winner = async (box, claim) => ({
    winner: (await box.table()).rules.find((rule) => rule.claim === claim).id,
  });

  it('quotes both claims, and narrows the one that gives way', async () => {
    const box = await refunds(rules);
    const [{ message, item: id }] = await box.open();
    expect(message).toContain(`(1) “${CLAIMS.late}” gives 0%. (2) “${CLAIMS.gold}” gives 100%.`);
    const answer = await winner(box, 'gold');
    await box.settle(answer);
    await expect(box.settle(answer, id)).rejects.toThrow(/may have changed/);
    const text = await box.exported();
    expect(text).toContain(
      'Rule: A booking cancelled less than 48 hours before the start is not refunded, except when the tier is gold.',
    );
    expect(text).toMatch(/And the tier is basic\s+When .*\s+Then the refund is 0%/);
    expect(text).toMatch(/And the tier is gold\s+When .*\s+Then the refund is 100%/);
  });

  it('leaves stale only the scenario that is now wrong', async () => {
    const box = await refunds(rules, { scenarios: [example('gold'), example('basic')] });
    const { stale } = await box.settle(await winner(box, 'gold'));
    expect(stale.map(({ item: id }) => id)).toEqual(['gold']);
  });

  it('lists a claim’s exceptions as one, and leaves what was answered about it standing', async () => {
    const ill = {
      condition: 'Has a sick note',
      type: 'boolean',
      is: 'yes',
      step: 'Kim <has|does not have> a sick note',
    };
    const basis = [claimGround({ id: 'late', text: CLAIMS.late })];
    const questions = [item({ id: 'start', text: 'When does the notice start?', about: 'late', basis })];
    const box = await refunds([RULES.late, RULES.gold, refund('early', '100%', ill)], { questions });
    await box.edit({ type: 'resolve', item: 'start', kind: 'answered', text: 'When the mail arrives' });
    expect((await box.view()).story.questions[0].basis).toMatchObject([{ on: 'claim', id: 'late' }]);
    const conflict = async () => (await box.open()).find(({ kind }) => kind === 'conflict').item;
    await box.settle(await winner(box, 'gold'), await conflict());
    const { story: saved, stale } = await box.settle(await winner(box, 'early'), await conflict());
    expect(stale).toEqual([]);
    expect(saved.claims.find(({ id }) => id === 'late').text).toMatch(
      /refunded, except when the tier is gold, or when .*“Has a sick note” is true\.$/,
    );
    const outline = saved.scenarios.find(({ gherkin }) => gherkin.includes('Examples'));
    expect(outline.gherkin).toContain('Kim <Has a sick note> a sick note');
  });

  it('can get a third outcome, which both claims give way to', async () => {
    const box = await refunds(rules);
    await box.settle('50%');
    const text = await box.exported();
    expect(text).toContain(
      'Gold members are always refunded in full, except when the notice is under 48 hours.',
    );
    expect(text).toContain(
      'Rule: When the notice is under 48 hours and the tier is gold, the refund is 50%.',
    );
  });

  it('retires a claim that loses all of its cases', async () => {
    const box = await refunds([
      ...rules.slice(0, 2),
      refund('gold', '100%', tier('gold'), notice('under 2 hours')),
    ]);
    await box.settle(await winner(box, 'late'));
    expect(await box.exported()).not.toContain('Gold members');
  });
});
