import { describe, expect, it } from 'vitest';
import { parseScenario } from '../../shared/gherkin/parse-scenario';
import { testWorkspace } from '../support/workspace';
import { loans, OPTIONS, QUESTION } from './loans';

const REWORDED =
  'Scenario: A third renewal\n  Given a loan that was renewed 2 times\n  When the member renews the loan\n  Then the due date moves by 7 days';
const kinds = ({ blockers }) => blockers.map(({ kind }) => kind);
const proposed = ({ story }) => story.scenarios.filter(({ state }) => state === 'proposed');

async function lockedLoans() {
  const box = await loans({ story: { questions: [] } });
  await box.call('lock.approve', { story: 'loan' });
  const [feature] = (await box.call('lock.export', {})).files;
  return { ...box, feature };
}

describe('an answer', () => {
  it('records who, when and why, closes the question and proposes a scenario', async () => {
    const box = await loans();
    const brief = await box.raise();
    expect(kinds(await box.view())).toEqual(['brief']);

    await box.answer(brief, { option: 1, why: 'Reservations come first', as: 'developer' });
    const view = await box.view();
    expect(view.status).toBe('ready');
    expect(view.story.questions[0].resolution).toEqual({
      kind: 'answered',
      text: 'The renewal is refused',
      by: 'developer',
      at: expect.stringMatching(/^\d{4}-/),
      why: 'Reservations come first',
    });
    expect(proposed(view).map(({ gherkin }) => gherkin.split('\n'))).toEqual([
      [
        'Scenario: The renewal is refused',
        '  Given another member has reserved the book',
        '  When the member renews the loan',
        '  Then the renewal is refused',
      ],
    ]);
    expect(box.read(brief.file)).toContain('- [x] **1.**');
  });

  it.each([
    ['en', 'Is a fee due?', 'Yes'],
    ['en', 'Which?', '@skip | a\n"""\nScenario: other'],
    ['de', 'Ist eine Gebühr fällig?', 'Es fällt keine Gebühr an'],
    ['ja', '料金はかかりますか？', '料金はかからない'],
  ])('proposes one valid scenario in %s for %j and %j', async (language, question, text) => {
    const box = await loans({ story: { language, scenarios: [] } });
    await box.answer(await box.raise({ question, options: OPTIONS }), { text });
    const { scenario, faults } = parseScenario(proposed(await box.view())[0].gherkin, language);
    expect(faults).toEqual([]);
    expect(scenario.steps.at(-1).keywordType).toBe('Outcome');
  });

  it('fills an unspecified column, and a later one takes its place', async () => {
    const { call } = await testWorkspace({ example: true });
    const view = () => call('story.get', { story: 'retry' });
    const about = (await view()).blockers.find(({ kind }) => kind === 'unspecified').item;
    const { id } = await call('briefs.raise', { story: 'retry', about });
    const { brief } = await call('briefs.get', { brief: id });
    expect(brief.options.map(({ text }) => text)).toEqual(['retried', 'marked as dead']);
    expect(kinds(await view())).not.toContain('unspecified');

    const first = await call('briefs.answer', {
      brief: id,
      option: 1,
      as: 'developer',
      why: 'Events matter',
    });
    expect((await view()).story.tables[0].rules[2]).toMatchObject({
      then: ['retried'],
      origin: { by: 'developer', why: 'Events matter' },
    });
    await call('briefs.answer', { brief: id, option: 2, replaces: [first.view.answers[0].id] });
    const after = await view();
    expect(after.story.tables[0].rules.map(({ then }) => then[0])).toEqual([
      'retried',
      'marked as dead',
      'marked as dead',
    ]);
    expect(proposed(after).map(({ gherkin }) => gherkin)).toEqual([
      expect.stringMatching(/Then .*marked as dead/),
    ]);
    expect(kinds(after)).toEqual(['question']);
  });

  it('is not needed once the question or the column is settled in the story', async () => {
    const { call } = await testWorkspace({ example: true });
    const { blockers } = await call('story.get', { story: 'retry' });
    const column = blockers.find(({ kind }) => kind === 'unspecified').item;
    for (const about of [column, 'waiting']) await call('briefs.raise', { story: 'retry', about });
    await call('tables.settle', { story: 'retry', column, kind: 'answered', outcomes: ['retried'] });
    const edits = [{ type: 'resolve', item: 'waiting', kind: 'answered', text: 'An hour' }];
    expect(kinds(await call('story.edit', { story: 'retry', edits }))).toEqual([]);
    expect((await call('briefs.list', {})).briefs.map(({ status }) => status)).toEqual([
      'answered',
      'answered',
    ]);
  });

  it('can defer a brief and answer it later, or withdraw it and leave the question open', async () => {
    const box = await loans();
    await box.answer(await box.raise(), { kind: 'withdrawn', text: 'Asked too early' });
    expect(kinds(await box.view())).toEqual(['question']);
    const brief = await box.raise();
    expect((await box.answer(brief, { kind: 'deferred', text: 'Next quarter' })).view.status).toBe(
      'deferred',
    );
    expect(kinds(await box.view())).toEqual([]);
    expect((await box.answer(brief, { option: 2 })).view.status).toBe('answered');
  });

  it.each([
    [{ option: 3 }, 'This brief has no option 3. Its options are 1, 2.'],
    [{}, 'Choose an option (1, 2), or answer in your own words.'],
    [{ kind: 'deferred', text: ' ' }, 'Give a reason.'],
  ])('is refused as %j, and nothing changes', async (reply, message) => {
    const box = await loans();
    await expect(box.answer(await box.raise(), reply)).rejects.toThrow(message);
    expect(await box.inbox()).toMatchObject([{ status: 'open', answers: [] }]);
  });
});

describe('two answers', () => {
  it('that differ are a disagreement until the owner settles it', async () => {
    const box = await loans();
    const brief = await box.raise();
    await box.answer(brief, { option: 1, as: 'developer' });
    const before = (await box.view()).story;
    const { view } = await box.answer(brief, { option: 2, as: 'tester' });
    expect(view).toMatchObject({
      status: 'disagreement',
      waitsFor: 'owner',
      answers: [{ option: 1 }, { option: 2 }],
    });
    expect(await box.view()).toMatchObject({
      story: before,
      blockers: [{ kind: 'brief', waitsFor: 'owner' }],
    });

    const settle = () => box.answer(brief, { option: 2, replaces: view.answers.map(({ id }) => id) });
    await box.call('workspace.setProfile', { role: 'developer' });
    await expect(settle()).rejects.toThrow('Only the owner');
    await box.call('workspace.setProfile', { role: 'owner' });
    expect((await settle()).view.answers).toHaveLength(3);
    const after = await box.view();
    expect(after.status).toBe('ready');
    expect(after.story.claims).toEqual(box.story.claims);
    expect(after.story.questions[0].resolution.text).toBe(OPTIONS[1].text);
    expect(proposed(after)).toHaveLength(1);
    expect(box.read(brief.file).match(/\[.\] \*\*\d/g)).toEqual(['[ ] **1', '[x] **2']);
  });

  it('that agree change the story once', async () => {
    const box = await loans();
    const brief = await box.raise();
    await box.answer(brief, { option: 1, as: 'developer' });
    const before = (await box.view()).story;
    expect((await box.answer(brief, { option: 1, as: 'tester' })).view.status).toBe('answered');
    expect((await box.view()).story).toEqual(before);
  });
});

describe('a ticked box', () => {
  it('is taken in once, and its author may move it', async () => {
    const box = await loans();
    const brief = await box.raise();
    const blank = box.read(brief.file);
    box.tick(brief, 1);
    expect((await box.call('briefs.takeIn', {})).taken).toHaveLength(1);
    expect((await box.call('briefs.takeIn', {})).taken).toEqual([]);
    box.write(brief.file, blank);
    box.tick(brief, 2);
    await box.call('briefs.takeIn', {});
    expect(await box.view()).toMatchObject({
      status: 'ready',
      story: { questions: [{ resolution: { text: OPTIONS[1].text } }] },
    });
  });

  it('beside another is a disagreement that decides nothing', async () => {
    const box = await loans();
    const brief = await box.raise();
    for (const option of [1, 2]) box.tick(brief, option);
    await box.call('briefs.takeIn', {});
    expect(await box.inbox()).toMatchObject([{ status: 'disagreement' }]);
    expect((await box.view()).story).toEqual(box.story);
  });
});

describe('on a locked story', () => {
  it('a developer’s answer opens an amendment, and the feature file stays as approved', async () => {
    const box = await lockedLoans();
    const approved = box.read(box.feature);
    const { effects } = await box.answer(await box.raise({ question: QUESTION, options: OPTIONS }), {
      option: 1,
      as: 'developer',
    });
    expect(effects.at(-1)).toMatch(/opens an amendment/);
    expect((await box.view()).status).toBe('amending');
    await box.call('lock.export', {});
    expect(box.read(box.feature)).toBe(approved);
    expect((await box.call('lock.verify', {})).ok).toBe(true);
  });

  it('a proposed change is adopted by its option, and undone by the other', async () => {
    const box = await lockedLoans();
    const { id, gherkin } = box.story.scenarios[1];
    const brief = await box.raise({
      about: `@scn-${id}`,
      change: `  @scn-${id}\r\n  ${REWORDED.replaceAll('\n', '\r\n  ')}`,
    });
    const { view } = await box.answer(brief, { option: 1 });
    expect(await box.view()).toMatchObject({
      status: 'amending',
      story: { scenarios: [{}, { id, gherkin: REWORDED }, {}] },
    });
    await box.answer(brief, { option: 2, replaces: [view.answers[0].id] });
    expect(await box.view()).toMatchObject({ status: 'locked', story: { scenarios: [{}, { id, gherkin }] } });
  });

  it('a proposed change never overwrites a later edit', async () => {
    const box = await lockedLoans();
    const { id } = box.story.scenarios[1];
    const brief = await box.raise({ about: id, change: REWORDED });
    const gherkin = REWORDED.replace('7', '9');
    await box.call('story.edit', { story: 'loan', edits: [{ type: 'scenario', item: id, gherkin }] });
    await box.answer(brief, { option: 1 });
    expect((await box.view()).story.scenarios.slice(1)).toMatchObject([
      { gherkin },
      { state: 'proposed', revises: id, gherkin: REWORDED },
    ]);
  });
});

it('lists blocking briefs first, then the oldest, and settled ones last', async () => {
  const box = await loans();
  const ids = [];
  for (const blocking of [true, false, true, true])
    ids.push((await box.raise({ question: QUESTION, options: OPTIONS, blocking })).id);
  await box.answer({ id: ids[0] }, { option: 1 });
  expect((await box.inbox()).map(({ brief }) => brief.id)).toEqual([ids[2], ids[3], ids[1], ids[0]]);
});
