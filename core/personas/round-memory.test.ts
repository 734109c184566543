import { describe, expect, test } from 'vitest';
import { isOpen } from '../../shared/story/question';
import { question, roundTable, THIRD } from '../../tests/support/model-round';
import { item } from '../../tests/support/workspace';

describe('memory', () => {
  test('nothing answered, rejected, reworded or excluded comes back', async () => {
    const { refine, answers, edit, server } = await roundTable({
      outOfScope: [item({ text: 'Paying fines online' })],
    });
    answers.ba = {
      claims: [{ text: 'A renewal needs a valid card' }, { text: 'Staff can renew for a member' }],
      questions: [question('holds', 'What happens when another member has reserved the book?')],
    };
    answers.tester = { scenarios: [{ gherkin: THIRD }] };
    const { story } = await refine();
    await edit(
      { type: 'reject', items: [story.claims[0].id, story.scenarios[0].id], why: 'We have no cards' },
      { type: 'reword', item: story.claims[1].id, text: 'Librarians may renew on request' },
      { type: 'resolve', item: story.questions[0].id, kind: 'answered', text: 'The reservation wins' },
    );
    answers.ba.claims.push({ text: 'Renewals need valid cards.' }, { text: 'Pay a fine online' });
    answers.ba.questions = [
      question('holds'),
      question('other', 'What happens when another member reserved a book?'),
    ];
    answers.tester.scenarios.push({ gherkin: THIRD.replace('A third renewal', 'Over the limit') });

    const { turns } = await refine();
    expect(turns.map(({ items }) => items)).toEqual([[], []]);
    expect(server.requests[3].text).toMatch(/We have no cards\s+changed: true[^]*The reservation wins/);
  });

  test('another number is another claim', async () => {
    const rejected = item({
      state: 'rejected',
      text: 'A member with an overdue loan can renew other loans for 7 days',
    });
    const { refine, answers } = await roundTable({ claims: [rejected] });
    answers.ba = { claims: [{ text: rejected.text.replace('7', '3') }] };
    expect((await refine()).story.claims).toHaveLength(2);
  });

  test('an unchanged story costs nothing, also after plain decisions, unless the person asks again', async () => {
    const { refine, answers, edit, asked } = await roundTable();
    answers.tester = { scenarios: [{ gherkin: THIRD }] };
    const { story } = await refine();
    await edit({ type: 'accept', items: [story.scenarios[0].id] });
    expect([(await refine()).turns, asked().length]).toEqual([[], 3]);
    await refine({ again: true });
    expect(asked()).toHaveLength(6);
  });

  test('a model that never runs out of questions is brought to an end', async () => {
    const { refine, answers, edit } = await roundTable();
    const added = [];
    for (let round = 0; round < 4; round++) {
      answers.ba = {
        questions: [1, 2, 3, 4, 5].map((number) => ({ ...question(`case ${round}${number}`), cost: 'high' })),
      };
      const { story } = await refine({ seats: ['ba'] });
      const open = story.questions.filter(isOpen);
      added.push(open.length);
      await edit(...open.map(({ id }) => ({ type: 'resolve', item: id, kind: 'answered', text: 'Yes' })));
    }
    expect(added).toEqual([5, 5, 2, 0]);
  });

  test('a flood of proposals is kept whole, and a long remark is cut', async () => {
    const { refine, answers } = await roundTable();
    answers.ba = {
      says: 'Words. '.repeat(500),
      claims: Array.from({ length: 20 }, (_, at) => ({ text: `Rule ${at}` })),
    };
    const [turn] = (await refine()).turns;
    expect([turn.items.length, turn.says.length < 610, turn.notes]).toEqual([20, true, undefined]);
  });
});
