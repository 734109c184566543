import { describe, expect, test } from 'vitest';
import { isOpen, isWaiting } from '../../shared/story/question';
import { askAbout } from '../../shared/personas/ask-about';
import { accept, answer, chatTable, proposed } from '../../tests/support/chat-round';
import { DRAFT, gherkin, kinds, question, RULE, THIRD } from '../../tests/support/model-round';
import { readReply } from './read-reply';

const FIRST = {
  ba: { claims: [{ label: 'c1', text: 'A member renews a loan at most twice', quote: RULE }] },
  tester: { scenarios: [{ gherkin: THIRD, claim: 'c1' }] },
};

describe('a reply as a chat gives it', () => {
  const JSON_TEXT = '{"story": "loan", "ba": {"says": "A {brace} and a \\"quote\\"."}}';
  test.each([
    ['prose and a fence', `Sure {name}! Here it is:\n\n\`\`\`json\n${JSON_TEXT}\n\`\`\`\n\nAnything {else}?`],
    ['a correction after a first try', `{"story": "x", "ba": {}}\nSorry, I meant:\n${JSON_TEXT}`],
    [
      'a trailing comma and no-break spaces',
      JSON_TEXT.replace(', "ba"', ',\r\n\u00a0\u00a0"ba"').replace('}}', '},}'),
    ],
    ['an object around it', `{"answer": ${JSON_TEXT}}`],
  ])('is read with %s', (_name, text) => expect(readReply(text)).toEqual(JSON.parse(JSON_TEXT)));

  test('is read with real line breaks in a text', () =>
    expect(readReply('{"story": "a\r\nb"}')).toEqual({ story: 'a\nb' }));

  test('is called cut off wherever it ends early', () => {
    const whole = JSON.stringify({ story: 'loan', ...FIRST }, null, 1);
    for (let end = whole.indexOf(':') + 1; end < whole.length; end++)
      expect(() => readReply(`\`\`\`json\n${whole.slice(0, end)}`)).toThrow(/cut off/);
  });
});

describe('one copy and one paste', () => {
  test('take a draft to a locked file, with the Tester’s example under the analyst’s claim', async () => {
    const { ask, round, edit, lock } = await chatTable();
    const { request, seats } = await ask();
    expect(seats).toEqual(['ba', 'tester', 'technician']);
    expect(request).toMatch(
      /You are the Business Analyst[^]*You are the Technician[^]*renewed twice[^]*"tester": \{/,
    );
    expect(request.match(/# Writing Gherkin/g)).toHaveLength(1);

    const { story, followUp } = await round(FIRST);
    expect([story.claims[0].origin.reviewer, followUp]).toEqual(['Our chat', null]);
    await edit(accept(story.claims, story.scenarios));
    expect((await ask()).request).toBeNull();
    expect(await lock()).toMatch(
      /Rule: A member renews a loan at most twice\s+@\S+[^]*Scenario: A third renewal/,
    );
  });

  test('change nothing with a reply that cannot be used, and name the cause', async () => {
    const { ask, replyTo, paste, stored, addStory } = await chatTable();
    await addStory({ id: 'fees', title: 'Waive a fee' });
    const [good, before] = [await replyTo(FIRST), stored()];
    const cases = [
      [' ', /is empty/],
      ['I cannot help with that.', /no JSON object.*Say to the chat/],
      [(await ask()).request, /not valid JSON|the request/],
      [good.slice(0, -40), /cut off/],
      [good.replace('"loan"', '"fees"'), /another story, “Waive a fee”/],
      [good.replace('"Nothing."', '"It is "nothing"."'), /not valid JSON.*nothing/],
      [
        await replyTo({ ...FIRST, technician: { questions: ['Why?'] } }),
        /"technician".*wrong shape.*questions\.0/,
      ],
      [await replyTo({ tester: { examples: [THIRD] } }), /"tester" has no field "examples"/],
      ['{"story": "loan"}', /no seat/],
      [`{"story": ${'['.repeat(100_000)}`, /too deeply/],
    ];
    for (const [text, message] of cases)
      await expect(paste(text)).rejects.toMatchObject({
        code: 'unusable-answer',
        message: expect.stringMatching(message),
      });
    expect(stored()).toBe(before);
  });

  test('add nothing the second time, and are one step to undo', async () => {
    const { replyTo, paste, stored, call } = await chatTable();
    const [reply, before] = [await replyTo(FIRST), stored()];
    await paste(reply);
    const after = stored();
    expect([(await paste(`Again:\n${reply}`)).turns, stored()]).toEqual([[], after]);
    await call('story.undo', {});
    expect(stored()).toBe(before);
    expect((await paste(reply)).turns).toHaveLength(3);
  });

  test('check quotations against a draft that was edited meanwhile, and ask again', async () => {
    const { replyTo, paste, edit, ask } = await chatTable();
    const reply = await replyTo({ ba: { claims: [{ text: RULE, quote: RULE }] } });
    await edit({ type: 'draft', base: DRAFT, text: DRAFT.replace('twice', 'once') });
    expect(kinds((await paste(reply)).story.claims)).toEqual(['proposed proposed']);
    expect((await ask()).seats).toHaveLength(3);
  });

  test('give a follow-up for faults, whose reply mends one and disputes another', async () => {
    const { round, paste, ask } = await chatTable();
    const weak = (name) => ({
      gherkin: gherkin(name, `Given ${name}\nWhen I renew\nThen it works correctly`),
      claim: 'c1',
    });
    const { story, followUp } = await round({
      ...FIRST,
      tester: { scenarios: [weak('a loan'), weak('a hold')] },
    });
    const [one, other] = story.scenarios;
    expect(followUp).toMatch(new RegExp(`Id ${one.id}[^]*Line 4: [^]*Id ${other.id}`));
    const repairs = [
      { id: one.id, gherkin: THIRD },
      { id: other.id, dispute: 'That is the message.' },
    ];
    const mended = await paste(JSON.stringify({ story: 'loan', repairs }));
    expect(proposed(mended.story.scenarios).map(({ gherkin: text, claim }) => [text, claim])).toEqual([
      [other.gherkin, one.claim],
      [THIRD, one.claim],
    ]);
    expect(mended.turns[0].notes).toEqual(['It disputes the fault in “a hold”: That is the message.']);
    expect([mended.followUp, (await ask()).request]).toEqual([null, null]);
  });
});

describe('asking less', () => {
  const asked = (topic, cost) => ({ ...question(topic), cost, recommended: 2, reason: 'It is safer.' });
  const topics = (questions) => questions.map(({ topic }) => topic);

  test('ranks across the seats, keeps the rest waiting, and locks the defaults that the owner accepts', async () => {
    const { round, view, edit, ask, lock, call } = await chatTable();
    const medium = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((number) => asked(`case ${number}`, 'medium'));
    const { story } = await round({
      ba: { ...FIRST.ba, questions: medium },
      tester: FIRST.tester,
      technician: { questions: [asked('outage', 'high'), asked('logging', 'low'), asked('sorting', 'low')] },
    });
    const { blockers, proposals } = await view();
    const open = blockers.filter(({ kind }) => kind === 'question');
    expect([open.length, open[0].message]).toEqual([8, 'What about outage?']);
    expect(topics(story.questions.filter(isWaiting))).toEqual(['case 8', 'case 9']);
    expect(proposals).toContainEqual(
      expect.objectContaining({ text: 'Suggested default: What about logging? Refuse it' }),
    );

    const find = (topic) => story.questions.find((one) => one.topic === topic);
    await edit(accept(story.scenarios, find('logging')));
    expect((await ask()).request).toBeNull();
    const forward = await edit({ type: 'bring-forward', items: [find('case 9').id] });
    await edit(...forward.story.questions.filter(isOpen).map((one) => answer(one, 'Allow it')));
    expect((await call('lock.review', { story: 'loan' })).caveats).toContainEqual(
      expect.objectContaining({ kind: 'waiting', lines: ['What about case 8?'] }),
    );
    const file = await lock();
    expect(file).toMatch(/What about case 9\? → Allow it[^]*What about logging\? → Refuse it/);
    expect(file).not.toMatch(/sorting|case 8/);
  });

  test('calls only those whom an answer concerns, and shows them the consequence that was accepted', async () => {
    const { round, edit, ask } = await chatTable();
    const options = [{ text: 'The hold wins', consequence: 'The member must return it' }];
    const { story } = await round({
      ba: { questions: [{ ...question('holds'), options }, question('fines')] },
    });
    await edit({ ...answer(story.questions[1], 'Next year'), kind: 'deferred' });
    expect((await ask()).request).toBeNull();
    await edit(answer(story.questions[0], 'The hold wins'));
    const { request, seats } = await ask();
    expect(seats).toEqual(['ba', 'tester']);
    expect(request).toContain('acceptedConsequence: The member must return it');
  });

  test('stops after the analyst on a vague story, until its questions are answered', async () => {
    const { round, edit, ask } = await chatTable({ draft: 'Make loans better.' });
    const ba = { tooVague: true, questions: [question('outcome')] };
    const { story } = await round({ ba, tester: undefined, technician: undefined });
    expect((await ask()).request).toBeNull();
    await edit(answer(story.questions[0], 'Members renew online'));
    expect((await ask()).seats).toEqual(['ba', 'tester', 'technician']);
  });

  test('adds other options to the same card, and remembers what the owner asked', async () => {
    const { round } = await chatTable();
    const first = (await round({ technician: { questions: [asked('outage', 'high')] } })).story;
    const input = askAbout(first, first.questions[0].id, 'options');
    const more = {
      ...question('outage'),
      options: [{ text: 'Queue it' }],
      recommended: 1,
      reason: 'Nothing is lost.',
    };
    const { story, turns } = await round({ technician: { questions: [more] } }, input);
    expect(turns).toMatchObject([{ persona: 'technician', prompt: input.reply, about: input.about }]);
    expect(story.questions).toMatchObject([
      {
        options: [{ text: 'Allow it' }, { text: 'Refuse it' }, { text: 'Queue it' }],
        recommended: { option: 2 },
      },
    ]);
  });
});
