import { describe, expect, test } from 'vitest';
import { gherkin, question, roundTable } from '../support/model-round';
import { item, testWorkspace } from '../support/workspace';
import { drafted, draftOf, EXAMPLE, ownerOf, refined } from './owner';

const ASKED = 'What happens when the show is sold out?';
const OPTIONS = [
  { text: 'The shopper joins a queue', consequence: 'Needs a queue.' },
  { text: 'The shopper is turned away', consequence: 'Loses a sale.' },
];

describe('a decision is exported with no further round', () => {
  test.each([
    ['answered', 'Nothing', `- ${ASKED} → Nothing`],
    ['out-of-scope', 'Next season', `- ${ASKED} → Out of scope: Next season`],
    ['impossible', 'We never sell out', `- ${ASKED} → Cannot happen: We never sell out`],
    ['answered', 'No\n@skip\nScenario: Sly\n"""', `- ${ASKED} → No @skip Scenario: Sly """`],
  ])('%s: %j', async (kind, text, line) => {
    const owner = await refined(draftOf(EXAMPLE));
    await owner.answer(await owner.ask(ASKED), text, kind);
    const { feature, handOff } = await owner.lock();
    expect(feature).toContain(`  Decided:\n  ${line}\n`);
    expect(handOff).toMatch(
      /## Decisions\s+- What happens when the show is sold out\? → .* \(owner, \d{4}-\d\d-\d\d\)/,
    );
    expect(await owner.call('lock.verify', {})).toMatchObject({ ok: true, scenarios: 1 });
  });

  test('who, what and why fill the value clause, and a second answer replaces the first', async () => {
    const answers = { actor: 'As a shopper', capability: 'Hold a seat', benefit: 'so that nobody takes it' };
    const asked = Object.keys(answers).map((topic) => item({ topic, text: `What is the ${topic}?` }));
    const owner = await drafted(EXAMPLE, { questions: asked });
    const { questions } = (await owner.round()).story;
    const idOf = (part) => questions.find(({ topic }) => topic === part).id;
    for (const [part, text] of Object.entries(answers)) await owner.answer(idOf(part), text);
    expect((await owner.edit({ type: 'reopen', item: idOf('actor') })).clause.actor).toBeNull();
    await owner.answer(idOf('actor'), 'An usher');
    await owner.dropQuestions();
    const { feature } = await owner.lock();
    expect(feature).toContain(
      'Feature: Hold a seat\n  As an usher\n  I want to hold a seat\n  So that nobody takes it\n\n',
    );
    expect(feature).not.toMatch(/shopper|Decided/);
  });

  test('the answer without an example is named until a scenario shows it', async () => {
    const owner = await refined(draftOf(EXAMPLE));
    const decision = await owner.ask(ASKED);
    expect((await owner.answer(decision, 'A queue opens')).withoutExample).toMatchObject([
      { item: decision },
    ]);
    expect((await owner.amigos(['approve', 'hold', '--dry-run'])).stdout).toMatch(
      /1 decision has no example:\s+What happens/,
    );
    const steps = gherkin('Sold out', 'Given no free seat\nWhen I hold one\nThen I am first in line');
    expect((await owner.edit({ type: 'add-scenario', gherkin: steps, decision })).withoutExample).toEqual([]);
    expect((await owner.answer(decision, 'The shop closes')).stale).toMatchObject([
      { list: 'scenarios', update: null },
    ]);
  });
});

describe('a changed answer', () => {
  /** A model asks, and then puts whatever the answer is into a claim and a scenario. */
  async function answered() {
    const table = await roundTable({ id: 'hold', draft: draftOf(EXAMPLE) });
    const plain = ownerOf(table, 'hold');
    await plain.round();
    table.answers.tester = { questions: [question('no match', 'What happens when nothing matches?')] };
    const [{ id }] = (await plain.round(false)).story.questions;
    const owner = {
      ...plain,
      async round() {
        const outcome = (await plain.view()).story.questions[0].resolution.text.replace('The', 'the');
        const claim = `When nothing matches, ${outcome}`;
        const steps = `Given nothing matches\nWhen the shopper searches the seats\nThen ${outcome}`;
        table.answers.ba = { claims: [{ text: claim, decision: id }] };
        table.answers.tester = {
          scenarios: [{ gherkin: gherkin('Nothing matches', steps), claim, decision: id }],
        };
        return plain.round(false);
      },
    };
    await owner.answer(id, 'The shopper sees "Sold out"');
    await owner.round();
    return { owner, id };
  }

  test('takes what was only proposed for the old one away', async () => {
    const { owner, id } = await answered();
    await owner.answer(id, 'The shopper sees "Try Friday"');
    await owner.round();
    await owner.dropQuestions();
    await owner.acceptAll();
    const { feature, handOff } = await owner.lock();
    expect(feature + handOff).not.toContain('Sold out');
    expect(feature).toMatch(/Rule: .*Try Friday[^]*Then .*Try Friday/);
    expect([feature.includes('Decided'), handOff.includes('## Decisions')]).toEqual([false, true]);
  });

  test('makes what was accepted for the old one stale, also after it was locked', async () => {
    const { owner, id } = await answered();
    await owner.acceptAll();
    await owner.lock();
    await owner.edit({ type: 'reopen', item: id });
    const { stale } = await owner.answer(id, 'The shopper sees "Try Friday"');
    expect(stale.map(({ list }) => list)).toEqual(['claims', 'scenarios']);
    await owner.edit({ type: 'update', items: stale.map(({ item }) => item) });
    expect((await owner.call('lock.review', { story: 'hold' })).difference.other).toContainEqual(
      expect.stringMatching(/goes from “The shopper sees "Sold out"” to “The shopper sees "Try Friday"”/),
    );
    const { feature, handOff } = await owner.lock();
    expect([(feature + handOff).includes('Sold out'), feature.includes('Try Friday')]).toEqual([false, true]);
  });

  test('leaves its items stale when drift is taken in, and none when it is discarded', async () => {
    const { owner, id } = await answered();
    await owner.acceptAll();
    const { file, feature } = await owner.lock();
    const { stale } = await owner.answer(id, 'The shopper sees "Try Friday"');
    owner.write(file, feature.replace('a free seat', 'a vacant seat'));
    await owner.call('lock.amend', { stories: ['hold'] });
    expect((await owner.view()).stale).toEqual(stale);

    await owner.edit({ type: 'reject', items: stale.map(({ item }) => item) });
    await owner.round();
    await owner.dropQuestions();
    await owner.acceptAll();
    await owner.call('lock.discardAmendment', { story: 'hold' });
    await owner.call('lock.restore', { stories: ['hold'] });
    expect(await owner.view()).toMatchObject({ status: 'locked', blockers: [] });
    const { proposals } = await owner.view();
    expect(JSON.stringify(proposals)).not.toContain('Try Friday');
  });

  test('is still exported when the old claim is kept', async () => {
    const { owner, id } = await answered();
    await owner.acceptAll();
    const { stale } = await owner.answer(id, 'The shopper sees "Try Friday"');
    await owner.edit({ type: 'accept', items: stale.map(({ item }) => item) });
    expect((await owner.lock()).feature).toMatch(/Decided:\s+- .*Try Friday/);
  });

  test.each([
    ['names the answer', (decision) => ({ text: 'A reserved book cannot be renewed', decision })],
    ['only echoes it', () => ({ text: 'For a reserved book the renewal is refused' })],
  ])('reaches a model’s claim that %s', async (_name, claim) => {
    const { refine, answers, edit } = await roundTable();
    answers.ba = { questions: [question('reserved')] };
    const [{ id }] = (await refine()).story.questions;
    await edit({ type: 'resolve', item: id, kind: 'answered', text: 'The renewal is refused' });
    answers.ba = { claims: [claim(id)] };
    await edit({ type: 'accept', items: [(await refine()).story.claims[0].id] });
    const { stale } = await edit({ type: 'resolve', item: id, kind: 'answered', text: 'It goes through' });
    expect(stale).toMatchObject([{ list: 'claims' }]);
  });
});

describe('a brief', () => {
  async function asked() {
    const owner = await refined(draftOf(EXAMPLE));
    const { id: brief } = await owner.call('briefs.raise', {
      story: 'hold',
      question: ASKED,
      options: OPTIONS,
    });
    const reply = async (option) => {
      const replaces = (await owner.call('briefs.get', { brief })).answers.map(({ id }) => id);
      await owner.call('briefs.answer', { brief, option, replaces });
      return owner.view();
    };
    return { owner, reply, status: async () => (await owner.call('briefs.get', { brief })).status };
  }

  test('whose answer is changed leaves one answer, and no question as a rule', async () => {
    const { owner, reply } = await asked();
    await reply(1);
    await owner.acceptAll();
    await owner.lock();
    const { stale } = await reply(2);
    await owner.edit({ type: 'reject', items: stale.map(({ item }) => item) });
    await owner.acceptAll();
    const { feature, handOff } = await owner.lock();
    expect(feature + handOff).not.toMatch(/queue|Rule:/);
    expect(feature).toMatch(/→ The shopper is turned away[^]*Then the shopper is turned away/);
  });

  test('says what each answer does to the approval', async () => {
    const { owner, reply } = await asked();
    await reply(1);
    await owner.lock();
    const [{ id: brief }] = (await owner.json(['brief', 'list'])).briefs;
    const said = [];
    for (const answer of [{ option: 2 }, { text: 'Ask the usher' }, { option: 1 }]) {
      const replaces = (await owner.call('briefs.get', { brief })).answers.map(({ id }) => id);
      const { effects } = await owner.call('briefs.answer', { brief, ...answer, replaces });
      said.push(`${(await owner.view()).status}: ${effects.at(-1).split('.')[0]}`);
    }
    expect(said).toEqual([
      'amending: This opens an amendment',
      'amending: This changes the pending amendment',
      'locked: The story is as it was approved again',
    ]);
  });

  test('follows an answer that is changed in the story, and an undo', async () => {
    const { owner, reply, status } = await asked();
    const { id } = (await reply(1)).story.questions.at(-1);
    await owner.edit({ type: 'reopen', item: id });
    expect(await status()).toBe('withdrawn');
    await owner.call('story.undo', {});
    expect(await status()).toBe('answered');
    await owner.answer(id, OPTIONS[1].text);
    expect((await owner.json(['brief', 'list'])).briefs).toMatchObject([{ status: 'answered' }]);
    expect((await reply(1)).story.questions.at(-1).resolution.text).toBe(OPTIONS[0].text);
  });

  test('about a column is open nowhere else, and the table is as it was, once its amendment is discarded', async () => {
    const owner = ownerOf(await testWorkspace({ example: true }), 'retry');
    const about = (await owner.view()).blockers.find(({ kind }) => kind === 'unspecified').item;
    await owner.lock({ deferOpen: 'After the pilot' });
    const before = await owner.view();
    const { id: brief } = await owner.call('briefs.raise', { story: 'retry', about });
    await owner.call('briefs.answer', { brief, option: 1, as: 'developer' });
    expect((await owner.view()).status).toBe('amending');

    await owner.call('lock.discardAmendment', { story: 'retry' });
    const after = await owner.view();
    expect([after.status, after.blockers, after.deferred]).toEqual(['locked', [], before.deferred]);
    expect(after.story.tables).toMatchObject([
      { origin: before.story.tables[0].origin, rules: before.story.tables[0].rules },
    ]);
    expect(
      after.story.questions.filter(({ state, resolution }) => state !== 'rejected' && resolution),
    ).toEqual([]);
    expect((await owner.call('briefs.get', { brief })).status).toBe('withdrawn');
  });
});

test('the list, the story, the approval and the report count the same things', async () => {
  const owner = ownerOf(await testWorkspace({ example: true }), 'retry');
  const counts = async () => {
    const { blockers, deferrable } = await owner.call('lock.review', { story: 'retry' });
    const { html } = await owner.call('report.html', { story: 'retry' });
    return [
      (await owner.json(['status'])).stories.find(({ id }) => id === 'retry').blockers,
      (await owner.json(['status', 'retry'])).blockers.length,
      blockers.length + deferrable.length,
      Number(/(\d+) to settle/.exec(html)?.[1] ?? 0),
    ];
  };
  expect(await counts()).toEqual([2, 2, 2, 2]);
  await owner.lock({ deferOpen: 'After the pilot' });
  expect(await counts()).toEqual([0, 0, 0, 0]);
  expect((await owner.call('report.html', { story: 'retry' })).html).toMatch(
    /Deferred.*not idempotent.*After the pilot/,
  );
  await owner.redraft('after 5', 'after 7');
  await owner.ask('And on Sundays?');
  expect(await counts()).toEqual([2, 2, 2, 2]);
});
