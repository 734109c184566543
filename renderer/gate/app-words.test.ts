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
  ['“amigos at work” is gone.', '“amigos at work” is gone.'],
])('%s', (advice, inApp) => {
  expect(inAppWords(advice)).toBe(inApp);
});
