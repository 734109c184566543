import { expect, test } from 'vitest';
import { withLineBreaks } from './escaped-breaks';
import { readGitHub } from './read-github';
import { kindOf } from './read-kind';

test.each([
  [String.raw`Rules:\nOne\r\n\r\ntwo\n`, 'Rules:\nOne\n\ntwo'],
  [String.raw`Plan B:\nWait \n- then go`, 'Plan B:\nWait \n- then go'],
  [String.raw`Save to C:\new\notes\nThen close`, 'Save to C:\\new\\notes\nThen close'],
  [String.raw`Read \\nas\news`],
  ['Split on `a\\nb` or "\\n"'],
  [String.raw`Lines end in \n or in nothing`],
  ['A real\nbreak beside a\\nwritten one'],
])('the cell %j has its line breaks read', (cell, read = cell) => {
  expect(withLineBreaks(cell)).toBe(read);
});

test.each([
  ['bug', ['Bug', 'Defect', 'Fehler', 'type: bug', 'kind/bug', '🐛 bug', 'バグ']],
  ['task', ['Task', 'Sub-task', 'Sous-tâche', 'Subtarea', 'chore']],
  [undefined, ['Story', 'Epic', 'not a bug', 'debug', 'Product Backlog Item', '']],
])('%s is the kind of %j', (kind, names) => {
  expect(names.map((name) => kindOf(name))).toEqual(names.map(() => kind));
});

test('an issue’s type counts before its labels', () => {
  const issues = [
    { labels: [{ name: 'ui' }, { name: 'bug' }] },
    { labels: ['bug'], type: { name: 'Feature' } },
    { issueType: { name: 'Task' } },
    { labels: null, type: null },
  ];
  const { entries } = readGitHub(JSON.stringify(issues.map((each) => ({ title: 'A', ...each }))), 'a.json');
  expect(entries.map(({ kind }) => kind)).toEqual(['bug', undefined, 'task', undefined]);
});

test.each([29, 30, 31])('%i issues get a note only where gh stops by itself', (length) => {
  const { notes } = readGitHub(JSON.stringify(Array.from({ length }, () => ({ title: 'A' }))), 'a.json');
  expect(notes).toEqual(length === 30 ? [{ message: expect.stringContaining('--limit') }] : []);
});
