import { expect, test } from 'vitest';
import { DRAFT, gherkin, question, roundTable, STEPS } from './support/model-round';
import { item, testWorkspace } from './support/workspace';

const BACKLOG = ['pay a fine', 'reserve a book', 'change my address']
  .map((want) => `As a library member, I want to ${want}, so that I save a trip.`)
  .join('\n');

test('refine imports a file, prints the documented JSON, and has nothing new the second time', async () => {
  const { write, json, amigos } = await testWorkspace();
  write('story.md', DRAFT);
  const round = await json(['refine', 'story.md', '--offline']);
  expect(round).toMatchObject({
    story: expect.any(String),
    reviewer: 'built-in',
    clause: { actor: 'library member', capability: 'to renew a loan', benefit: 'I avoid a late fee' },
    tables: [],
    questions: expect.any(Array),
    outOfScope: [],
  });
  expect(round.scenarios[0]).toMatchObject({
    id: expect.any(String),
    name: expect.any(String),
    origin: 'stated',
    gherkin: expect.stringContaining('Then the loan is due on 15 March'),
  });
  expect((await amigos(['refine', 'story.md'])).stdout).toMatch(new RegExp(`${round.story}[^]*Nothing new`));
});

test('a missing value clause is not asked for, and is filled in with the command that is named', async () => {
  const { addStory, amigos, json } = await testWorkspace();
  const questions = [item({ text: 'Why is it wanted?', topic: 'benefit' })];
  await addStory({ id: 'loan', draft: STEPS, questions });
  expect((await amigos(['refine', 'loan', '--offline'])).stdout).toContain('“amigos answer loan actor TEXT”');
  const { blockers } = await json(['status', 'loan']);
  expect(blockers.map(({ kind }) => kind)).toEqual(['clause', 'clause', 'clause', 'question']);
  expect(await amigos(['answer', 'loan', 'actor', '--defer', 'Later'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Give the actor in words'),
  });
  await json(['answer', 'loan', 'actor', 'As a member']);
  await json(['answer', 'loan', 'capability', 'Renew a loan']);
  await json(['answer', 'loan', 'benefit', 'so that I avoid a fee']);
  expect(await json(['status', 'loan'])).toMatchObject({
    status: 'ready',
    clause: { actor: 'member', capability: 'to renew a loan', benefit: 'I avoid a fee' },
  });
});

test('a model failure exits 2, says what to do, and the same command resumes', async () => {
  const { amigos, server, answers, asked } = await roundTable();
  server.script(
    { json: { questions: [question('holds')] } },
    { status: 429, headers: { 'retry-after': '3600' } },
  );
  const failed = await amigos(['refine', 'loan'], server);
  expect(failed).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/60 minutes.*resumes with the Tester/),
  });
  answers.tester = {
    says: 'One \u001b[31mexample.',
    scenarios: [{ gherkin: gherkin('Renewal', STEPS), quote: STEPS }],
  };
  const { stdout } = await amigos(['refine', 'loan'], server);
  expect(stdout).toMatch(/One \[31mexample[^]*stated scenario: Renewal[^]*1 question is open. 200 tokens in/);
  expect(asked()).toEqual(['ba', 'tester', 'tester', 'technician']);
});

test('a batch goes past a story that is refused, stops at a fault that all would meet, and resumes', async () => {
  const { amigos, json, server, write } = await roundTable();
  write('backlog.txt', BACKLOG);
  const args = ['refine', 'backlog.txt', '--role', 'ba'];
  server.script({ text: '', stop: 'refusal' }, {}, { status: 402 });
  const { status, stdout } = await amigos([...args, '--json'], server);
  expect([status, JSON.parse(stdout)]).toMatchObject([
    2,
    {
      stories: [{ title: 'Reserve a book' }],
      failed: [{ failure: { code: 'model-refused' } }],
      left: [expect.any(String)],
      error: { code: 'model-spend-cap' },
    },
  ]);
  expect((await json(args, server)).stories).toHaveLength(3);
  expect(server.requests).toHaveLength(5);
});

test('models chooses a server of one’s own, and refine shows what it would send there', async () => {
  const { amigos, json, server } = await roundTable();
  expect((await amigos(['models', '--endpoint', server.endpoint, '--list'])).stdout).toBe('local-model\n');
  await json(['models', '--provider', 'openai-compatible', '--use', 'local-model', '--role', 'tester']);
  const { requests } = await json(['refine', 'loan', '--show-request']);
  expect(requests).toMatchObject([{ role: 'tester', url: `${server.endpoint}/chat/completions` }]);
  expect(server.requests).toEqual([]);
  expect((await json(['refine', 'loan'])).reviewer).toBe('built-in, local-model');
});

test.each([
  [['refine'], /Name a story/],
  [['refine', 'missing.md'], /No story .* Nor is there such a file/],
  [['refine', 'a title too long for a file name '.repeat(9)], /No story/],
  [['refine', 'loan', '--reply', 'Hello'], /--role/],
  [['models', '--endpoint', 'localhost'], /write an address/],
])('%j cannot run', async (args, message) => {
  const { amigos } = await testWorkspace();
  expect(await amigos(args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test('a German story is refined by a model and exported with German keywords', async () => {
  const steps =
    'Angenommen eine Rechnung über 5 Euro\nWenn ich online zahle\nDann steht "Bezahlt" auf der Rechnung';
  const draft = `Als Kundin möchte ich online zahlen, damit ich kein Bargeld brauche.\n\n${steps}`;
  const { refine, answers, call, read } = await roundTable({ draft });
  answers.tester = { scenarios: [{ gherkin: `Szenario: Zahlung\n${steps}`, quote: steps }] };
  await refine();
  await call('lock.approve', { story: 'loan' });
  const { files } = await call('lock.export', {});
  expect(read(files[0])).toMatch(
    /^# language: de\n[^]*Funktion\S*: [^]*Szenario: Zahlung\n +Angenommen eine Rechnung/,
  );
});
