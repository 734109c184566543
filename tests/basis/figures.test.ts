import { describe, expect, test } from 'vitest';
import { chatTable } from '../support/chat-round';
import { tableOf } from '../support/tables';
import { item } from '../support/workspace';
import { draftOf, EXAMPLE, refined } from './owner';

const scenario = (charged, fields) =>
  item({
    gherkin: `Scenario: Late\n  Given a ride of 50 minutes\n  When it ends\n  Then the rider pays ${charged}`,
    ...fields,
  });

test.each([
  ['an earlier figure', scenario('£2 extra'), ['“Late” expects £2, and the story says £3']],
  ['the present figure', scenario('3 £'), undefined],
  ['a figure of another kind', scenario('2 tokens'), undefined],
  ['a sum, under its claim', scenario('£6', { claim: 'fee' }), undefined],
])('the approval’s review of a scenario that expects %s', async (_, one, lines) => {
  const claims = [item({ id: 'fee', text: 'A ride over 45 minutes costs £3 extra' })];
  const { call } = await chatTable({ claims, scenarios: [one] });
  const { caveats } = await call('lock.review', { story: 'loan' });
  expect(caveats.find(({ kind }) => kind === 'figures')?.lines).toEqual(lines);
});

test('the approval’s review knows a figure whose unit is in a table’s heading', async () => {
  const claims = [item({ text: 'A ride over 45 minutes costs £3 extra' })];
  const table = tableOf(
    { Member: 'boolean' },
    [
      ['Yes', '2'],
      ['No', '3'],
    ],
    { outcomes: [{ name: 'Charge (£)' }] },
  );
  const { call } = await chatTable({ claims, tables: [table], scenarios: [scenario('£2')] });
  const { caveats } = await call('lock.review', { story: 'loan' });
  expect(caveats.map(({ kind }) => kind)).not.toContain('figures');
});

describe('a figure that the owner has changed', () => {
  const FEE = 'A late pick-up costs £6';
  const WAIT = 'If a hold is 30 minutes old, the seat is released';
  const example = (then) => `Scenario: Shown\n  Given a booking\n  When it ends\n  Then ${then}`;
  const messages = ({ stale }) => stale.map(({ message }) => message);

  /** The draft has both rules, and a scenario stands under the second, or under none. */
  async function withScenario(then, { isFiled = true } = {}) {
    const owner = await refined(draftOf(`- ${FEE}\n- ${WAIT}`, EXAMPLE));
    const { claims } = (await owner.view()).story;
    const claim = isFiled ? claims.at(-1).id : undefined;
    const { story } = await owner.edit({ type: 'add-scenario', gherkin: example(then), claim });
    return { ...owner, claims, scenario: story.scenarios.at(-1).id };
  }

  test('in the draft is not locked in a scenario under another claim', async () => {
    const owner = await withScenario('the guest pays £6');
    expect(messages(await owner.redraft('£6', '£8'))).toEqual([
      'Scenario “Shown” is stale. The draft no longer says “£6”.',
    ]);
    await expect(owner.lock()).rejects.toThrow('stale');
    const reword = (then) => owner.edit({ type: 'scenario', item: owner.scenario, gherkin: example(then) });
    expect(messages(await reword('the owner pays £6'))).toHaveLength(1);
    await reword('the guest pays £8');
    expect((await owner.lock()).feature).not.toContain('£6');
  });

  test('on a claim is not locked in a scenario under another', async () => {
    const owner = await withScenario('the guest pays £6');
    const reword = (text) => owner.edit({ type: 'reword', item: owner.claims[0].id, text });
    expect(messages(await reword('A late pick-up costs £8'))).toEqual([
      'Scenario “Shown” is stale. “A late pick-up costs £8” no longer says “£6”.',
    ]);
    expect((await owner.call('story.undo', {})).step).toBe('change to “A late pick-up costs £8”');
    await owner.call('story.redo', {});
    expect(messages(await reword(FEE))).toEqual([]);
  });

  test('in an answer is not locked in a claim in other words, however often it changes', async () => {
    const owner = await withScenario('it is free');
    const asked = await owner.ask('How much is the deposit?');
    await owner.answer(asked, '£25');
    await owner.edit({ type: 'add-statement', list: 'claims', text: 'A no-show forfeits £25' });
    for (const text of ['£40', '£45'])
      expect(messages(await owner.answer(asked, text))).toEqual([
        expect.stringContaining('The answer to “How much is the deposit?” no longer says “£25”.'),
      ]);
    await expect(owner.lock()).rejects.toThrow('stale');
    expect(messages(await owner.answer(asked, 'It is £25 after all'))).toEqual([]);
  });

  test('may have been the threshold of a scenario under no claim, which is asked about once', async () => {
    const owner = await withScenario('a hold of 45 minutes is released', { isFiled: false });
    await owner.redraft('30 minutes', '6 minutes');
    const { stale } = await owner.redraft('6 minutes', '60 minutes');
    expect(stale).toMatchObject([
      { changes: [{ before: '30 minutes', why: expect.stringContaining('no claim') }], update: null },
    ]);
    expect(messages(await owner.edit({ type: 'accept', items: [owner.scenario] }))).toEqual([]);
    expect((await owner.lock()).feature).toContain('45 minutes');
  });

  test.each([
    ['is looked for again after a discarded amendment', 'discard', 1],
    ['is not asked about again in a scenario that was kept', 'keep', 0],
  ])('when its claim catches up, %s', async (_, deed, count) => {
    const owner = await withScenario('the guest pays £6');
    await owner.lock();
    await owner.redraft('£6', '£8');
    if (deed === 'keep') await owner.edit({ type: 'accept', items: [owner.scenario] });
    else {
      await owner.edit({ type: 'scenario', item: owner.scenario, gherkin: example('the guest pays £8') });
      await owner.call('lock.discardAmendment', { story: owner.id });
    }
    expect(messages(await owner.edit({ type: 'update', items: [owner.claims[0].id] }))).toHaveLength(count);
  });

  test('leaves an example of the draft in the story, for a person to look at', async () => {
    const paid = 'Given a late guest, when she collects, then she pays £6.';
    const owner = await refined(draftOf(`- ${FEE}\n- ${WAIT}`, paid));
    expect((await owner.redraft('costs £6', 'costs £8')).stale).toMatchObject([{ list: 'scenarios' }]);
    expect((await owner.redraft('pays £6', 'pays £8')).stale).toEqual([]);
    expect((await owner.lock()).feature).not.toContain('£6');
  });

  test('is not locked in another passage of the draft, or in its table', async () => {
    const table = '| Guest | Charge |\n|---|---|\n| late | £6 |\n| on time | £0 |';
    const owner = await refined(draftOf(`- ${FEE}\n- Members get the £6 back`, EXAMPLE, table));
    const { stale } = await owner.redraft('costs £6', 'costs £8');
    expect(stale.map(({ list }) => list)).toEqual(['claims', 'tables']);
    await owner.redraft('the £6', 'the £8');
    await owner.redraft('| £6', '| £8');
    expect((await owner.lock()).feature).not.toContain('£6');
  });

  test('is found in a table that has its unit in a heading', async () => {
    const table = '| Guest | Charge (£) |\n|---|---|\n| late | 6 |\n| on time | 0 |';
    const owner = await refined(draftOf(`- ${FEE}`, EXAMPLE, table));
    expect((await owner.redraft('£6', '£8')).stale).toMatchObject([{ list: 'tables' }]);
    await owner.cell(0, 'then', 0, '8');
    expect((await owner.view()).stale).toEqual([]);
  });

  test.each([
    ['she waits 30 minutes and pays £6', expect.stringContaining('pays £8')],
    ['she pays £6, which makes £30 in all', null],
  ])('is updated in “%s” only if no sum may follow from it', async (then, update) => {
    const owner = await withScenario('it is free');
    await owner.edit({
      type: 'add-scenario',
      gherkin: example(then).replace('Shown', 'Late'),
      claim: owner.claims[0].id,
    });
    expect((await owner.redraft('£6', '£8')).stale).toMatchObject([{ update }]);
  });

  test.each([
    ['all 4 people are let in', null],
    ['the head count is 4', null],
    ['all 3 guests are let in', expect.stringContaining('all 5 guests')],
  ])('is not updated in a Given if the outcome may follow from it: %s', async (then, update) => {
    const owner = await refined(draftOf('- A member may bring 3 guests', EXAMPLE));
    const claim = (await owner.view()).story.claims[0].id;
    const gherkin = `Scenario: Party\n  Given Bo brings 3 guests\n  When they arrive\n  Then ${then}`;
    await owner.edit({ type: 'add-scenario', gherkin, claim });
    expect((await owner.redraft('3 guests', '5 guests')).stale).toMatchObject([{ update }]);
  });

  test.each([
    ['the draft', 'the room costs £20'],
    ['the draft', 'the total is £50'],
    ['a card', 'the room costs £20'],
    ['a card', 'the total is £50'],
  ])('in %s is not hidden by an earlier change, where “%s”', async (place, then) => {
    const owner = await refined(draftOf('- A dog costs £5\n- A room costs £20 an hour', EXAMPLE));
    const { claims } = (await owner.edit({ type: 'add-scenario', gherkin: example(then) })).story;
    const change = (at, from, to) =>
      place === 'a card'
        ? owner.edit({ type: 'reword', item: claims[at].id, text: claims[at].text.replace(from, to) })
        : owner.redraft(from, to);
    await change(0, '£5', '£7');
    const { stale } = await change(1, '£20', '£25');
    expect(stale.map(({ changes }) => changes.map(({ before }) => before))).toEqual([['£5', '£20']]);
  });

  test.each(['a scenario', 'a claim'])(
    'is not settled in %s by new words that still have it',
    async (kind) => {
      const owner = await withScenario('she waits 30 minutes');
      await owner.lock();
      const [item, words] =
        kind === 'a claim'
          ? [owner.claims[1].id, (text) => ({ type: 'reword', text })]
          : [owner.scenario, (then) => ({ type: 'scenario', gherkin: example(then) })];
      await owner.redraft('30 minutes', '40 minutes');
      if (kind === 'a scenario') await owner.edit({ type: 'update', items: [owner.claims[1].id] });
      const isStaleWith = async (text) =>
        (await owner.edit({ item, ...words(text) })).stale.some((stale) => stale.item === item);
      expect(await isStaleWith('the guest waits 30 minutes')).toBe(true);
      await expect(owner.lock()).rejects.toThrow('stale');
      expect(await isStaleWith('the guest waits 40 minutes')).toBe(false);
      if (kind === 'a scenario') expect((await owner.lock()).feature).not.toContain('30 minutes');
    },
  );

  test('is not hidden by an earlier change in the same sentence', async () => {
    const owner = await refined(draftOf('- A dog costs £5 and a room £20', EXAMPLE));
    await owner.edit({ type: 'add-scenario', gherkin: example('the room costs £20') });
    await owner.redraft('£5', '£7');
    const { stale } = await owner.redraft('£20', '£25');
    expect(stale[0].changes.map(({ before }) => before)).toEqual(['£5', '£20']);
  });

  test('makes nothing stale where the scenario has another', async () => {
    const owner = await withScenario('the guest pays £60');
    expect(messages(await owner.redraft('£6', '£8'))).toEqual([]);
  });

  test.each([
    ['No, £9', ['“A late pick-up costs £6”, but the answer to “Is that right?” says £9']],
    ['Yes, £6, and £9 at night', undefined],
    ['Only after 10 minutes', undefined],
  ])('by the answer “%s” about a claim is named at the approval as %j', async (text, lines) => {
    const owner = await withScenario('it is free');
    const item = await owner.ask('Is that right?');
    await owner.edit({ type: 'move', item, claim: owner.claims[0].id });
    await owner.answer(item, text);
    const { caveats } = await owner.call('lock.review', { story: owner.id });
    expect(caveats.find(({ kind }) => kind === 'otherFigures')?.lines).toEqual(lines);
  });

  test('makes nothing stale while a new sentence is being typed', async () => {
    const owner = await withScenario('the guest pays £6', { isFiled: false });
    await owner.redraft(/$/, '\n\nA deposit is £1');
    expect(messages(await owner.redraft(/£1$/, '£15'))).toEqual([]);
  });
});
