import { beforeEach, expect, test } from 'vitest';
import { testWorkspace } from '../../tests/support/workspace';
import { readStories } from '../story/story-store';
import { withSources } from './entry-sources';
import { ImportPlan } from './plan-import';
import { undoable, undoImport } from './undo-import';

let box;
beforeEach(async () => void (box = await testWorkspace()));

const entry = (key, sources, more?) => ({
  key,
  tracker: 'jira',
  title: key,
  draft: `About ${key}`,
  line: 1,
  verbatim: false,
  sources,
  ...more,
});
const rules = (content) => ({ name: 'Rules.md', content, shared: true });
const stories = () => readStories(box.workspace).stories;
const contents = () =>
  stories().map(({ attachments = [] }) => attachments.map(({ file }) => box.workspace.readText(file)));

async function bring(entries, leaveOut = []) {
  const plan = new ImportPlan(box.session);
  const result = plan.add('a.md', await withSources({ format: 'text', entries, notes: [] }), { leaveOut });
  await box.workspace.write(undoable(box.workspace, ['a.md'], plan.changes()).changes);
  return { outcomes: result.stories.map(({ outcome }) => outcome), notes: result.notes };
}

test('a shared source is stored once, replaced by name, and put back by undo', async () => {
  const backlog = (text) => [
    entry('A-1', [rules(text), { name: 'Talk.md', content: 'Hi' }]),
    entry('A-2', [rules(text)]),
  ];
  await bring(backlog('Old'), [1]);
  await bring(backlog('Old'), [0]);
  expect((await bring(backlog('Old'))).outcomes).toEqual(['unchanged', 'unchanged']);
  expect((await bring(backlog('New'))).outcomes).toEqual(['updated', 'updated']);
  expect([contents(), box.workspace.list('specs/attachments/_shared')]).toEqual([
    [['New', 'Hi'], ['New']],
    ['rules.md'],
  ]);
  await undoImport(box.workspace, false);
  expect(contents()).toEqual([['Old', 'Hi'], ['Old']]);
});

test.each([false, true])('an import leaves a file that a person attached (shared: %s)', async (shared) => {
  const ticket = (content) => [entry('A-1', [{ name: 'Fees.md', content, shared }])];
  const attach = (text) =>
    box.call('sources.attach', { story: stories()[0].id, files: [{ name: 'Fees.md', base64: btoa(text) }] });
  await bring([entry('A-1', [])]);
  await attach('Mine');
  expect(await bring(ticket('Mine'))).toEqual({ outcomes: ['unchanged'], notes: [] });
  const { outcomes, notes } = await bring(ticket('Theirs'));
  expect([outcomes, contents()]).toEqual([['unchanged'], [['Mine']]]);
  expect(notes[0].message).toMatch(/“Fees.md” is not attached. .+ attached another file of this name/);

  await box.call('sources.detach', { story: stories()[0].id, files: ['Fees.md'] });
  await bring(ticket('Theirs'));
  expect(contents()).toEqual([['Theirs']]);
  await attach('Corrected');
  await bring(ticket('Theirs'));
  expect(contents()).toEqual([['Corrected']]);
});

test('features that call their shared sources alike keep them apart', async () => {
  await bring([entry('A-1', [rules('One')]), entry('A-2', [rules('Two')])]);
  await bring([entry('B-1', [rules('Three')])]);
  await bring([entry('A-2', [rules('Four')])]);
  expect(contents()).toEqual([['One'], ['Four'], ['Three']]);
});

test('a source that cannot be attached is a note, and the rest is imported', async () => {
  const many = Array.from({ length: 21 }, (_, at) => ({ name: `${at}.txt`, content: 'x' }));
  const { notes } = await bring([entry('A-1', [{ name: '.env', content: 'KEY=1' }, ...many])]);
  expect(notes.map(({ message }) => message)).toEqual([
    expect.stringMatching(/“\.env” is not attached.*secrets/),
    expect.stringMatching(/“20\.txt” is not attached.*at most 20/),
  ]);
  expect(contents()[0]).toHaveLength(20);
});

test('a ticket is known by its id after a move, and not by its key on another site', async () => {
  const on = (site, key) => entry(key, [], { ticket: { site, id: '7', key, url: `${site}/${key}` } });
  await bring([on('https://a.example', 'A-1')]);
  expect((await bring([on('https://b.example', 'A-1')])).outcomes).toEqual(['added']);
  expect((await bring([on('https://a.example', 'Z-9')])).outcomes).toEqual(['updated']);
  expect(stories().map(({ ticket }) => ticket.url)).toEqual([
    'https://a.example/Z-9',
    'https://b.example/A-1',
  ]);
});
