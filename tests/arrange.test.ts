import { describe, expect, it } from 'vitest';
import { mergeStoryTexts } from '../core/sharing/merge-story';
import { ranked } from '../shared/story/question';
import { adoptedWorkspace, FILE, gateWorkspace, HELD, releasedGate, SUITE, SUITE_FILE } from './support/lock';
import { item, readyStory } from './support/workspace';

const BY_TESTER = { kind: 'proposed', persona: 'tester', reviewer: 'built-in' };
const STORY = 'specs/stories/loan.yaml';
const claim = (id, text) => item({ id, text });
const scenario = (id, under) =>
  item({
    id,
    claim: under.id,
    basis: [{ on: 'claim', id: under.id, text: under.text }],
    gherkin: `Scenario: ${id}\n  Given a loan of the kind "${id}"\n  When the member renews it\n  Then the member sees "${id}"`,
  });
const [TWICE, FEES] = [claim('twice', 'Renew twice'), claim('fees', 'Fees block')];
const ARRANGED = ['Renew twice', 'first', 'second', 'third', 'Fees block', 'owing', 'paid'];

async function open({ fields, settings, locked } = {}) {
  const box = await gateWorkspace();
  await box.call('lock.saveSettings', { gate: HELD, ...settings });
  await box.addStory({
    ...readyStory(),
    id: 'loan',
    claims: [TWICE, FEES],
    scenarios: [
      ...['first', 'second', 'third'].map((id) => scenario(id, TWICE)),
      ...['owing', 'paid'].map((id) => scenario(id, FEES)),
    ],
    ...fields,
  });
  const own = {
    ...box,
    apply: (...edits) => box.call('story.edit', { story: 'loan', edits }),
    move: (id, to) => own.apply({ type: 'move', item: id, ...to }),
    view: () => box.call('story.get', { story: 'loan' }),
    outline: () => [...box.read(FILE).matchAll(/(?:Rule|Scenario): (.*)/g)].map(([, name]) => name),
    async lock() {
      const outcome = await box.call('lock.approve', { story: 'loan', reason: 'It reads better' });
      await box.call('lock.export', {});
      expect(await box.kinds()).toEqual([]);
      return outcome;
    },
  };
  if (locked) await own.lock();
  return own;
}

const MOVES = [
  ['a claim', 'fees', { before: 'twice' }, ['Fees block', 'owing', 'paid', ...ARRANGED.slice(0, 4)]],
  [
    'a scenario down',
    'first',
    { after: 'third' },
    ['Renew twice', 'second', 'third', 'first', ...ARRANGED.slice(4)],
  ],
  [
    'a scenario to another rule',
    'second',
    { claim: 'fees', after: 'owing' },
    ['Renew twice', 'first', 'third', 'Fees block', 'owing', 'second', 'paid'],
  ],
  ['a scenario out of its rule', 'paid', { claim: null }, ['paid', ...ARRANGED.slice(0, -1)]],
];

describe.each(MOVES)('moving %s', (_name, id, to, outline) => {
  it('shows in the first export', async () => {
    const box = await open();
    await box.move(id, to);
    await box.lock();
    expect(box.outline()).toEqual(outline);
  });

  it.each([
    ['rules', true],
    ['comments for rules', false],
  ])('amends a locked file with %s, and keeps the developers’ comments in place', async (_style, rules) => {
    const box = await open({ locked: true, settings: { rules } });
    expect(box.read(FILE).includes('# Rule:')).toBe(!rules);
    for (const name of ['first', 'second', 'paid'])
      box.edit(FILE, new RegExp(`( *)@scn-${name}`), `$1# About ${name}\n$&`);
    await box.move(id, to);
    expect((await box.view()).lock.amending).toBe(true);
    expect(box.outline()).toEqual(ARRANGED);
    await box.lock();
    expect(box.outline()).toEqual(outline);
    for (const name of ['first', 'second', 'paid'])
      expect(box.read(FILE)).toMatch(new RegExp(`\n\n *# About ${name}\n *@scn-${name}`));
    expect(box.read(FILE)).not.toContain('\n\n\n');
    expect((await box.view()).status).toBe('locked');
    expect(releasedGate(box).problems).toEqual([]);
  });

  it('is one step to undo, and goes when its amendment is discarded', async () => {
    const box = await open({ locked: true });
    const before = box.read(STORY);
    await box.move(id, to);
    await box.call('story.undo', {});
    expect(box.read(STORY)).toBe(before);
    await box.call('story.redo', {});
    await box.call('lock.discardAmendment', { story: 'loan' });
    expect(await box.view()).toMatchObject({ status: 'locked', stale: [], lock: { amending: false } });
  });
});

it('names a new order in the amendment', async () => {
  const box = await open({ locked: true });
  await box.move('fees', { before: 'twice' });
  await box.move('paid', { before: 'owing' });
  expect((await box.lock()).difference).toEqual({
    scenarios: [],
    other: [
      'The claims change places: “Fees block”, “Renew twice”.',
      'The scenarios under “Fees block” change places: “paid”, “owing”.',
    ],
  });
});

it('puts a new rule where the map has it in a file that developers have edited', async () => {
  const box = await open({ locked: true });
  box.edit(FILE, /^/, '# Ours\n');
  const early = claim('early', 'Not too early');
  await box.change('loan', ({ claims, scenarios }) => {
    claims.unshift(early);
    scenarios.push(scenario('soon', early));
  });
  await box.lock();
  expect(box.outline()).toEqual(['Not too early', 'soon', ...ARRANGED]);
  expect(box.read(FILE)).toMatch(/^# Ours/);
});

it.each([
  ['as it is', SUITE],
  ['with Windows line endings', SUITE.replaceAll('\n', '\r\n')],
  ['with no last line ending', SUITE.trimEnd()],
])('rearranges a team’s own file %s, and gives back its very bytes on the way back', async (_name, text) => {
  const box = await adoptedWorkspace({ text });
  const [, outline, last] = box.story(box.id).scenarios.map(({ id }) => id);
  const move = async (to) => {
    await box.call('story.edit', { story: box.id, edits: [{ type: 'move', item: last, ...to }] });
    await box.call('lock.approve', { story: box.id, reason: 'It reads better' });
    await box.call('lock.export', {});
    expect(await box.kinds()).toEqual([]);
    return box.read(SUITE_FILE);
  };
  expect(await move({ before: outline })).toMatch(
    /Given a voucher\s+@scn-\w+\s+Scenario: No voucher[^]*# The edge/,
  );
  expect(await move({ after: outline })).toBe(box.locked);
});

it('rests a moved scenario on its new claim, and no longer on the old one', async () => {
  const box = await open();
  await box.move('second', { claim: 'fees' });
  const staleAfter = async (id) =>
    (await box.apply({ type: 'reword', item: id, text: `Another ${id} rule` })).stale.map((one) => one.item);
  expect(await staleAfter('twice')).toEqual(['first', 'third']);
  expect(await staleAfter('fees')).toContain('second');
});

it('carries a rule’s Background along with a scenario, and does not double it on the way back', async () => {
  const box = await open();
  await box.apply({ type: 'background', claim: 'twice', text: 'Background:\n  Given a member' });
  const gherkin = () => box.story('loan').scenarios.find(({ id }) => id === 'first').gherkin;
  const before = gherkin();
  await box.move('first', { claim: 'fees' });
  expect(gherkin()).toContain('Given a member\n  And a loan');
  await box.move('first', { claim: 'twice' });
  expect(gherkin()).toBe(before);
});

it.each([
  ['a card that has gone', 'third', { before: 'first' }, 'That card is no longer there'],
  ['a neighbour that has gone', 'first', { before: 'third' }, 'beside that place is no longer there'],
  ['a neighbour under another claim', 'first', { before: 'paid' }, 'beside that place is no longer there'],
  ['a claim that is none', 'first', { claim: 'paid' }, 'That claim is no longer there'],
  ['a claim under a claim', 'fees', { claim: 'twice' }, 'cannot stand under'],
  ['an unknown id', 'nothing', {}, 'no claim, scenario or question'],
])('refuses a move with %s', async (_name, id, to, message) => {
  const box = await open();
  await box.apply({ type: 'reject', items: ['third'] });
  const before = box.read(STORY);
  await expect(box.move(id, to)).rejects.toThrow(message);
  expect(box.read(STORY)).toBe(before);
});

describe('questions', () => {
  const OPTIONS = [{ text: 'One' }, { text: 'Two', consequence: 'Fewer fees' }, { text: 'Three' }];
  const question = (id, fields) =>
    item({ id, state: 'proposed', origin: BY_TESTER, text: `${id}?`, options: OPTIONS, ...fields });
  const recommended = { option: 1, why: 'It is usual' };
  const withQuestion = (fields) =>
    open({ fields: { questions: [question('often', { recommended, ...fields })] } });
  const setOptions = async (box, options) =>
    (await box.apply({ type: 'options', item: 'often', options })).story.questions[0];

  it('stand where a person puts them, and keep their cost', async () => {
    const questions = ['high', 'medium', 'low'].map((cost) => question(cost, { cost }));
    const box = await open({ fields: { questions } });
    await box.move('low', { before: 'high' });
    const { story, blockers } = await box.move('high', { after: 'medium' });
    expect(ranked(story.questions).map(({ cost }) => cost)).toEqual(['low', 'medium', 'high']);
    expect(blockers.map((one) => one.item)).toEqual(['low', 'medium', 'high']);
    for (const { id } of questions)
      await box.apply({ type: 'resolve', item: id, kind: 'answered', text: 'One' });
    await box.lock();
    expect(box.read(FILE)).toMatch(/low\? → One\n.*medium\? → One\n.*high\? → One/);
  });

  it('that moved to another claim outlive the first', async () => {
    const basis = [{ on: 'claim', id: 'twice', text: TWICE.text }];
    const box = await withQuestion({ about: 'twice', basis, follows: true });
    await box.move('often', { claim: 'fees' });
    const { story } = await box.apply({ type: 'reject', items: ['twice'] });
    expect(story.questions).toMatchObject([{ state: 'proposed', about: 'fees', basis: [{ id: 'fees' }] }]);
  });

  it.each([
    ['moves', [OPTIONS[1], OPTIONS[0]], { ...recommended, option: 0 }],
    ['is removed', [OPTIONS[0], OPTIONS[2]], undefined],
    ['is reworded', [OPTIONS[0], { ...OPTIONS[1], text: 'Ten' }], undefined],
    ['gets another consequence', [OPTIONS[0], { text: 'Two', consequence: 'More fees' }], undefined],
  ])(
    'keep a recommendation only for its own words, when that option %s',
    async (_name, options, expected) => {
      const edited = await setOptions(await withQuestion(), options);
      expect([edited.options, edited.recommended, edited.origin]).toEqual([options, expected, BY_TESTER]);
    },
  );

  it('are not answered by an edit, and are asked once their default has gone', async () => {
    const box = await withQuestion({ suggested: true });
    await setOptions(box, [OPTIONS[0]]);
    expect((await box.view()).blockers).toMatchObject([{ kind: 'question', item: 'often' }]);
  });

  it('keep the answer that was given', async () => {
    const box = await withQuestion();
    await box.apply({ type: 'resolve', item: 'often', kind: 'answered', text: 'Three' });
    await box.lock();
    await expect(setOptions(box, [{ text: 'Four' }])).rejects.toThrow('“Three” is the answer that was given');
    expect((await setOptions(box, [{ text: 'Four' }, OPTIONS[2]])).resolution.text).toBe('Three');
    expect((await box.view()).status).toBe('locked');
  });

  it('refuse an option twice', async () => {
    await expect(setOptions(await withQuestion(), [OPTIONS[0], { text: ' One ' }])).rejects.toThrow(
      'Two options',
    );
  });
});

describe('a comment', () => {
  const comment = (text) => ({ type: 'comment', item: 'twice', text });

  it('changes no item, amends nothing, and reaches no file but the story', async () => {
    const box = await open({ locked: true });
    const before = box.story('loan');
    const view = await box.apply(comment('Ask the zebra'));
    expect(view.story).toEqual({
      ...before,
      comments: [expect.objectContaining({ by: 'owner', at: expect.any(String) })],
    });
    expect(view).toMatchObject({ status: 'locked', stale: [] });
    await box.move('fees', { before: 'twice' });
    await box.lock();
    box.git('init', '-q');
    box.commit();
    expect(box.git('grep', '-l', 'zebra').trim()).toBe(STORY);
  });

  it('is refused when it is empty, long or on nothing', async () => {
    const box = await open();
    await expect(box.apply(comment(' '))).rejects.toThrow('needs some text');
    await expect(box.apply(comment('x'.repeat(501)))).rejects.toThrow('at most 500');
    await expect(box.apply({ ...comment('Hello'), item: 'nothing' })).rejects.toThrow('no item');
  });
});

describe('on two branches', () => {
  it('moves, a rewording and comments all survive the story’s merge', async () => {
    const box = await open();
    const base = box.read(STORY);
    const side = async (...edits) => {
      box.write(STORY, base);
      await box.apply(...edits);
      return box.read(STORY);
    };
    const ours = await side(
      { type: 'move', item: 'second', before: 'first' },
      { type: 'move', item: 'fees', before: 'twice' },
      { type: 'comment', item: 'first', text: 'Ours' },
    );
    const theirs = await side(
      { type: 'move', item: 'third', claim: 'fees', after: 'paid' },
      { type: 'scenario', item: 'second', gherkin: scenario('later', TWICE).gherkin },
      { type: 'comment', item: 'first', text: 'Theirs' },
    );
    box.write(STORY, mergeStoryTexts({ base, ours, theirs }, STORY));
    expect(box.story('loan').comments.map(({ text }) => text)).toEqual(['Ours', 'Theirs']);
    await box.lock();
    expect(box.outline()).toEqual(['Fees block', 'owing', 'paid', 'third', 'Renew twice', 'later', 'first']);
  });

  it('an approved order and an approved rewording merge into a locked story', async () => {
    const box = await open({ locked: true });
    box.git('init', '-qb', 'main');
    box.commit();
    box.git('checkout', '-qb', 'words');
    await box.amend('loan', 'sees "paid"', 'sees "thanks"');
    box.commit();
    box.git('checkout', '-q', 'main');
    await box.move('second', { before: 'first' });
    await box.lock();
    box.commit();
    box.git('merge', '-q', '-X', 'ours', 'words');
    expect(await box.kinds()).toEqual([]);
    expect((await box.view()).lock.amending).toBe(false);
    box.remove(FILE);
    await box.call('lock.export', {});
    expect(box.outline()).toEqual(['Renew twice', 'second', 'first', ...ARRANGED.slice(3)]);
    expect(box.read(FILE)).toContain('thanks');
  });
});

it.each(['move', 'scenario'])('a %s edit never accepts the claim that it files under', async (type) => {
  const unchosen = item({ id: 'free', text: 'Renewals are free', state: 'proposed', origin: BY_TESTER });
  const box = await open({ fields: { claims: [TWICE, FEES, unchosen] } });
  const edit = { type, item: 'paid', claim: 'free' };
  await expect(box.apply(edit)).rejects.toThrow('Accept the claim “Renewals are free” first');
  await box.lock();
  expect(box.read(FILE)).not.toContain('Renewals are free');
  await box.apply({ type: 'accept', items: ['free'] }, edit);
  await box.lock();
  expect(box.outline().slice(-2)).toEqual(['Renewals are free', 'paid']);
});
