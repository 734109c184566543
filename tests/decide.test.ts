import { expect, test } from 'vitest';
import { item, testWorkspace } from './support/workspace';

const origin = { kind: 'proposed', persona: 'technician', reviewer: 'built-in' };
const proposal = (id) => item({ id, state: 'proposed', origin, text: `Keep ${id}` });

test('status lists what is open by id, and answer settles it until the story is ready', async () => {
  const box = await testWorkspace({ example: true });
  const { blockers } = await box.json(['status', 'retry']);
  expect(blockers.map(({ kind }) => kind)).toEqual(['question', 'unspecified']);
  const [question, column] = blockers.map((blocker) => blocker.item);
  const { stdout } = await box.amigos(['status', 'retry']);
  expect(stdout).toContain(`${column}  unspecified: `);
  expect(stdout).toContain('between two attempts?  (By developer)');

  expect(await box.json(['answer', question, '--option', '1'])).toMatchObject({
    text: 'One minute each time',
    status: 'refining',
  });
  expect(await box.json(['answer', 'retry', column, 'marked as dead', '--as', 'developer'])).toMatchObject({
    status: 'ready',
  });
  const { story } = await box.call('story.get', { story: 'retry' });
  expect(story.tables[0].rules.at(-1)).toMatchObject({
    then: ['marked as dead'],
    origin: { by: 'developer' },
  });
});

test('accept and reject take ids, or all of a story', async () => {
  const box = await testWorkspace();
  await box.addStory({ id: 'loan', invariants: ['one', 'two', 'three'].map(proposal) });
  await box.json(['reject', 'two', '--reason', 'Not ours']);
  expect((await box.json(['accept', 'loan', '--all'])).items.map(({ id }) => id)).toEqual(['one', 'three']);
  const { items } = await box.json(['status', 'loan']);
  expect(items.map(({ state }) => state)).toEqual(['accepted', 'rejected', 'accepted']);
});

test.each([
  [['accept', 'outage', 'nothing'], /No story has an item with the id nothing/],
  [['accept', 'retry'], /is a story: add the id/],
  [['answer', 'waiting'], /Give one of/],
  [['answer', 'waiting', 'Soon', '--defer', 'Later'], /Give one of/],
  [['answer', 'waiting', '--option', '3'], /from 1 to 2/],
  [['answer', 'outage', 'Yes'], /outage is neither a question nor an unspecified column/],
  [['status', 'nothing'], /No story has the id, title or tag “nothing”/],
])('%j is refused, and changes nothing', async (args, message) => {
  const box = await testWorkspace({ example: true });
  const before = box.read('specs/stories/retry.yaml');
  expect(await box.amigos(args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(box.read('specs/stories/retry.yaml')).toBe(before);
});

test('report writes the page and names it', async () => {
  const box = await testWorkspace({ example: true });
  const { file } = await box.json(['report', 'pause']);
  expect(file).toBe('amigos-pause-an-endpoint.html');
  expect(box.read(file)).toContain('needs “Retry a failed webhook delivery”');
});

test('accept names the claim that comes along with a scenario, once', async () => {
  const box = await testWorkspace();
  const shown = (id) => item({ id, state: 'proposed', origin, claim: 'rule', gherkin: `Scenario: ${id}` });
  await box.addStory({ id: 'loan', claims: [proposal('rule')], scenarios: [shown('one'), shown('two')] });
  const { stdout } = await box.amigos(['accept', 'one']);
  expect(stdout).toContain('Accepted rule  Claim: Keep rule');
  expect((await box.json(['accept', 'two'])).items.map(({ id }) => id)).toEqual(['two']);
});
