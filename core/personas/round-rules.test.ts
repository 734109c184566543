import { expect, it } from 'vitest';
import { CLAIMS, notice, refund, refundStory, RULES } from '../../tests/support/rules';
import { testWorkspace } from '../../tests/support/workspace';

const story = 'refund';
const EXACTLY = 'What should happen when the notice is exactly 48 hours?';

async function chat(fields) {
  const box = await testWorkspace();
  await box.addStory(refundStory(fields));
  const view = () => box.call('story.get', { story });
  return {
    ...box,
    view,
    asked: async () => (await view()).blockers.map(({ message }) => message),
    accept: (...items) => box.call('story.edit', { story, edits: [{ type: 'accept', items }] }),
    async reply(seats) {
      const { request } = await box.call('personas.ask', {
        story,
        reply: 'Look at the rules.',
        seats: ['ba', 'tester', 'technician'],
      });
      const id = [...request.matchAll(/"request": ?"([^"]+)"/g)].at(-1)[1];
      const said = Object.fromEntries(
        ['ba', 'tester', 'technician'].map((seat) => [seat, { says: 'Done.', ...seats[seat] }]),
      );
      return box.call('personas.answer', {
        story,
        reviewer: 'chat',
        text: JSON.stringify({ story, request: id, ...said }),
      });
    },
  };
}

it('makes a table of claims from the same reply, which asks in the place of any seat', async () => {
  const box = await chat({ claims: [] });
  const edge = (topic, text) => ({
    topic,
    text,
    options: [{ text: 'Refund it' }, { text: 'Keep the money' }],
  });
  await box.reply({
    ba: {
      claims: ['early', 'late'].map((label) => ({ label, text: CLAIMS[label] })),
      questions: [edge('two-days', 'Is a booking refunded two days ahead?')],
    },
    tester: {
      rules: [
        RULES.early,
        RULES.late,
        ...['two-days', 'tie'].map((question) => ({
          question,
          decides: 'Refund',
          when: [notice('48 hours')],
        })),
      ],
    },
    technician: { questions: [edge('tie', 'Which side does the very second of the limit fall on?')] },
  });
  expect(await box.asked()).toEqual([EXACTLY]);
  const { story: saved } = await box.accept((await box.view()).story.tables[0].id);
  expect(saved.claims.map(({ state }) => state)).toEqual(['accepted', 'accepted']);
});

it('keeps a proposed column when its claim is tidied, and doubts an accepted one', async () => {
  const box = await chat();
  const rewording = (text) => ({ claims: [{ label: 'tidy', revises: 'late', text }] });
  const acceptRewording = async () =>
    box.accept((await box.view()).story.claims.find(({ state }) => state === 'proposed').id);
  await box.reply({
    ba: rewording('Nothing is paid back with under 48 hours of notice.'),
    tester: { rules: [RULES.early, refund('tidy', '0%', notice('under 48 hours'))] },
  });
  const [table] = (await acceptRewording()).story.tables;
  expect(await box.asked()).toEqual([EXACTLY]);
  await box.accept(table.id);
  await box.reply({ ba: rewording('Guests lose their money at 48 hours or less.') });
  expect((await acceptRewording()).stale).toMatchObject([{ item: table.id }]);
});

it('asks nothing twice while a correction of the table waits', async () => {
  const box = await chat();
  await box.reply({ tester: { rules: [RULES.early, RULES.late] } });
  const [{ id }] = (await box.view()).story.tables;
  await box.accept(id);
  await box.call('tables.settle', {
    story,
    column: (await box.view()).blockers[0].item,
    kind: 'answered',
    outcomes: ['50%'],
  });
  const rules = [
    { when: ['over 72 hours'], then: ['100%'] },
    { when: ['under 48 hours'], then: ['0%'] },
  ];
  const conditions = [{ name: 'Notice', type: 'duration' }];
  await box.reply({
    tester: { tables: [{ revises: id, name: 'Refund', conditions, outcomes: ['Refund'], rules }] },
  });
  const { story: saved, blockers } = await box.view();
  expect([saved.tables.length, saved.claims.length, blockers]).toEqual([2, 4, []]);
});
