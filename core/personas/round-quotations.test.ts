import { describe, expect, test } from 'vitest';
import { supportingWords } from '../../shared/story/supporting-words';
import { DRAFT, gherkin, kinds, roundTable, RULE, STEPS, THIRD } from '../../tests/support/model-round';
import { item } from '../../tests/support/workspace';

describe('quotations', () => {
  test('only what the draft says counts as stated', async () => {
    const { refine, answers } = await roundTable();
    answers.ba = {
      clause: [{ part: 'benefit', text: 'I keep reading' }],
      claims: [
        { text: RULE, quote: RULE },
        { text: 'A renewal costs 2 euros', quote: 'A renewal costs 2 euros' },
        { text: 'Staff approve each renewal', quote: RULE },
      ],
    };
    answers.tester = {
      scenarios: [
        { gherkin: gherkin('Renewal', STEPS), quote: STEPS },
        {
          gherkin: gherkin('Renewal by email', `${STEPS}\nAnd the member gets the email "Renewed"`),
          quote: STEPS,
        },
      ],
    };
    const { story, turns } = await refine();
    expect(kinds(story.claims)).toEqual(['accepted stated', 'proposed proposed', 'proposed proposed']);
    expect(kinds(story.clause)).toEqual(['proposed proposed']);
    expect(kinds(story.scenarios)).toEqual(['accepted stated', 'proposed proposed']);
    expect(story.scenarios[1].origin.why).toMatch(/adds an outcome/);
    expect(turns[0].notes).toEqual([expect.stringMatching(/^1 item that it called stated is a proposal/)]);
    expect(supportingWords(story.claims[2], story.draft)).toEqual([{ quote: RULE }]);
  });

  test('what the draft stops saying is set aside, and is stated again if the words return', async () => {
    const { refine, answers, edit } = await roundTable();
    answers.ba = { claims: [{ text: RULE, quote: RULE }] };
    await refine();
    const text = DRAFT.replace(RULE, 'Renewals are free.');
    await edit({ type: 'draft', base: DRAFT, text });
    expect(kinds((await refine()).story.claims)).toEqual(['rejected stated']);
    expect((await refine()).turns).toEqual([]);
    await edit({ type: 'draft', base: text, text: DRAFT });
    expect(kinds((await refine()).story.claims)).toEqual(['accepted stated']);
  });

  test('a rule, an example and a table that grow in the draft grow with it', async () => {
    const table = '| Overdue | Result |\n|---|---|\n| yes | refuse |';
    const draft = `${DRAFT}\n\n${table}`;
    const { refine, edit } = await roundTable({ draft });
    await refine({ offline: true });
    const text = `${draft}\n| no | renew |`
      .replace('twice', 'twice unless it is late')
      .replace(STEPS, `${STEPS}\nAnd the fee is 0`);
    await edit({ type: 'draft', base: draft, text });
    const { story } = await refine({ offline: true });
    const stated = (items) =>
      items.filter(({ origin }) => origin.kind === 'stated').map(({ state }) => state);
    expect([story.claims, story.scenarios, story.tables].map(stated)).toEqual(Array(3).fill(['accepted']));
    expect([story.claims[0].text, story.scenarios[0].gherkin, story.tables[0].rules.length]).toEqual([
      'A loan can be renewed twice unless it is late.',
      expect.stringContaining('And the fee is 0'),
      2,
    ]);
  });

  test('once a story is approved, a changed draft only makes it stale', async () => {
    const { refine, edit, call, answers } = await roundTable();
    const states = (steps) =>
      (answers.tester = { scenarios: [{ gherkin: gherkin('Renewal', steps), quote: steps }] });
    states(STEPS);
    const [approved] = (await refine()).story.scenarios;
    await call('lock.approve', { story: 'loan' });
    await edit({ type: 'draft', base: DRAFT, text: DRAFT.replace('15 March', '22 March') });
    states(STEPS.replace('15 March', '22 March'));
    expect((await refine()).story.scenarios).toEqual([approved]);
    expect(await call('story.get', { story: 'loan' })).toMatchObject({
      status: 'approved',
      stale: [{ item: approved.id, update: expect.stringContaining('22 March') }],
    });
  });

  test('a person’s scenario is never overwritten: other words for it are a proposal', async () => {
    const own = item({ gherkin: THIRD });
    const { refine, answers } = await roundTable({ scenarios: [own] });
    answers.tester = { scenarios: [{ gherkin: THIRD.replace('Limit reached', 'Sorry') }] };
    const { story } = await refine();
    expect(story.scenarios).toEqual([own, expect.objectContaining({ state: 'proposed', revises: own.id })]);
  });
});
