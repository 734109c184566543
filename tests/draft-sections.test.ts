import { describe, expect, test } from 'vitest';
import { readBacklog } from '../core/import/read-backlog';
import { draftOf, drafted, EXAMPLE, refined } from './basis/owner';
import { DRAFT, gherkin, question, roundTable } from './support/model-round';

const CRITERIA = `## Acceptance criteria\n\n- A hold lasts 10 minutes.\n- ${EXAMPLE}`;
const STEPS = 'Given a fake queue, when the job runs, then it works';
const WITHIN = [
  `- [x] When the queue is down, then retry 5 times\n  - ${STEPS}`,
  '- Rules:\n  - The job must finish quickly\n- Should we cache it?',
  '- WHEN the job fails THEN the worker SHALL log it',
].join('\n');
const TABLE = '| Queue | Retries |\n| --- | --- |\n| up | 0 |\n| down | 5 |';
const wordsOf = ({ story }) =>
  ['claims', 'scenarios', 'tables', 'questions'].map((list) =>
    story[list].map((item) => item.gherkin ?? item.text ?? item.name),
  );

describe('tasks and dev notes', () => {
  test.each([
    ['Tasks / Subtasks', `## Tasks / Subtasks\n\n${WITHIN}\n\n${TABLE}`],
    [
      'Dev Notes',
      `## Dev Notes\n\n### Testing\n\n#### Edge cases\n\n${WITHIN}\n\nScenario: Job\n  Given a job\n  When it runs\n  Then it ends`,
    ],
    ['Tasks', `Tasks:\n${WITHIN}`],
    ['Engineering notes', `**Engineering notes**\n\nIt must be fast.\n\n${STEPS}.\n\n${TABLE}`],
    ['Dev note', `Dev note: ${STEPS}.`],
  ])('under “%s” give nothing, and the approval names them in one line', async (heading, section) => {
    const [owner, plain] = [await drafted(draftOf(CRITERIA, section)), await drafted(draftOf(CRITERIA))];
    const view = await owner.round();
    expect(wordsOf(view)).toEqual(wordsOf(await plain.round()));
    expect(view.unused).toEqual([]);
    const { caveats } = await owner.call('lock.review', { story: owner.id });
    expect(caveats.find(({ kind }) => kind === 'aside').lines).toEqual([`“${heading}”`]);
  });

  test('lend no background and no criteria to the story below them', async () => {
    const notes =
      '## Dev notes\n\nBackground:\n  Given a fake queue\n\n### Acceptance tests\n\n- The queue is faked';
    const { feature } = await (await refined(draftOf(notes, CRITERIA))).lock();
    expect(feature).toMatch(/10 minutes[^]*a free seat|a free seat[^]*10 minutes/);
    expect(feature).not.toContain('queue');
  });

  test('are named to a model, and what it quotes from them is left out', async () => {
    const task = 'The job must retry 5 times';
    const { answers, refine, saved, server } = await roundTable({
      draft: `${DRAFT}\n\n## Tasks\n\n- ${task}\n- ${STEPS}`,
    });
    answers.ba = { claims: [{ text: task, quote: task }] };
    answers.tester = {
      scenarios: [
        { gherkin: gherkin('Job', 'Given a fake queue\nWhen the job runs\nThen it works'), quote: STEPS },
      ],
    };
    await refine({ seats: ['ba', 'tester'] });
    const { claims, scenarios, conversation } = await saved();
    expect(JSON.stringify(server.requests[0].body)).toContain('under “Tasks”. Make no claim');
    expect(JSON.stringify([claims, scenarios])).not.toContain('job');
    expect(conversation[0].notes).toContain('Left out 1 item taken from the draft’s tasks or dev notes.');
  });
});

test('an unused passage is under the draft’s own heading, or under none', async () => {
  const owner = await refined(draftOf('Status: in review', CRITERIA, '## Context\n\nSeats sell out.'));
  expect((await owner.view()).unused.map(({ text, under }) => [text, under])).toEqual([
    ['Status: in review', undefined],
    ['Seats sell out.', 'Context'],
  ]);
});

describe('a criterion’s number', () => {
  const [ONE, TWO] = ['A hold lasts 10 minutes.', 'A seat has one holder.'];
  const claimsOf = async (lines) =>
    wordsOf(await (await drafted(draftOf(`Acceptance criteria:\n${lines}`))).round())[0];

  test.each([
    'N: ',
    '1.N: ',
    'N - ',
    '#N ',
    '[N] ',
    '**N:** ',
    '**N**: ',
    '- N: ',
    'N、',
    'Criterion N: ',
    'SC-00N: ',
  ])('“%s” is no part of its claim', async (style) => {
    for (const first of [1, 2]) {
      const lines = [ONE, TWO].map((text, at) => style.replace('N', first + at) + text);
      expect(await claimsOf(lines.join('\n'))).toEqual([ONE, TWO]);
    }
  });

  test.each([
    '404: the page says so',
    '18: the adult fare applies',
    '1 - 3 seats can be held',
    'Zone 1: a hold is free',
  ])('is not what “%s” starts with', async (text) => expect(await claimsOf(`- ${text}`)).toEqual([text]));
});

describe('a bug or a task', () => {
  test('has its steps to reproduce used by the scenario, which follows them', async () => {
    const draft =
      '## Steps to reproduce\n\n1. Open the basket\n2. Press the button twice\n\n## Expected\n\nThe card is charged once.';
    const owner = await drafted(draft, { kind: 'bug', title: 'Charged twice' });
    expect((await owner.round()).unused).toEqual([]);
    await owner.redraft('button twice', 'button thrice');
    await owner.round();
    await owner.acceptAll();
    await owner.dropQuestions();
    const { feature } = await owner.lock();
    expect(feature.match(/^ *(?:Given|When|Then) .*/gm).map((step) => step.trim())).toEqual([
      'Given I open the basket',
      'When I press the button thrice',
      'Then the card is charged once',
    ]);
    const { stale } = await owner.redraft('the basket', 'the full basket');
    expect(stale).toMatchObject([
      { list: 'scenarios', update: expect.stringContaining('Given I open the full basket') },
    ]);
  });

  test.each(['bug', 'task'])(
    'is named as a %s to a model, whose call for a clause is dropped',
    async (kind) => {
      const { answers, refine, server, call } = await roundTable({
        kind,
        draft: 'Renewing a loan twice fails.',
      });
      answers.ba = {
        clause: [{ part: 'actor', text: 'a member' }],
        questions: [question('benefit', 'Why does it matter?'), question('limit')],
      };
      await refine({ seats: ['ba'] });
      const sent = JSON.stringify(server.requests[0].body.messages);
      expect(sent).toContain(`A ${kind}. It has no value clause: ask for none.`);
      expect(sent).not.toContain('valueClause');
      const { story, blockers } = await call('story.get', { story: 'loan' });
      expect([story.clause, story.questions.map(({ topic }) => topic)]).toEqual([[], ['limit']]);
      expect(blockers.map((blocker) => blocker.kind)).not.toContain('clause');
    },
  );
});

describe('a terminal’s colours', () => {
  const painted = (text) => text.replace(/^(#.*|Tasks:|Title,.*)$/gm, '\u001b[1;36m$1\u001b[0m');

  test.each([`# Hold a seat\n\n${draftOf(CRITERIA)}`, 'Title,Description\nHold,A seat is held'])(
    'change nothing in an import',
    async (text) => {
      const read = (content) => readBacklog('Pasted text', Buffer.from(content));
      expect(await read(painted(text))).toEqual(await read(text));
    },
  );

  test('change nothing in a draft', async () => {
    const text = `# Hold a seat\n\n${draftOf(CRITERIA, `Tasks:\n- ${STEPS}`)}`;
    const outcome = async (draft) => {
      const owner = await drafted('');
      await owner.redraft('', draft);
      const view = await owner.round();
      return [view.title, wordsOf(view), view.unused];
    };
    expect(await outcome(painted(text))).toEqual(await outcome(text));
  });
});

test('a missing part of the clause names its command only in a terminal', async () => {
  const owner = await drafted('Seats can be held.');
  expect(JSON.stringify((await owner.view()).blockers)).not.toContain('amigos');
  expect((await owner.amigos(['status', 'hold'])).stdout).toContain('“amigos answer hold actor TEXT”');
});

test('an amendment is known to only add, until it changes what was approved', async () => {
  const owner = await refined(draftOf(CRITERIA));
  await owner.lock();
  const onlyAdds = async () => (await owner.call('lock.review', { story: owner.id })).onlyAdds;
  await owner.redraft(
    EXAMPLE,
    `${EXAMPLE}\n- A seat has one holder.\n- Given a held seat, when I hold it, then I see "Taken".`,
  );
  await owner.round();
  await owner.acceptAll();
  expect([(await owner.view()).status, await onlyAdds()]).toEqual(['amending', true]);
  const { stale } = await owner.redraft('10 minutes', '15 minutes');
  await owner.edit({ type: 'update', items: [stale[0].item] });
  expect(await onlyAdds()).toBe(false);
});
