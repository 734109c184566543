import { describe, expect, it } from 'vitest';
import { readBack } from '../../shared/rules/read-back';
import { EXACTLY, refunds, story } from '../../tests/support/refunds';
import { CLAIMS, notice, refund, restate, RULES, tier } from '../../tests/support/rules';
import { item } from '../../tests/support/workspace';

describe('gathering', () => {
  it('proposes one table for a decision, and reads each column back', async () => {
    const box = await refunds([RULES.early, { ...RULES.late, claim: CLAIMS.late, decides: 'refund' }], {
      accept: false,
    });
    expect(await box.table()).toMatchObject({ name: 'Refund', state: 'proposed' });
    expect(await box.asked()).toEqual([EXACTLY]);
    expect(readBack((await box.view()).story, await box.table())).toMatchObject([
      {
        text: CLAIMS.early,
        columns: [{ sentence: 'When the notice is over 48 hours, the refund is 100%.' }],
        doubt: undefined,
      },
      { text: CLAIMS.late, columns: [{ sentence: 'When the notice is under 48 hours, the refund is 0%.' }] },
    ]);
  });

  it('doubts a threshold that is not in the claim', async () => {
    const box = await refunds([refund('early', '100%', notice('over 47 hours'))], { accept: false });
    expect(readBack((await box.view()).story, await box.table())[0].doubt).toContain('“over 47 hours”');
  });

  it('makes no table of one condition with nothing missing', async () => {
    const box = await refunds([refund('early', '100%', notice('at least 48 hours')), RULES.late]);
    expect(await box.table()).toBeUndefined();
  });

  it('says so when a rule rests on no claim', async () => {
    const box = await refunds([
      RULES.early,
      RULES.late,
      refund('At 48 hours, half is refunded', '50%', notice('48 hours')),
    ]);
    expect(box.notes).toEqual([expect.stringContaining('the story has no such claim')]);
    expect(await box.asked()).toEqual([EXACTLY]);
  });

  it('lets no range of possible values hide a claim', async () => {
    const box = await refunds([
      RULES.early,
      refund('late', '0%', { ...notice('under 48 hours'), possible: ['over 48 hours'] }),
    ]);
    expect(await box.asked()).toEqual([EXACTLY]);
  });

  it('adds a later round to the proposed table, once', async () => {
    const box = await refunds([RULES.early, RULES.late], { accept: false });
    await restate(box, RULES.late, RULES.gold);
    await restate(box, RULES.gold);
    expect((await box.view()).story.tables).toHaveLength(1);
    expect(await box.cells()).toEqual([
      'over 48 hours | – | 100%',
      'under 48 hours | – | 0%',
      '– | gold | 100%',
    ]);
  });

  it('changes an accepted table only when the further columns are accepted', async () => {
    const box = await refunds([RULES.early, RULES.late]);
    await box.settle('50%');
    await restate(box, RULES.gold);
    expect(await box.cells()).toHaveLength(3);
    const [blocker, ...others] = await box.open();
    expect([blocker.message, others]).toEqual([expect.stringContaining(CLAIMS.gold), []]);
    await box.edit({ type: 'accept', items: [blocker.item] });
    expect((await box.view()).story.tables).toHaveLength(1);
    expect((await box.open()).map(({ kind }) => kind)).toEqual(['conflict', 'conflict']);
  });

  it('does not offer a rejected table again', async () => {
    const box = await refunds([RULES.early, RULES.late], { accept: false });
    await box.edit({ type: 'reject', items: [(await box.table()).id] });
    await restate(box, RULES.late, refund('early', 'all of it', notice('> 48 hours')));
    expect(await box.table()).toBeUndefined();
  });

  it('asks in the place of a question on the same case, for as long as the table stands', async () => {
    const origin = { kind: 'proposed', persona: 'ba', reviewer: 'model' };
    const ask = (id) =>
      item({ id, topic: `${id}-topic`, text: `${id}?`, state: 'proposed', origin, follows: true });
    const about = (question, ...when) => ({ question, decides: 'Refund', when });
    const cases = [
      about('edge-topic', notice('2 days')),
      about('week', notice('7 days')),
      about('vip', tier('gold')),
    ];
    const box = await refunds([RULES.early, RULES.late, ...cases], {
      questions: ['edge', 'week', 'vip'].map(ask),
    });
    expect(await box.asked()).toEqual(['week?', 'vip?', EXACTLY]);
    await box.edit({ type: 'reject', items: [(await box.table()).id] });
    expect(await box.asked()).toEqual(['edge?', 'week?', 'vip?']);
  });
});

describe('a column and its claim', () => {
  const reword = (box, text) => box.edit({ type: 'reword', item: 'late', text });

  it('follows a plain edit while the table is proposed, and is withdrawn by any other', async () => {
    const box = await refunds([RULES.early, RULES.late], { accept: false });
    await box.settle('50%');
    await reword(box, CLAIMS.late.replace('48', '24'));
    expect(await box.cells()).toContain('under 24 hours | 0%');
    await reword(box, 'Whoever cancels late gets a voucher.');
    expect(await box.cells()).toEqual(['over 48 hours | 100%', '48 hours | 50%']);
  });

  it('is stale once accepted, and the next round replaces it', async () => {
    const box = await refunds([RULES.early, RULES.late]);
    const { stale } = await reword(box, 'Whoever cancels within 48 hours gets a voucher.');
    expect(stale).toMatchObject([{ list: 'tables' }]);
    await restate(box, RULES.early, refund('late', 'a voucher', notice('at most 48 hours')));
    await box.edit({ type: 'accept', items: [(await box.view()).story.tables[1].id] });
    expect(await box.cells()).toEqual(['over 48 hours | 100%', 'at most 48 hours | a voucher']);
    expect(await box.open()).toEqual([]);
  });

  it('gives the claim an exception when the column is split', async () => {
    const box = await refunds([refund('early', '100%', notice('over 48 hours')), RULES.late]);
    await box.settle('50%');
    const depends = {
      condition: { name: 'Price', type: 'decimal' },
      cases: [{ when: 'over 500', outcome: '20%' }],
    };
    await box.settle({ depends }, (await box.table()).rules[1].id);
    const text = await box.exported();
    expect(text).toContain('is not refunded, except when the price is over 500.');
    expect(text).toContain(
      'Rule: When the notice is under 48 hours and the price is over 500, the refund is 20%.',
    );
  });
});

describe('by hand', () => {
  const conditions = [{ name: 'Notice', type: 'duration' }];
  const make = (box, ...columns) =>
    box.call('tables.ofClaims', {
      ...{ story, decides: 'Refund', conditions },
      columns: columns.map(([claim, when, outcome]) => ({ claim, when: [when], outcome })),
    });

  it('makes a table of claims, and adds later ones to it', async () => {
    const box = await refunds([]);
    const first = await make(box, ['early', 'over 48 hours', '100%']);
    expect((await make(box, ['late', 'under 2 days', '0%'])).table).toBe(first.table);
    expect(await box.asked()).toEqual([
      expect.stringMatching(/^What should the refund be when the notice is exactly/),
    ]);
  });

  it('names the claim whose cell cannot be read', async () => {
    const box = await refunds([]);
    await expect(make(box, ['early', 'soonish', '100%'])).rejects.toThrow(
      /A booking cancelled more.*Notice: “soonish”/,
    );
  });
});
