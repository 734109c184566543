import { describe, expect, test } from 'vitest';
import { describeAdded } from '../../shared/personas/describe-turn';
import { isOpen } from '../../shared/story/question';
import { accept, answer, chatTable, proposed } from '../../tests/support/chat-round';
import { upload } from '../../tests/support/documents';
import { gherkin, kinds, question, RULE, THIRD } from '../../tests/support/model-round';
import { CLAIMS, refundStory, RULES } from '../../tests/support/rules';
import { item, readyStory } from '../../tests/support/workspace';

const FEES = 'Fees are rounded up.';

async function withTerms() {
  const box = await chatTable({ scenarios: [item({ gherkin: THIRD })] });
  const attach = async (text) =>
    (await box.call('sources.attach', { story: 'loan', files: [upload('terms.md', text)] })).files[0];
  const source = await attach(FEES);
  const settled = (quote) => [{ question: 'How is a fee rounded?', topic: 'rounding', source, quote }];
  return { ...box, attach, source, settled };
}

async function caveat({ call }, kind) {
  return (await call('lock.review', { story: 'loan' })).caveats.find((one) => one.kind === kind)?.lines;
}

describe('a contradiction with an answer', () => {
  async function raised() {
    const box = await withTerms();
    const [asked] = (await box.round({ ba: { questions: [question('rounding')] } })).story.questions;
    await box.edit(answer(asked, 'Rounded down'));
    const contradicts = [{ source: box.source, quote: FEES }];
    const offered = { ...question('rounding', 'Terms or answer?'), about: asked.id, contradicts };
    const [, clash] = (await box.round({ ba: { questions: [offered] } })).story.questions;
    return { ...box, asked, clash };
  }

  test('goes when the owner changes that answer, and comes back with it', async () => {
    const { edit, asked, lock } = await raised();
    expect((await edit(answer(asked, 'Rounded up'))).blockers).toEqual([]);
    expect((await edit(answer(asked, 'Rounded down'))).blockers).toMatchObject([
      { message: 'Terms or answer?' },
    ]);
    await edit(answer(asked, 'Rounded up'));
    expect(await lock()).not.toMatch(/Terms or answer|Rounded down/);
  });

  test('is stale once it is settled and that answer changes, so that two answers are not locked', async () => {
    const { edit, asked, clash } = await raised();
    expect((await edit(answer(clash, 'Rounded up'))).blockers).toEqual([]);
    expect((await edit(answer(clash, 'To the nearest pound'))).blockers).toEqual([]);
    expect((await edit(answer(asked, 'Never rounded'))).stale).toMatchObject([{ item: clash.id }]);
  });

  test('is no example of that answer when it is put off', async () => {
    const { edit, asked, clash } = await raised();
    const { withoutExample } = await edit({ ...answer(clash, 'Ask the lawyers'), kind: 'deferred' });
    expect(JSON.stringify(withoutExample)).toContain(asked.id);
  });
});

test('a sentence that a contradiction quotes is not unused, and is not stated against its answer', async () => {
  const { round, edit, view, source, lock } = await withTerms();
  const unused = async () => (await view()).unused.map(({ text }) => text);
  expect(await unused()).toContain(RULE);
  const offered = { ...question('limit'), quote: RULE, contradicts: [{ source, quote: FEES }] };
  const [clash] = (await round({ ba: { questions: [offered] } })).story.questions;
  await edit({ ...answer(clash, 'Ask the lawyers'), kind: 'deferred' });
  expect(await unused()).toContain(RULE);
  await edit(answer(clash, 'As the terms say'));
  expect(await unused()).not.toContain(RULE);
  const { story } = await round({ ba: { claims: [{ text: RULE, quote: RULE }] } });
  expect(kinds(story.claims)).toEqual(['proposed proposed']);
  expect(await lock()).not.toContain(RULE.slice(0, -1));
});

test('the approval’s review names the answers that no round has compared with the sources', async () => {
  const box = await withTerms();
  const lesser = { ...question('logging'), cost: 'low', recommended: 1 };
  const { story, turns } = await box.round({
    ba: { questions: [question('fees'), lesser], settled: box.settled(FEES) },
  });
  expect(describeAdded(story, turns)).toBe('1 cited decision, 1 question, 1 suggested default');
  const [, asked, suggested] = story.questions;
  await box.edit(accept(suggested), answer(asked, 'Rounded down'));
  expect(await caveat(box, 'unseen')).toEqual(['What about fees? Rounded down']);
  await box.round({});
  expect(await caveat(box, 'unseen')).toBeUndefined();
});

test('the approval’s review names an affected locked scenario until its amendment is proposed', async () => {
  const box = await chatTable();
  const [, target] = (await box.addStory({ id: 'locked', ...readyStory() })).scenarios;
  await box.lock('locked');
  const affects = [{ scenario: target.id, gherkin: target.gherkin.replace('2 times', '3 times') }];
  const { story } = await box.round({ tester: { questions: [{ ...question('limit'), affects, keeps: 1 }] } });
  const [asked] = story.questions;
  await box.edit(answer(asked, 'Allow it'));
  expect(await caveat(box, 'affected')).toEqual(['“A third renewal”, by the answer to “What about limit?”']);
  await box.call('personas.amend', { story: 'loan', question: asked.id });
  expect(await caveat(box, 'affected')).toBeUndefined();

  const other = (await box.call('story.get', { story: 'locked' })).story;
  await box.call('story.edit', { story: 'locked', edits: [accept(proposed(other.scenarios))] });
  await box.call('lock.approve', { story: 'locked', reason: 'Three renewals' });
  const { files } = await box.call('lock.export', { story: 'locked' });
  expect(box.read(files[0])).toMatch(new RegExp(`${target.id}[^]*A third renewal\\s+Given [^\\n]* 3 times`));
});

describe('a cited decision', () => {
  test('whose attachment gets a new version calls all three, and is locked only as the owner then says', async () => {
    const { round, attach, settled, ask, view, edit, lock } = await withTerms();
    const [cited] = (await round({ ba: { settled: settled(FEES) } })).story.questions;
    await attach(FEES);
    expect((await ask()).request).toBeNull();
    const now = 'Fees are rounded down.';
    await attach(now);
    expect([(await ask()).seats.length, (await view()).stale[0].changes[0].after]).toEqual([3, now]);
    await expect(lock()).rejects.toThrow();

    await edit({ type: 'reject', items: [cited.id] });
    const [open] = (await round({ ba: { settled: settled(now) } })).story.questions.filter(isOpen);
    await edit(answer(open, open.options[open.recommended.option].text));
    expect(await lock()).toContain(`How is a fee rounded? → ${now}\n`);
  });

  test('that is kept after its attachment has gone is exported as the owner’s, without a place', async () => {
    const { round, settled, call, edit, lock } = await withTerms();
    const [cited] = (await round({ ba: { settled: settled(FEES) } })).story.questions;
    await call('sources.detach', { story: 'loan', files: ['terms.md'] });
    await expect(lock()).rejects.toThrow();
    await edit(accept(cited));
    expect(await lock()).toContain(`How is a fee rounded? → ${FEES}\n`);
  });

  test('makes its example stale when it is overruled, and takes no side once it is reopened', async () => {
    const { round, settled, edit } = await withTerms();
    const example = gherkin('A fee', 'Given a fee of 1.20\nWhen I pay it\nThen I am charged 2.00');
    const { story } = await round({
      ba: { settled: [{ ...settled(FEES)[0], label: 'd' }] },
      tester: { scenarios: [{ gherkin: example, decision: 'd' }] },
    });
    const [cited] = story.questions;
    await edit(accept(proposed(story.scenarios)));
    expect((await edit(answer(cited, 'Rounded down'))).stale).toMatchObject([{ list: 'scenarios' }]);
    expect((await edit({ type: 'reopen', item: cited.id })).story.questions[0].says).toBeUndefined();
  });
});

describe('a reworded claim that a table restates', () => {
  const text = CLAIMS.early.replace('more than', 'at least');
  async function withTable(fields) {
    const box = await chatTable({ ...refundStory(fields), id: 'loan' });
    const { story } = await box.round({ tester: { rules: [RULES.early, RULES.late] } });
    const reword = async () =>
      (await box.round({ ba: { claims: [{ text, revises: 'early' }] } }, { again: true })).story;
    return { ...box, reword, table: story.tables[0] };
  }

  test('makes the accepted table stale, though its figures are the same', async () => {
    const { edit, reword, table } = await withTable();
    await edit(accept(table));
    const { stale } = await edit(accept(proposed((await reword()).claims)));
    expect(stale.map(({ item: id }) => id)).toContain(table.id);
  });

  test('keeps its column while both are proposals', async () => {
    const origin = { kind: 'proposed', persona: 'ba', reviewer: 'Our chat' };
    const claims = refundStory().claims.map((claim) => ({
      ...claim,
      state: 'proposed',
      origin,
      follows: true,
    }));
    const story = await (await withTable({ claims })).reword();
    expect(story.tables[0].rules[0].claim).toBe(story.claims.find((claim) => claim.text === text).id);
  });
});

test('a tighter outcome for no known scenario is reported', async () => {
  const { round } = await chatTable();
  const doingNothing = [{ scenario: 'A lost card', passes: true, why: 'It checks nothing.', tighter: THIRD }];
  expect((await round({ tester: { doingNothing } })).turns[1].notes).toEqual([
    expect.stringContaining('“A lost card”'),
  ]);
});

test('a question about the value clause of a bug is reported as left out', async () => {
  const { round } = await chatTable({ kind: 'bug' });
  const { story, turns } = await round({ ba: { questions: [question('actor')] } });
  expect([story.questions, turns[0].notes]).toEqual([[], [expect.stringContaining('“What about actor?”')]]);
});
