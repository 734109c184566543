import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { inAppWords } from './app-words';

test.each([
  [
    'Run “amigos restore abc” to drop it, or “amigos amend abc” to review it.',
    'Use “Restore the approved text” to drop it, or “Review as an amendment” to review it.',
  ],
  ['The owner then runs “amigos approve abc --reason …”.', 'The owner then uses “Approve”.'],
  ['Ask an approver to run “amigos key sign --settings”.', 'Ask an approver to use “Sign”.'],
  ['Settle or defer 1 open item (--defer-open REASON).', 'Settle or defer 1 open item.'],
  ['It is damaged. Bring it back from git.', 'It is damaged. Have a developer bring it back from git.'],
  ['Add one in Settings, or with “amigos models”.', 'Add one in Settings.'],
  ['Split one case at a time. “amigos table abc” lists them.', 'Split one case at a time.'],
  ['“amigos at work” is gone.', '“amigos at work” is gone.'],
])('%s', (advice, inApp) => {
  expect(inAppWords(advice)).toBe(inApp);
});

test('no advice from core names a command in the app, other than one that starts it', () => {
  const files = ['core', 'shared', ':!*.test.ts', ':!core/hooks', ':!shared/api'];
  const lines = execFileSync('git', ['grep', '-h', '“amigos [a-z]', '--', ...files], { encoding: 'utf8' });
  const advice = lines.split('\n').filter((line) => !/^\s*(?:\/?\*|\/\/)/.test(line));
  expect(advice.length).toBeGreaterThan(20);
  expect(
    advice.map((line) => inAppWords(line)).filter((line) => /“amigos (?!serve|init|\$)/.test(line)),
  ).toEqual([]);
});
