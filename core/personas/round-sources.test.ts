import { describe, expect, test } from 'vitest';
import { isOpen, isSuggested } from '../../shared/story/question';
import { accept, answer, chatTable, proposed } from '../../tests/support/chat-round';
import { question, roundTable, RULE, THIRD } from '../../tests/support/model-round';
import { item, readyStory } from '../../tests/support/workspace';

const source = 'docs/lending.md';
const FEES = 'Fees are never rounded down, except for children.';
const LIMIT = 'A loan may be renewed three times.';
const POLICY = `# Lending\n\n${LIMIT}\n\nWe charge by the day. ${FEES}\n`;
const settled = (quote, fields) => ({
  question: 'How is a fee rounded?',
  topic: 'rounding',
  source,
  quote,
  ...fields,
});

async function withPolicy() {
  const box = await chatTable({ scenarios: [item({ gherkin: THIRD })] });
  box.write(source, POLICY);
  await box.call('briefs.saveSettings', { authorities: [source] });
  return box;
}

describe('what a source settles', () => {
  test('is decided in the source’s whole sentence, and exported with its place', async () => {
    const { ask, round, view, lock, write } = await withPolicy();
    expect((await ask()).request).toContain(FEES);
    const { story } = await round({ ba: { settled: [settled('rounded down', { answer: 'Down.' })] } });
    expect(story.questions[0].resolution).toMatchObject({ text: FEES, source: { file: source, line: 5 } });
    expect([(await view()).blockers, (await ask()).request]).toEqual([[], null]);
    expect(await lock()).toContain(`How is a fee rounded? → ${FEES} (docs/lending.md:5)`);
    write(source, POLICY.replace('never', 'always'));
    expect((await view()).stale).toMatchObject([{ item: story.questions[0].id }]);
  });

  test('can be overruled, and is then neither cited nor raised again', async () => {
    const { round, edit, lock } = await withPolicy();
    const [cited] = (await round({ ba: { settled: [settled(FEES)] } })).story.questions;
    await edit(answer(cited, 'Fees are rounded down.'));
    const clash = { ...question('clash'), about: cited.id, contradicts: [{ source, quote: FEES }] };
    expect(
      (await round({ ba: { settled: [settled(FEES)], questions: [clash] } })).story.questions,
    ).toHaveLength(1);
    expect(await lock()).toMatch(/→ Fees are rounded down\.\n/);
  });

  test('closes a question that was open', async () => {
    const { round } = await withPolicy();
    const { story } = await round({
      ba: { questions: [question('rounding')] },
      tester: { settled: [settled(FEES)] },
    });
    expect(story.questions).toMatchObject([{ text: 'What about rounding?', resolution: { text: FEES } }]);
  });

  test('is asked after all when the quotation is not there', async () => {
    const { round } = await withPolicy();
    const { story, turns } = await round({
      ba: { settled: [settled('Fees are rounded to the nearest pound.')] },
    });
    expect([story.questions.map(isOpen), turns[0].notes]).toEqual([
      [true],
      [expect.stringMatching(/did not find/)],
    ]);
  });

  test('is only suggested when an agent cites it, or when it is read from a picture', async () => {
    const { round, session, call } = await withPolicy();
    const base64 =
      'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
    const { files } = await call('sources.attach', { story: 'loan', files: [{ name: 'form.png', base64 }] });
    const pictured = { question: 'What does the button say?', answer: 'Renew', source: files[0] };
    await round({ ba: { settled: [pictured] } });
    session.agent = 'An agent';
    const { story } = await round({ ba: { settled: [settled(FEES)] } }, { again: true });
    expect(story.questions.map(isSuggested)).toEqual([true, true]);
  });
});

describe('a contradiction', () => {
  test('comes first with both quotations, however many questions there are', async () => {
    const { round, view } = await withPolicy();
    const others = [1, 2, 3, 4, 5, 6, 7, 8].map((number) => ({
      ...question(`case ${number}`),
      cost: 'high',
    }));
    const contradicts = [LIMIT, 'Nobody may ever renew.'].map((quote) => ({ source, quote }));
    const clash = { ...question('limit'), cost: 'low', recommended: 1, quote: RULE, contradicts };
    const { story } = await round({ ba: { questions: others }, tester: { questions: [clash] } });
    expect((await view()).blockers[0].message).toBe('What about limit?');
    expect(story.questions.at(-1)).toMatchObject({
      says: RULE,
      contradicts: [{ file: source, line: 3, quote: LIMIT }],
      why: expect.stringMatching(/did not find “Nobody may/),
    });
  });

  test('with an answer is raised in the next round, and only its own answer is locked', async () => {
    const { round, edit, lock } = await withPolicy();
    const [asked] = (await round({ ba: { questions: [question('rounding')] } })).story.questions;
    await edit(answer(asked, 'Always rounded down'));
    const clash = {
      ...question('rounding', 'Policy or answer?'),
      about: asked.id,
      contradicts: [{ source, quote: FEES }],
    };
    const [, raised] = (await round({ ba: { questions: [clash] } })).story.questions;
    expect(raised.says).toBe('Always rounded down');
    await edit(answer(raised, 'Rounded up'));
    expect(
      (await round({ ba: { questions: [{ ...clash, text: 'Which is it?' }] } })).story.questions,
    ).toHaveLength(2);
    const file = await lock();
    expect([file.includes('Always rounded down'), file.includes('rounding? → Rounded up')]).toEqual([
      false,
      true,
    ]);
  });
});

test('a locked scenario that the story would change is amended by proposal, on the owner’s say and once', async () => {
  const { addStory, lock, round, call, edit } = await chatTable();
  const locked = await addStory({ id: 'locked', ...readyStory() });
  const file = await lock('locked');
  const target = locked.scenarios[1];
  const gherkin = target.gherkin.replace('2 times', '3 times');
  const affects = [
    { scenario: target.id, gherkin },
    { scenario: 'nothing', gherkin },
  ];
  const [asked] = (await round({ tester: { questions: [{ ...question('limit'), affects, keeps: 1 }] } }))
    .story.questions;
  const other = async () => (await call('story.get', { story: 'locked' })).story;
  expect(asked.affects).toEqual([{ story: 'locked', scenario: target.id, name: 'A third renewal', gherkin }]);
  expect(proposed((await other()).scenarios)).toEqual([]);

  await edit(answer(asked, asked.options[0].text));
  for (const story of ['loan', 'loan']) await call('personas.amend', { story, question: asked.id });
  const proposals = proposed((await other()).scenarios);
  expect(proposals).toMatchObject([{ revises: target.id, gherkin, origin: { story: 'loan' } }]);
  expect(await lock('locked')).toBe(file);
  expect((await call('story.edit', { story: 'locked', edits: [accept(proposals)] })).status).toBe('amending');
});

test('the Technician reads code only with consent, and code checks what it says of it', async () => {
  const { refine, server, write, git, call } = await roundTable();
  const [file, quote] = ['src/loans.js', 'const MOST_RENEWALS = 5;'];
  write(file, `// Loans\n${quote}\n`);
  git('init', '-q');
  git('add', '.');
  await refine({ seats: ['technician'] });
  expect(server.requests[0].body.tools).toBeUndefined();

  await call('sources.allowCode', { allowed: true });
  const today = [
    { text: 'Five renewals.', file, quote },
    { text: 'No fee.', file, quote: 'const FEE = 0;' },
  ];
  const json = { today, settled: [{ question: 'How many renewals?', source: file, quote }] };
  server.script({ calls: [{ name: 'read_code', input: { file, from: 1, to: 2 } }] }, { json });
  const { story, turns } = await refine({ seats: ['technician'], again: true });
  expect(turns[0]).toMatchObject({
    today: [{ file, line: 2, quote }],
    read: [{ tool: 'read', asked: file }],
  });
  expect(turns[0].notes).toContainEqual(expect.stringMatching(/“No fee\.”.*not found/));
  expect(story.questions.map(isOpen)).toEqual([true]);
});
