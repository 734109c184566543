import { expect, test } from 'vitest';
import { chatReply } from './support/own-chat';
import { item, readyStory, testWorkspace } from './support/workspace';

const DRAFT = `As a library member, I want to reserve a book, so that I get it next.

reservations lapse after 3 days obviously. Late fees are rounded down. See docs/policy.md.`;
const POLICY = 'A member can hold 5 reservations.\nLate fees are rounded up.\n';
const question = (text, fields) => ({
  text,
  topic: text,
  options: [{ text: 'Allow it' }, { text: 'Refuse it' }],
  recommended: 2,
  reason: 'It keeps the queue fair.',
  ...fields,
});
const ANSWER = {
  ba: {
    says: 'Three points.',
    claims: [
      { text: 'A reservation lapses after 3 days', quote: 'reservations lapse after 3 days obviously.' },
    ],
    settled: [
      {
        question: 'How many can one member hold?',
        source: 'docs/policy.md',
        quote: 'A member can hold 5 reservations.',
      },
    ],
    questions: [
      question('Can a child reserve?', { cost: 'medium' }),
      question('Is an atlas reservable?', { cost: 'low' }),
    ],
  },
  tester: {
    says: 'One clash.',
    questions: [
      question('Which way are late fees rounded?', {
        quote: 'Late fees are rounded down.',
        contradicts: [{ source: 'docs/policy.md', quote: 'Late fees are rounded up.' }],
      }),
    ],
  },
  technician: { says: 'One risk.', questions: [question('What if the mail bounces?', { cost: 'high' })] },
};

async function asked() {
  const box = await testWorkspace();
  box.write('docs/policy.md', POLICY);
  box.git('init', '-q');
  box.git('add', 'docs');
  await box.addStory({ id: 'hold', draft: DRAFT });
  const { stdout: request, stderr } = await box.amigos(['refine', 'hold', '--ask']);
  return { ...box, request, stderr, reply: chatReply(request, ANSWER) };
}

test('a round goes out by --ask and comes back by --answer, as one ranked list', async () => {
  const { amigos, json, write, request, stderr, reply } = await asked();
  expect(request).toContain('Late fees are rounded up.');
  expect(stderr).toContain('amigos refine hold --answer FILE');
  // As PowerShell saves it.
  write('reply.txt', Buffer.from(`\ufeff${reply.replaceAll('\n', '\r\n')}`, 'utf16le'));
  const { stdout } = await amigos(['refine', 'hold', '--answer', 'reply.txt', '--reviewer', 'Company chat']);
  const inOrder = [
    'Business Analyst (Company chat)',
    'Rests on “reservations lapse after 3 days obviously.” (the draft)',
    'This story says: “Late fees are rounded down.”',
    'A source says: “Late fees are rounded up.” (docs/policy.md:2)',
    '2. Refuse it  (recommended: It keeps the queue fair.)',
    'the mail bounces',
    'a child',
    '“A member can hold 5 reservations.” (docs/policy.md:1)',
    'Suggested defaults',
  ].map((words) => stdout.indexOf(words));
  expect(inOrder, stdout).not.toContain(-1);
  expect(inOrder).toEqual(inOrder.toSorted((one, other) => one - other));
  expect((await amigos(['status', 'hold'])).stdout).toMatch(/default +Question: Is an atlas/);

  const again = await json(['refine', 'hold', '--answer', '-'], { input: reply });
  expect(again).toMatchObject({
    nothingNew: true,
    followUp: null,
    claims: [{ source: { reviewer: 'Company chat' } }],
  });
  expect(await json(['refine', 'hold', '--ask'])).toMatchObject({ request: null });

  const { id } = again.questions.find(({ text }) => text.includes('child'));
  expect((await amigos(['refine', 'hold', '--options', id])).stderr).toContain('Add --ask');
  const about = (await amigos(['refine', 'hold', '--options', id, '--ask'])).stdout;
  const more = question('Can a child reserve?', {
    about: id,
    options: [{ text: 'With a guardian' }],
    recommended: 0,
  });
  const input = chatReply(about, { ba: { says: 'One more.', questions: [more] } });
  expect((await amigos(['refine', 'hold', '--answer', '-'], { input })).stdout).toContain(
    '3. With a guardian',
  );
});

test('what cannot be used ends with 2, names the cause and changes nothing', async () => {
  const { amigos, read, reply } = await asked();
  const before = read('specs/stories/hold.yaml');
  for (const [args, input, cause] of [
    [['hold', '--answer', '-'], reply.slice(0, 400), 'cut off'],
    [['hold', '--answer', '-'], reply.replace('"hold"', '"loan"'), 'another story'],
    [['hold', '--answer', '-'], '', 'empty'],
    [['hold', '--answer', 'missing.txt'], '', 'missing.txt'],
    [['hold', '--answer', 'docs'], '', 'docs'],
    [['hold', '--reviewer', 'Company chat'], '', '--answer'],
    [['--ask'], '', 'one story'],
  ])
    expect(await amigos(['refine', ...args], { input })).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  expect(read('specs/stories/hold.yaml')).toBe(before);
});

test('an affected locked scenario is shown with its amendment, which --amend proposes there', async () => {
  const { addStory, amigos, call } = await testWorkspace();
  const { id, scenarios } = await addStory(readyStory());
  await call('lock.approve', { story: id });
  const gherkin = scenarios[0].gherkin.replace('14 days', '7 days');
  const affects = [{ story: id, scenario: scenarios[0].id, name: 'A first renewal', gherkin }];
  await addStory({
    id: 'hold',
    draft: DRAFT,
    questions: [
      item({ id: 'less', text: 'Renew for less?', affects, options: [{ text: 'Yes', keeps: true }] }),
    ],
  });
  await amigos(['answer', 'hold', 'less', '--option', '1']);
  expect((await amigos(['status', 'hold'])).stdout).toMatch(
    /“A first renewal”[^]*7 days[^]*refine hold --amend less/,
  );
  expect((await amigos(['refine', 'hold', '--amend', 'less'])).stdout).toContain(`is proposed in ${id}`);
  expect((await call('story.get', { story: id })).story.scenarios.at(-1)).toMatchObject({
    state: 'proposed',
    gherkin,
  });
});

test('with no key, “models” names none', async () => {
  const { amigos } = await testWorkspace();
  const { stdout } = await amigos(['models', '--anthropic-workspace', 'wrkspc_7']);
  expect(stdout).toMatch(/built-in rules[^]*workspace: wrkspc_7[^]*--ask/);
  expect(stdout).not.toContain('claude-');
  expect((await amigos(['models', '--anthropic-workspace', ''])).stdout).not.toContain('wrkspc_7');
});
