import { describe, expect, test } from 'vitest';
import { DRAFT, kinds, roundTable, RULE, THIRD } from '../../tests/support/model-round';

describe('a round', () => {
  test('asks the three in order, each seeing what came before, and counts the tokens', async () => {
    const { refine, answers, server, asked } = await roundTable();
    answers.ba = { says: 'One rule.', claims: [{ text: 'Renewing is free' }] };
    answers.tester = { scenarios: [{ gherkin: THIRD, claim: 'Renewing is free' }] };
    const events = [];
    const { story, turns, reviewers } = await refine({}, { onProgress: (event) => events.push(event) });

    expect(asked()).toEqual(['ba', 'tester', 'technician']);
    expect(server.requests[1].text).toContain('Renewing is free');
    expect(server.requests[2].text).toContain('A third renewal');
    expect(story.scenarios[0].claim).toBe(story.claims[0].id);
    expect(story.claims[0].origin).toEqual({ kind: 'proposed', persona: 'ba', reviewer: reviewers[0] });
    expect(turns[0].tokens).toEqual({ input: 100, cached: 30, output: 20 });
    expect(events.find(({ type }) => type === 'sent').request.body).toEqual(server.requests[0].body);
    expect(events).toContainEqual({
      seat: 'ba',
      type: 'writing',
      says: 'One rule.',
      items: ['Renewing is free'],
    });
  });

  test('keeps finished work when a persona fails, never falls back, and resumes there', async () => {
    const { refine, server, saved, asked } = await roundTable();
    server.script({ json: { claims: [{ text: RULE, quote: RULE }] } }, { status: 402 });
    await expect(refine()).rejects.toMatchObject({ code: 'model-spend-cap' });
    expect(await saved()).toMatchObject({
      claims: [{ text: RULE }],
      scenarios: [],
      conversation: [{ persona: 'ba' }],
    });
    await refine();
    expect(asked()).toEqual(['ba', 'tester', 'tester', 'technician']);
  });

  test('stores nothing of an answer that is cancelled halfway', async () => {
    const { refine, server, saved } = await roundTable();
    const before = await saved();
    server.script({ json: { says: 'A long remark. '.repeat(20) }, fault: 'stall' });
    const controller = new AbortController();
    const onProgress = ({ type }) => type === 'writing' && controller.abort();
    await expect(refine({}, { signal: controller.signal, onProgress })).rejects.toMatchObject({
      code: 'cancelled',
    });
    expect(await saved()).toEqual(before);
  });

  test('keeps what a person types meanwhile, and checks quotations against it', async () => {
    const { refine, server, edit, asked } = await roundTable();
    const text = DRAFT.replace('twice', 'once');
    let release;
    server.script({
      json: { claims: [{ text: RULE, quote: RULE }] },
      hold: new Promise((go) => (release = go)),
    });
    const onProgress = ({ type }) =>
      type === 'sent' && edit({ type: 'draft', base: DRAFT, text }).then(release);
    const { story } = await refine({ seats: ['ba'] }, { onProgress });
    expect([story.draft, kinds(story.claims)]).toEqual([text, ['proposed proposed']]);
    await refine({ seats: ['ba'] });
    expect(asked()).toEqual(['ba', 'ba']);
  });

  test('sends nothing offline, and a model still looks afterwards', async () => {
    const { refine, asked } = await roundTable();
    const { story } = await refine({ offline: true });
    expect([asked(), story.conversation[0].reviewer, kinds(story.claims)]).toEqual([
      [],
      'built-in',
      ['accepted stated'],
    ]);
    await refine();
    expect(asked()).toHaveLength(3);
  });

  test('refuses an empty story, and a blind-spot review by the built-in rules', async () => {
    const { refine } = await roundTable({ draft: ' ' });
    await expect(refine()).rejects.toMatchObject({ code: 'empty-story' });
    const other = await roundTable();
    await expect(other.refine({ seats: ['blind-spot'], offline: true })).rejects.toMatchObject({
      code: 'no-model',
    });
  });
});

test('accepting a split makes the stories', async () => {
  const { refine, answers, edit, call } = await roundTable();
  const part = (title) => ({
    title,
    actor: 'member',
    capability: `to ${title}`,
    benefit: 'I save a trip',
    gherkin: THIRD,
  });
  answers.ba = { split: [part('renew'), part('return')] };
  await edit({ type: 'accept', items: [(await refine()).story.splits[0].id] });
  const parts = (await call('story.list', {})).stories.filter(({ id }) => id !== 'loan');
  expect(parts.map(({ title, scenarios }) => [title, scenarios]).sort()).toEqual([
    ['renew', 1],
    ['return', 1],
  ]);
});

test('code reads the draft’s table and finds the gaps in a model’s, which stays a proposal', async () => {
  const draft = `${DRAFT}\n\n| Overdue | Result |\n|---|---|\n| yes | refuse |\n| no | renew |`;
  const { refine, answers, call } = await roundTable({ draft });
  const conditions = [{ name: 'Member', type: 'enum', values: ['adult', 'child', 'staff'] }];
  const table = {
    name: 'Length',
    conditions,
    outcomes: ['Days'],
    rules: [{ when: ['adult'], then: ['14'] }],
  };
  answers.tester = { tables: [table, { ...table, name: 'Ragged', rules: [{ when: [], then: [] }] }] };
  const { story, turns } = await refine();
  expect(kinds(story.tables)).toEqual(['accepted stated', 'proposed proposed']);
  expect(turns[1].notes).toEqual([expect.stringContaining('Ragged')]);
  const { blockers } = await call('story.get', { story: 'loan' });
  expect(
    blockers
      .filter(({ kind }) => kind === 'unspecified')
      .map(({ message }) => message)
      .join(),
  ).toMatch(/child.*staff/);
});
