import { describe, expect, test } from 'vitest';
import { accept, answer, chatTable, proposed } from '../../tests/support/chat-round';
import { DRAFT, gherkin, kinds, question, roundTable, RULE, THIRD } from '../../tests/support/model-round';
import { item } from '../../tests/support/workspace';

const AGAIN = { again: true };

describe('a claim', () => {
  const SLANG = 'cant renew more than 2 times obviously';
  const withClaim = () =>
    chatTable({
      claims: [item({ id: 'limit', text: SLANG })],
      scenarios: [
        item({ claim: 'limit', gherkin: THIRD, basis: [{ on: 'claim', id: 'limit', text: SLANG }] }),
      ],
    });

  test('gets clean wording on the owner’s say, under the same id, and its examples stand', async () => {
    const { round, edit, lock } = await withClaim();
    const second = gherkin(
      'A second renewal',
      'Given a loan renewed 1 time\nWhen I renew it\nThen it is due on 29 March',
    );
    const { story } = await round({
      ba: { claims: [{ text: 'A loan is renewed at most 2 times', revises: 'limit' }] },
      tester: { scenarios: [{ gherkin: second, claim: 'limit' }] },
    });
    expect(story.claims[0].text).toBe(SLANG);
    const after = await edit(accept(proposed(story.scenarios), proposed(story.claims)));
    expect([after.blockers, after.story.scenarios.map(({ claim }) => claim)]).toEqual([
      [],
      ['limit', 'limit'],
    ]);
    const file = await lock();
    expect(file).toMatch(/Rule: A loan is renewed at most 2 times[^]*A third renewal[^]*A second renewal/);
    expect(file).not.toContain('obviously');
  });

  test('that an answer changes makes its old example stale, and not that answer', async () => {
    const { round, edit } = await withClaim();
    const [asked] = (await round({ ba: { questions: [{ ...question('staff'), about: 'limit' }] } })).story
      .questions;
    await edit(answer(asked, 'Everybody may renew 3 times'));
    const claims = [{ text: 'A loan is renewed at most 3 times', revises: 'limit', decision: asked.id }];
    const { story } = await round({ ba: { claims } });
    expect((await edit(accept(proposed(story.claims)))).stale.map(({ list }) => list)).toEqual(['scenarios']);
  });

  test('is retired only on the owner’s say, and leaves the file', async () => {
    const claims = [item({ id: 'free', text: 'Renewing is free' })];
    const { round, edit, lock, ask } = await chatTable({ claims, scenarios: [item({ gherkin: THIRD })] });
    const retire = [{ id: 'free', why: 'It now costs £1.' }, { id: 'nothing' }];
    const { story, turns } = await round({ ba: { retire } });
    expect([story.claims[0].state, turns[0].notes]).toEqual([
      'accepted',
      [expect.stringContaining('“nothing”')],
    ]);
    await edit(accept(proposed(story.claims)));
    expect((await ask()).request).toBeNull();
    expect(await lock()).not.toContain('Renewing is free');
  });

  test('that nobody has touched gives way to its rewording, with its examples', async () => {
    const { round } = await chatTable();
    const ba = { claims: [{ label: 'c', text: 'Two renewals, no more', quote: RULE }] };
    const [old] = (await round({ ba, tester: { scenarios: [{ gherkin: THIRD, claim: 'c' }] } })).story.claims;
    const { story } = await round(
      { ba: { claims: [{ text: 'A loan has two renewals', revises: old.id }] } },
      AGAIN,
    );
    const [claim, ...others] = proposed(story.claims);
    expect([claim.revises, claim.basis, others]).toEqual([undefined, old.basis, []]);
    expect(proposed(story.scenarios)).toMatchObject([{ claim: claim.id }]);
  });
});

test('a rewording of a scenario moves it under the claim that it names', async () => {
  const claims = [
    item({ id: 'one', text: 'Renewing is free' }),
    item({ id: 'two', text: 'Renewals are limited' }),
  ];
  const { round, edit, lock } = await chatTable({
    claims,
    scenarios: [item({ id: 'own', claim: 'one', gherkin: THIRD })],
  });
  const { story } = await round({
    tester: { scenarios: [{ gherkin: THIRD, revises: 'own', claim: 'two' }] },
  });
  await edit(accept(proposed(story.scenarios)));
  expect(await lock()).toMatch(/Rule: Renewals are limited[^]*A third renewal/);
});

test('a title is proposed, and an exclusion in the owner’s own words is stated', async () => {
  const text = 'Not doing e-books in this one.';
  const { round, edit } = await chatTable({ draft: `${DRAFT}\n\n${text}` });
  const { story, title } = await round({
    ba: { title: 'Renew a loan', outOfScope: [{ text, quote: text }] },
  });
  expect([title, kinds(story.outOfScope)]).toEqual(['Renew online', ['accepted stated']]);
  expect((await edit(accept(story.titles))).title).toBe('Renew a loan');
});

describe('a table', () => {
  const byOwner = { kind: 'answered', by: 'owner', at: '2026-01-05T09:00:00.000Z' };
  const table = () =>
    item({
      id: 'length',
      name: 'Length',
      conditions: [{ name: 'Member', type: 'enum', domain: 'adult,child,staff' }],
      outcomes: [{ name: 'Days' }],
      rules: [
        { id: 'adult', when: ['adult'], then: ['14'] },
        { id: 'child', when: ['child'], then: ['7'] },
        { id: 'staff', when: ['staff'], then: ['28'], origin: byOwner },
      ],
    });
  const lasts = (name, days) =>
    gherkin(name, `Given Pat is 9\nWhen Pat borrows a book\nThen it is due in ${days} days`);

  test('is corrected under the same name, and keeps the column that the owner decided', async () => {
    const { round, edit, view } = await chatTable({ tables: [table()] });
    const conditions = [{ name: 'Member', type: 'enum', values: ['adult', 'child', 'staff'] }];
    const rules = [
      { when: ['adult'], then: [21] },
      { when: ['child'], then: ['7'] },
    ];
    const { story } = await round({
      tester: { tables: [{ name: 'Length', conditions, outcomes: ['Days'], rules }] },
    });
    expect(story.tables[0].rules[0].then).toEqual(['14']);
    await edit(accept(proposed(story.tables)));
    const [corrected, old] = (await view()).story.tables;
    expect(corrected.rules.map(({ id, then }) => `${id} ${then}`)).toEqual([
      'adult 21',
      'child 7',
      'staff 28',
    ]);
    expect([corrected.id, old.state]).toEqual(['length', 'rejected']);
  });

  test('has a column shown in the model’s words in place of code’s, unless they say something else', async () => {
    const { round, edit, view } = await chatTable({ tables: [table()] });
    const edited = table();
    Object.assign(edited.rules[1], { then: ['10'], origin: byOwner });
    const [written] = (await edit({ type: 'put-table', table: edited })).story.scenarios;
    const scenarios = [lasts('Wrong', 12), lasts('A child', 10)].map((text) => ({
      gherkin: text,
      covers: ['child'],
    }));
    const { story, turns } = await round({ tester: { scenarios } });
    const [wrong, right] = proposed(story.scenarios);
    expect([written.covers.rules, wrong.covers]).toEqual([['child'], undefined]);
    expect(right).toMatchObject({
      gherkin: lasts('A child', 10),
      covers: { table: 'length', rules: ['child'] },
    });
    expect(turns[1].notes[0]).toMatch(/“Wrong” is not linked.*Days: 10/);

    await edit(accept(right));
    edited.rules[1].then = ['5'];
    await edit({ type: 'put-table', table: edited });
    expect((await view()).stale).toMatchObject([{ item: right.id, update: null }]);
  });
});

test('a repair that disputes a fault is not asked for again', async () => {
  const { refine, answers, asked } = await roundTable();
  answers.tester = {
    scenarios: [{ gherkin: gherkin('Weak', 'Given a loan\nWhen I renew\nThen it works correctly') }],
  };
  answers.repair = { scenarios: [{ number: 1, dispute: 'Those are the words on the screen.' }] };
  const { turns } = await refine({ seats: ['tester'] });
  expect([asked(), turns[0].notes.at(-1)]).toEqual([
    ['tester', 'repair'],
    expect.stringMatching(/disputes.*screen/),
  ]);
});

test('a model is not called after an analyst who finds the story too vague', async () => {
  const { refine, answers, asked } = await roundTable({ draft: 'Make loans better.' });
  answers.ba = { tooVague: true, questions: [question('outcome')] };
  await refine();
  await refine();
  expect(asked()).toEqual(['ba']);
});

test.each([[[]], [[{ name: 'Staff', type: 'boolean' }]]])(
  'a corrected table keeps a condition’s range and step, with the further conditions %j',
  async (further) => {
    const held = { name: 'Held', type: 'integer', domain: 'at least 0', step: 'I hold <value> tools' };
    const rules = [{ id: 'few', when: ['under 3'], then: ['Yes'] }];
    const old = {
      name: 'Reserving',
      hitPolicy: 'unique',
      conditions: [held],
      outcomes: [{ name: 'Reserved' }],
      rules,
    };
    const { round } = await chatTable({ tables: [item({ id: 'old', ...old })] });
    const conditions = [{ name: 'Held', type: 'integer' }, ...further];
    const when = ['under 4', ...further.map(() => 'No')];
    const tables = [{ revises: 'old', conditions, outcomes: ['Reserved'], rules: [{ when, then: ['Yes'] }] }];
    const { story } = await round({ tester: { tables } });
    expect(proposed(story.tables)[0].conditions[0]).toEqual(held);
  },
);
