import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { mayDiffer } from '../../core/approvals/waiting/may-differ';
import { readLedger } from '../../core/gate/ledger';
import { workspaceGate } from '../../core/gate/workspace-gate';
import { printStory } from '../../core/story/story-file';
import { readStory } from '../../core/story/story-store';
import { wordingOf } from '../../shared/lock/wording';
import { ownerOf } from '../basis/owner';
import { adoptedWorkspace, lockedWorkspace } from '../support/lock';
import { item, testWorkspace } from '../support/workspace';

const QUESTION = ['--question', 'How long?', '--option', 'A week', '--option', 'A month'];
const notices = async (box) => (await box.json(['verify'])).notices.join('\n');

function isSuspect(box) {
  const { snapshot } = readLedger(workspaceGate(box.workspace).layout, box.id).approved;
  return mayDiffer(box.read(`specs/stories/${box.id}.yaml`), snapshot);
}

test('verify names a blocking brief until it is answered, and the gate script lists it', async () => {
  const box = await lockedWorkspace({ git: true });
  await box.call('guard.install', { only: ['claude'] });
  const gate = (...args) =>
    JSON.parse(
      spawnSync(process.execPath, ['specs/gate.cjs', ...args, '--json'], { cwd: box.root, env: box.env() })
        .stdout,
    );
  gate('brief', 'new', box.id, ...QUESTION);
  const listed = gate('brief', 'list', '--open');
  expect(listed).toEqual(await box.json(['brief', 'list', '--open']));
  const [{ id }] = listed.briefs;
  expect(gate('verify')).toMatchObject({
    ok: true,
    notices: expect.arrayContaining([expect.stringContaining(`blocking brief is open: ${id}`)]),
  });
  await box.json(['brief', 'answer', id, '--withdraw', 'Found it']);
  expect(await notices(box)).not.toContain('blocking');
  expect([
    gate('brief', 'list', '--open').briefs.length,
    gate('brief', 'list', box.id).briefs.length,
  ]).toEqual([0, 1]);
});

test.each([
  ['a reworded step', true, ({ scenarios: [one] }) => (one.gherkin = one.gherkin.replace('14', '15'))],
  ['one more step', true, ({ scenarios: [one] }) => (one.gherkin += '\n  And nothing is charged')],
  ['a rejected scenario', true, ({ scenarios: [one] }) => (one.state = 'rejected')],
  ['a new invariant', true, ({ invariants }) => invariants.push(item({ text: 'No fee is negative' }))],
  ['a new title', true, (story) => (story.title = 'Extend')],
  ['a new tag', true, ({ tags }) => tags.push('loan')],
  ['a mere proposal', false, ({ claims }) => claims.push(item({ text: 'Thrice', state: 'proposed' }))],
  ['a comment', false, ({ scenarios: [one] }) => (one.gherkin += '\n  # Agreed in May')],
])('%s in the story is a pending amendment: %s', async (_what, pending, change) => {
  const box = await lockedWorkspace();
  await box.change(box.id, change);
  expect((await notices(box)).includes(`An amendment waits for approval in ${box.id}`)).toBe(pending);
});

test('a story that is as approved is not parsed', async () => {
  expect([isSuspect(await lockedWorkspace()), isSuspect(await adoptedWorkspace())]).toEqual([false, false]);
});

test('a story with a table is parsed once a cell differs', async () => {
  const box = await testWorkspace({ example: true });
  const story = structuredClone(readStory(box.workspace, 'retry'));
  story.tables[0].state = 'accepted';
  const approved = structuredClone(wordingOf(story, []));
  expect(mayDiffer(printStory(story), approved)).toBe(false);
  story.tables[0].rules[0].then[0] = 'something else';
  expect(mayDiffer(printStory(story), approved)).toBe(true);
});

test('a story that cannot be read changes no verdict', async () => {
  const box = await lockedWorkspace();
  box.write(`specs/stories/${box.id}.yaml`, '[');
  expect((await box.json(['verify'])).ok).toBe(true);
});

test('a new, changed or reopened decision is a pending amendment', async () => {
  const box = await lockedWorkspace();
  const owner = ownerOf(box, box.id);
  const waits = async () => (await notices(box)).includes('An amendment waits');
  const question = await owner.ask('May children renew?');
  await owner.answer(question, 'Yes: twice');
  expect(await waits()).toBe(true);
  await owner.lock();
  expect(isSuspect(box)).toBe(false);
  await owner.answer(question, 'Yes');
  expect(await waits()).toBe(true);
  await owner.edit({ type: 'reopen', item: question });
  expect(await waits()).toBe(true);
});
