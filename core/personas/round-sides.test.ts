import { describe, expect, test } from 'vitest';
import { caveatsOf } from '../../shared/status/describe-points';
import { accept, answer, chatTable, proposed } from '../../tests/support/chat-round';
import { gherkin, THIRD } from '../../tests/support/model-round';
import { notice, refund, tier } from '../../tests/support/rules';
import { tableOf } from '../../tests/support/tables';
import { item, readyStory } from '../../tests/support/workspace';

const HALF = 'Basic members get 50% back.';
const CLAIM = 'On the basic tier, the refund is 50%.';
const GOLD = 'Gold members get 100% back.';
const [OURS, THEIRS] = ['Half comes back', 'It stays free'];
const draft = `As a member, I want to cancel a class, so that I get money back.\n\n- ${HALF}\n- ${GOLD}`;
const BASIC = gherkin(
  'Basic',
  'Given the tier is basic\nWhen the guest cancels the booking\nThen the refund is 50%',
);
const ids = (items) => items.map(({ id }) => id);
const stale = (view) => view.stale.map(({ list }) => list).sort();

/** The draft goes against a locked scenario, and a claim, a table and a scenario rest on those words. */
async function clash({ keeps, quote = HALF, claim = CLAIM }) {
  const box = await chatTable({ draft, scenarios: [item({ gherkin: THIRD })] });
  const [, target] = (await box.addStory({ id: 'locked', ...readyStory() })).scenarios;
  const file = await box.lock('locked');
  const affects = [{ scenario: target.id, gherkin: target.gherkin.replace('2 times', '3 times') }];
  const options = [{ text: OURS }, { text: THEIRS }];
  const { story } = await box.round({
    ba: {
      claims: [
        { label: 'c0', text: claim, quote: HALF },
        { label: 'c1', text: GOLD, quote: GOLD },
      ],
      questions: [{ text: 'Which holds?', quote, options, keeps, affects }],
    },
    tester: {
      scenarios: [{ gherkin: BASIC, claim: 'c0' }],
      rules: [
        refund('c0', '50%', tier('basic'), notice('at least 0 hours')),
        refund('c1', '100%', tier('gold'), notice('at least 0 hours')),
      ],
    },
  });
  const [asked] = story.questions;
  const other = () => box.call('story.get', { story: 'locked' });
  return {
    ...box,
    ...{ asked, file, other, story },
    say: (text) => box.edit(answer(asked, text)),
    acceptAll: () => box.edit(accept(proposed(story.claims), story.tables, proposed(story.scenarios))),
    amend: () => box.call('personas.amend', { story: 'loan', question: asked.id }),
    decide: async (type) => {
      const items = ids(proposed((await other()).story.scenarios));
      return box.call('story.edit', { story: 'locked', edits: [{ type, items }] });
    },
    lockAnyway: async () => {
      await box.call('lock.approve', { story: 'loan', deferOpen: 'Later' });
      const { files } = await box.call('lock.export', { story: 'loan' });
      return box.read(files.find((name) => name.endsWith('.feature')));
    },
  };
}

describe('the side that the owner decided against', () => {
  test('is stale after a change of mind, and is not locked', async () => {
    const box = await clash({ keeps: 1 });
    await box.say(OURS);
    expect(stale(await box.acceptAll())).toEqual([]);
    await box.edit({ type: 'reopen', item: box.asked.id });
    expect(stale(await box.say(THEIRS))).toEqual(['claims', 'scenarios', 'tables']);
    await expect(box.lockAnyway()).rejects.toThrow('stale');

    await box.edit({
      type: 'reject',
      items: [box.story.claims[0].id, ...ids(proposed(box.story.scenarios))],
    });
    await box.edit({ type: 'update', items: ids(box.story.tables) });
    const file = await box.lockAnyway();
    expect(file).toContain(`Which holds? → ${THEIRS}`);
    expect(file).toContain(GOLD);
    expect(file).not.toContain('50%');
  });

  test('is withdrawn by the first answer if untouched, and comes back with the other', async () => {
    const box = await clash({ keeps: 1, quote: 'Basic members get 50%', claim: HALF });
    const view = await box.say(THEIRS);
    expect([view.stale, view.unused]).toEqual([[], []]);
    expect(await box.lockAnyway()).not.toContain('50%');
    const { story } = await box.say(OURS);
    expect(story.claims.find(({ text }) => text === HALF).state).toBe('proposed');
  });

  test.each([
    ['the other option', 'Guests get 50 % too.', THEIRS, true],
    ['another figure in own words', 'Guests get 50 % too.', 'It is 40 %', true],
    ['own words with no figure', 'Guests get 50 % too.', 'Ask the treasurer', false],
    ['the other option', 'Guests get 50 days to ask, and 150% in points.', THEIRS, false],
  ])('after %s, is looked for by its figure in “%s”', async (_, said, text, isStale) => {
    const box = await clash({ keeps: 1 });
    const { story } = await box.edit({ type: 'add-statement', list: 'invariants', text: said });
    await box.edit({ type: 'reject', items: ids(story.tables) });
    expect(stale(await box.say(text))).toEqual(isStale ? ['invariants'] : []);
    if (isStale)
      await expect(box.lockAnyway()).rejects.toThrow(/The answer to .* (goes|may go) against “Basic members/);
  });

  test('stands again when the answer comes back to it', async () => {
    const box = await clash({ keeps: 1 });
    await box.acceptAll();
    await box.say(THEIRS);
    await box.edit(accept(box.story.claims[0]));
    expect(stale(await box.say(OURS))).toEqual([]);
    expect(await box.lockAnyway()).toContain('the refund is 50%');
  });

  test.each([
    ['own words', 1, 'Free on weekdays'],
    ['a reply that names no side', undefined, OURS],
    ['a reply that names no option', 7, OURS],
  ])('is looked at again after %s', async (_, keeps, text) => {
    const box = await clash({ keeps });
    await box.say(text);
    expect(stale(await box.acceptAll())).toEqual(['claims', 'scenarios', 'tables']);
    expect(stale(await box.edit(accept(box.story.claims[0])))).toEqual([]);
    expect(await box.lockAnyway()).toContain(CLAIM);
    expect(stale(await box.say('Free after all'))).toContain('claims');
  });

  test('is not withdrawn by an option that the owner added', async () => {
    const box = await clash({ keeps: 1 });
    const options = [OURS, THEIRS, 'Half, as credit'].map((text) => ({ text }));
    await box.edit({ type: 'options', item: box.asked.id, options });
    await box.say('Half, as credit');
    expect(proposed((await box.view()).story.claims)).toMatchObject([{ text: CLAIM }]);
  });

  test('once reworded to agree with the answer, leaves that answer as it is', async () => {
    const claim = item({ text: 'The deposit is £25' });
    const box = await chatTable({ claims: [claim], scenarios: [item({ gherkin: THIRD })] });
    const asked = { text: 'Is the deposit £25 or £40?', about: claim.id };
    const { story } = await box.round({ ba: { questions: [asked] } });
    await box.edit(answer(story.questions[0], '£40'));
    const reword = (text) => box.edit({ type: 'reword', item: claim.id, text });
    expect((await reword('The deposit is £40')).stale).toEqual([]);
    expect(await box.lock()).toContain('£25 or £40? → £40');
    expect((await reword('The deposit is £25')).stale).toMatchObject([{ list: 'questions', update: null }]);
  });

  test('takes no other claim with it that was read from the same passage', async () => {
    const [free, fee] = ['Cancelling is free up to 24 hours before.', 'After that the fee is £25.'];
    const box = await chatTable({
      draft: `${draft}\n\n${free} ${fee}`,
      scenarios: [item({ gherkin: THIRD })],
    });
    box.write('docs/fees.md', '# Fees\n\nThe fee for cancelling late is £40.\n');
    await box.call('briefs.saveSettings', { authorities: ['docs/fees.md'] });
    const claims = [free, fee].map((quote, at) => ({ label: `c${at}`, text: quote, quote }));
    const options = [{ text: '£25' }, { text: '£40' }];
    const contradicts = [{ source: 'docs/fees.md', quote: 'The fee for cancelling late is £40.' }];
    const questions = [{ text: 'Which fee?', quote: fee, contradicts, options, keeps: 1 }];
    const { story } = await box.round({ ba: { claims, questions } });
    await box.edit(answer(story.questions[0], '£40'));
    const file = await box.lock();
    expect(file).toContain(free);
    expect(file).not.toContain(fee);
  });

  test('once reworded for an answer, is stale when that answer turns', async () => {
    const box = await clash({ keeps: 1 });
    await box.acceptAll();
    await box.say(THEIRS);
    const reword = { type: 'reword', item: box.story.claims[0].id, text: 'Basic members cancel for free.' };
    expect(stale(await box.edit(reword))).not.toContain('claims');
    expect(stale(await box.say(OURS))).toContain('claims');
  });
});

test.each([['before'], ['after']])(
  'a column that the owner decided against is not locked when its condition is renamed %s the answer',
  async (when) => {
    const table = tableOf({ Tier: 'enum: gold, basic' }, [
      ['gold', '100%'],
      ['basic', '50%'],
    ]);
    const box = await chatTable({ tables: [table], scenarios: [item({ gherkin: THIRD })] });
    const [, target] = (await box.addStory({ id: 'locked', ...readyStory() })).scenarios;
    await box.lock('locked');
    const offered = {
      text: 'Which holds?',
      about: table.rules[1].id,
      options: [{ text: OURS }, { text: THEIRS }],
      keeps: 1,
    };
    const affects = [{ scenario: target.id, gherkin: target.gherkin }];
    const [asked] = (await box.round({ ba: { questions: [{ ...offered, affects }] } })).story.questions;
    const edits = [{ type: 'put-condition', at: 0, condition: { ...table.conditions[0], name: 'Plan' } }];
    const steps = [
      () => box.call('tables.edit', { story: 'loan', table: table.id, edits }),
      () => box.edit(answer(asked, THEIRS)),
    ];
    for (const step of when === 'before' ? steps : steps.toReversed()) await step();
    await expect(box.lock()).rejects.toThrow('stale');
    const cell = { type: 'cell', rule: table.rules[1].id, side: 'then', at: 0, text: 'free' };
    await box.call('tables.edit', { story: 'loan', table: table.id, edits: [cell] });
    expect(await box.lock()).not.toContain('50%');
  },
);

describe('an amendment', () => {
  test('is proposed only while the answer keeps the story’s side, and goes and comes with it', async () => {
    const box = await clash({ keeps: 1 });
    await box.say(THEIRS);
    await expect(box.amend()).rejects.toThrow(`Answer “${OURS}” first`);
    await box.say(OURS);
    await box.amend();
    expect(Object.values((await box.say(THEIRS)).amendments)).toEqual(['withdrawn']);
    expect((await box.other()).proposals).toEqual([]);
    expect(await box.lock('locked')).toBe(box.file);
    expect(Object.values((await box.say(OURS)).amendments)).toEqual(['proposed']);
  });

  test('that was accepted is stale, and cannot be approved', async () => {
    const box = await clash({ keeps: 1 });
    await box.say(OURS);
    await box.amend();
    await box.decide('accept');
    await box.say(THEIRS);
    const approve = () => box.call('lock.approve', { story: 'locked', reason: 'Half' });
    await expect(approve()).rejects.toThrow(`no longer says “${OURS}”`);
    await box.say(OURS);
    await approve();
    expect(await box.lock('locked')).toContain('3 times');
  });

  test('that was rejected says so, also in the approval’s review', async () => {
    const box = await clash({ keeps: 1 });
    await box.say(OURS);
    await box.amend();
    await box.decide('reject');
    const { lines } = caveatsOf(await box.view()).find(({ kind }) => kind === 'affected');
    expect(lines).toEqual([expect.stringContaining('Its amendment was rejected')]);
  });
});

test.each([
  ['Fees are rounded down.', true],
  ['Fees are rounded up.', false],
])('a search after the answer “%s” to a cited question', async (text, isOverruled) => {
  const [source, quote] = ['docs/fees.md', 'Fees are rounded up.'];
  const box = await chatTable({ scenarios: [item({ gherkin: THIRD })] });
  box.write(source, `# Fees\n\n${quote}\n`);
  await box.call('briefs.saveSettings', { authorities: [source] });
  const { story } = await box.round({ ba: { settled: [{ question: 'Which way?', source, quote }] } });
  await box.edit(answer(story.questions[0], text));
  expect(await box.lock()).toContain(`Which way? → ${text}`);
  const { passages } = await box.call('briefs.search', { query: 'fees rounded up' });
  const { overruled } = passages.find(({ file }) => file === source);
  expect(overruled).toEqual(
    isOverruled ? [{ story: 'loan', title: 'Renew online', quote, certain: true }] : undefined,
  );
  if (isOverruled) expect(passages.map(({ file }) => file)).toEqual(['specs/stories/loan.yaml', source]);
});
