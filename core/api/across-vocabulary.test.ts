import { describe, expect, test } from 'vitest';
import { cancelling, deciding, perks } from '../../tests/support/across';
import { backlog } from '../../tests/support/backlog';
import { describeVocabulary } from '../across/vocabulary';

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
