import { beforeEach, expect, test } from 'vitest';
import { PASTED } from '../shared/api/import';
import { item, testWorkspace } from './support/workspace';
import { findStory, readStories, updateStory } from '../core/story/story-store';

const RENEW = 'As a member, I want to renew a loan, so that I avoid a fee.';
const SEARCH = 'As a member, I want to search by author, so that I find more of what I like.';
const REPORT = 'As an auditor, I want a monthly report of waived charges.';

let box;
beforeEach(async () => void (box = await testWorkspace()));

const upload = (name, text, options) => ({ name, base64: Buffer.from(text).toString('base64'), ...options });
const bring = (...file) => box.call('backlog.import', { files: [upload(...file)] });
const outcomes = async (...file) => (await bring(...file)).stories.map(({ outcome }) => outcome);
const stories = () => readStories(box.workspace).stories;
const jira = (...rows) =>
  ['Issue key,Summary,Description', ...rows.map((cells) => `"${cells.join('","')}"`)].join('\n');

test('a tracker’s key is a tag, and finds the story again in any later export', async () => {
  await bring('january.csv', jira(['LIB-1', 'Renew', RENEW], ['LIB-2', 'Search', SEARCH]));
  const { id } = findStory(box.workspace, 'LIB-1');
  const claim = item({ text: 'Twice at most' });
  await updateStory(box.workspace, id, (story) => story.claims.push(claim));

  const later = jira(
    ['LIB-3', 'Report', REPORT],
    ['LIB-2', 'Search', SEARCH],
    ['LIB-1', 'Extend', 'Wholly other words'],
  );
  expect(await outcomes('march.csv', later)).toEqual(['added', 'unchanged', 'updated']);
  expect(findStory(box.workspace, id)).toMatchObject({
    title: 'Extend',
    draft: 'Wholly other words',
    tags: ['LIB-1'],
    claims: [claim],
  });
  expect(stories()).toHaveLength(3);
});

test('a draft or a title that was changed here stays', async () => {
  await bring('a.csv', jira(['LIB-1', 'Renew', RENEW], ['LIB-2', 'Search', SEARCH]));
  await updateStory(box.workspace, 'LIB-1', (story) => (story.draft += '\nTwice.'));
  await updateStory(box.workspace, 'LIB-2', (story) => (story.title = 'Find'));
  expect(await outcomes('a.csv', jira(['LIB-1', 'Renew', RENEW]))).toEqual(['unchanged']);

  const { stories: told, notes } = await bring(
    'a.csv',
    jira(['LIB-1', 'Renew', 'Once.'], ['LIB-2', 'Look up', REPORT]),
  );
  expect(told.map(({ outcome, title, draft }) => [outcome, title, draft])).toEqual([
    ['kept', 'Renew', `${RENEW}\nTwice.`],
    ['updated', 'Find', REPORT],
  ]);
  expect(notes).toMatchObject([
    { file: 'a.csv', line: 2, message: expect.stringContaining('stays as it is') },
  ]);
});

test('stories without keys are followed through reordering and rewording', async () => {
  await bring('list.txt', [RENEW, SEARCH].join('\n'));
  const reworded = RENEW.replace('a fee', 'the late fee');
  expect(await outcomes('list.txt', [REPORT, SEARCH, reworded].join('\n'))).toEqual([
    'added',
    'unchanged',
    'updated',
  ]);
  expect(stories().map(({ draft }) => draft)).toEqual([reworded, SEARCH, REPORT]);
});

test('a story that only resembles one that left the file does not take its place', async () => {
  await bring('list.txt', `${SEARCH}\n${REPORT}`);
  await updateStory(box.workspace, stories()[0].id, (story) =>
    story.claims.push(item({ text: 'Surnames are enough' })),
  );
  const sibling = SEARCH.replace('author', 'subject');
  expect(await outcomes('list.txt', `${sibling}\n${REPORT}`)).toEqual(['added', 'unchanged']);
  expect(stories()[0].draft).toBe(SEARCH);
});

test('two files can each have their own number 1, and two pastes have nothing to do with each other', async () => {
  await bring('a.csv', `ID,Story\n1,"${RENEW}"`);
  expect(await outcomes('b.csv', `ID,Story\n1,"${SEARCH.replace('author', 'year')}"`)).toEqual(['added']);
  await bring(PASTED, REPORT);
  expect(await outcomes(PASTED, REPORT)).toEqual(['unchanged']);
  expect(await outcomes(PASTED, REPORT.replace('monthly', 'weekly'))).toEqual(['added']);
});

test('EARS sentences become claims, and follow the draft', async () => {
  const draft = (days) =>
    `${RENEW}\n\n- When a loan is renewed, the system shall add ${days} days.\n- The desk shall see each renewal.`;
  await bring('renew.md', draft(14));
  const [, kept] = stories()[0].claims;
  await bring('renew.md', draft(21));
  expect(stories()[0].claims).toMatchObject([
    { text: 'When a loan is renewed, the system shall add 21 days.', origin: { kind: 'stated' } },
    kept,
  ]);
});

test('a preview and a dry run write nothing, and unticked stories stay out', async () => {
  const files = [upload('list.txt', [RENEW, SEARCH].join('\n'), { leaveOut: [0] })];
  const previews = await box.call('backlog.preview', { files: [...files, upload('empty.md', '')] });
  expect(previews).toMatchObject([
    { stories: [{ actor: 'member' }, { position: 1 }] },
    { failure: { code: 'no-stories' } },
  ]);
  await box.call('backlog.import', { files, dryRun: true });
  expect(stories()).toEqual([]);
  await box.call('backlog.import', { files });
  expect(stories().map(({ draft }) => draft)).toEqual([SEARCH]);
});

test('the command imports all of its files or none', async () => {
  box.write('list.txt', RENEW);
  box.write('odd.csv', 'Thing,Notes\nExport,As PDF');
  const refused = await box.amigos(['import', 'list.txt', 'odd.csv']);
  expect(refused).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/odd\.csv: .*“Notes”.*--column description=/),
  });
  expect(stories()).toEqual([]);

  const imported = await box.json(['import', '-', 'odd.csv', '--column', 'description=Notes'], {
    input: RENEW,
  });
  expect(imported.stories).toMatchObject([
    {
      id: stories()[0].id,
      title: 'Renew a loan',
      draft: RENEW,
      actor: 'member',
      capability: 'to renew a loan',
      benefit: 'I avoid a fee',
    },
    { draft: 'As PDF', actor: null },
  ]);
});
