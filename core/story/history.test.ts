import { describe, expect, test } from 'vitest';
import { item, readyStory, testWorkspace } from '../../tests/support/workspace';
import { createDispatcher } from '../api/dispatcher';

const BY_TESTER = { kind: 'proposed', persona: 'tester', reviewer: 'built-in' };
const proposal = (id, fields) => item({ id, state: 'proposed', origin: BY_TESTER, ...fields });
const GHERKIN = 'Scenario: A third time\n  When Ann renews again\n  Then she is refused';

async function owner() {
  const box = await testWorkspace();
  await box.addStory({
    ...readyStory(),
    id: 'loan',
    questions: [proposal('often', { text: 'How often?' })],
    invariants: [
      item({ id: 'kept', text: 'No loan is lost' }),
      proposal('moon', { text: 'The moon is round' }),
    ],
  });
  await box.addStory({ id: 'fine', title: 'Pay a fine' });
  const dispatch = createDispatcher(box.session);
  return {
    ...box,
    /** Gives the number of the step. */
    edit: async (edit, story = 'loan') => {
      const result = await dispatch('story.edit', { story, edits: [edit] });
      expect(result.failure).toBeUndefined();
      return result.step;
    },
    story: async (story = 'loan') => (await box.call('story.get', { story })).story,
    file: (story = 'loan') => box.read(`specs/stories/${story}.yaml`),
  };
}

const answer = { type: 'resolve', item: 'often', kind: 'answered', text: 'Twice' };
const remove = { type: 'reject', items: ['kept'] };
const accept = { type: 'accept', items: ['moon'] };
const retitle = (title) => ({ type: 'details', title });
const add = (text) => ({ type: 'add-statement', list: 'invariants', text });

test.each([
  [answer, 'decision on “How often?”'],
  [remove, 'removal of “No loan is lost”'],
  [{ type: 'reject', items: ['moon'] }, 'rejection of “The moon is round”'],
  [accept, 'acceptance of “The moon is round”'],
  [{ type: 'reword', item: 'kept', text: 'No loan is\nforgotten' }, 'change to “No loan is forgotten”'],
  [{ type: 'add-scenario', gherkin: GHERKIN }, 'adding of “A third time”'],
  [add('📚'.repeat(61)), `adding of “${'📚'.repeat(60)}…”`],
  [retitle('New'), 'change of title'],
  [{ type: 'details', tags: ['x'] }, 'change to the story’s details'],
  [{ type: 'details', archived: true }, 'archiving'],
  [{ type: 'background', text: 'Background:\n  Given a library' }, 'change to a Background'],
])('a step is named when it is undone and redone: %j', async (edit, step) => {
  const box = await owner();
  await box.edit(edit);
  expect(await box.call('story.undo', {})).toMatchObject({ story: 'loan', step });
  expect(await box.call('story.redo', {})).toMatchObject({ story: 'loan', step });
});

test('an edit that changes nothing makes no step', async () => {
  const box = await owner();
  await box.edit(remove);
  expect(await box.edit(retitle('Renew a loan'))).toBeUndefined();
});

describe('an earlier step', () => {
  const EDITS = { answer, remove, accept, add: add('Fees are fair'), retitle: retitle('New') };
  const pairs = Object.keys(EDITS).flatMap((one) =>
    Object.keys(EDITS).flatMap((other) => (one === other ? [] : [[one, other]])),
  );
  const plain = (story) =>
    JSON.stringify([
      story.title,
      ...[...story.questions, ...story.invariants].map(({ text, state, resolution }) => [
        text,
        state,
        resolution?.text,
      ]),
    ]);

  test.each(pairs)('%s is taken back, and the later %s stays', async (first, later) => {
    const [box, without] = [await owner(), await owner()];
    const start = await box.story();
    const step = await box.edit(EDITS[first]);
    await box.edit(EDITS[later]);
    const both = await box.story();
    await without.edit(EDITS[later]);
    await box.call('story.undo', { step });
    expect(plain(await box.story())).toBe(plain(await without.story()));
    expect(await box.call('story.undo', { step })).toEqual({ story: null });

    await box.call('story.undo', {});
    expect(await box.story()).toEqual(start);
    await box.call('story.redo', {});
    await box.call('story.redo', {});
    expect(await box.story()).toEqual(both);
  });

  test.each([
    ['changes the same card', accept, { type: 'reword', item: 'moon', text: 'It is flat' }],
    [
      'rests on it',
      answer,
      { type: 'add-statement', list: 'claims', text: 'Twice at most', decision: 'often' },
    ],
    ['changes the same field', retitle('One'), retitle('Two')],
  ])('is refused while a later one %s, and can be reached through that', async (_, first, later) => {
    const box = await owner();
    const start = box.file();
    const step = await box.edit(first);
    await box.edit(later);
    const both = box.file();
    await expect(box.call('story.undo', { step })).rejects.toThrow(
      /^The .* cannot be undone: later work depends on it/,
    );
    expect(box.file()).toBe(both);
    await box.call('story.undo', {});
    await box.call('story.undo', { step });
    expect(box.file()).toBe(start);
  });
});

test('undo in a story leaves the other stories alone', async () => {
  const box = await owner();
  const start = box.file();
  await box.edit(remove);
  const step = await box.edit(retitle('Pay up'), 'fine');
  expect(await box.call('story.undo', { story: 'loan' })).toMatchObject({
    story: 'loan',
    title: 'Renew a loan',
  });
  expect(await box.call('story.undo', { story: 'loan' })).toEqual({ story: null });
  expect([box.file(), (await box.story('fine')).title]).toEqual([start, 'Pay up']);
  expect(await box.call('story.undo', { story: 'loan', orSteps: [step] })).toMatchObject({ story: 'fine' });
});

test('archiving several stories is one step, and is all or nothing', async () => {
  const box = await owner();
  const files = () => [box.file(), box.file('fine')];
  const start = files();
  await expect(box.call('story.archive', { stories: ['loan', 'gone'], archived: true })).rejects.toThrow(
    /No story/,
  );
  expect(files()).toEqual(start);
  expect(await box.call('story.archive', { stories: ['loan', 'fine'], archived: true })).toEqual({
    changed: 2,
  });
  expect(await box.call('story.undo', { story: 'loan' })).toEqual({ story: null });
  expect(await box.call('story.undo', {})).toMatchObject({ step: 'archiving of 2 stories' });
  expect(files()).toEqual(start);
});

test('a round of three personas is one step', async () => {
  const box = await owner();
  const start = box.file();
  expect((await box.call('personas.refine', { story: 'loan', offline: true })).turns).toHaveLength(3);
  expect(await box.call('story.undo', {})).toMatchObject({ step: 'personas’ review' });
  expect(box.file()).toBe(start);
});

test('an approval ends the history of its story, and of no other', async () => {
  const box = await owner();
  await box.edit(retitle('Pay a fee'), 'fine');
  const step = await box.edit(answer);
  await box.edit(accept);
  await box.call('story.undo', {});
  await box.call('lock.approve', { story: 'loan' });
  const approved = box.file();
  await expect(box.call('story.redo', {})).rejects.toThrow('the story has been approved since');
  await box.edit(remove);
  await box.call('lock.export', {});
  await box.call('story.undo', { story: 'loan' });
  for (const choice of [{ story: 'loan' }, { step }, {}, { story: 'loan' }])
    await expect(box.call('story.undo', choice)).rejects.toThrow(
      'An approval cannot be undone, only amended',
    );
  expect(box.file()).toBe(approved);
  expect(await box.call('story.undo', {})).toMatchObject({ story: 'fine' });
});
