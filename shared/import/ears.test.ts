import { expect, test } from 'vitest';
import { earsSentences } from './ears';

test.each([
  ['The kiosk shall print a receipt.', ['The kiosk shall print a receipt.']],
  [
    '1. WHEN a card is scanned THEN the kiosk SHALL show the loans',
    ['WHEN a card is scanned THEN the kiosk SHALL show the loans'],
  ],
  [
    '- **REQ-2:** While offline, the kiosk **shall** queue returns.',
    ['While offline, the kiosk shall queue returns.'],
  ],
  [
    'If a tag is unreadable (e.g. Torn),\nthen the kiosk shall call staff.',
    ['If a tag is unreadable (e.g. Torn), then the kiosk shall call staff.'],
  ],
  [
    'We met. Where a printer is fitted, it shall print. The lid shall lock.',
    ['Where a printer is fitted, it shall print.', 'The lid shall lock.'],
  ],
  ['The question is, what shall we print?', []],
  ['When it rains, the shallow tray fills.', []],
  ['```\nThe kiosk shall print.\n```\n| The lid shall lock |', []],
])('%j', (draft, texts) => {
  const sentences = earsSentences(draft);
  expect(sentences.map(({ text }) => text)).toEqual(texts);
  for (const { quote } of sentences) expect(draft).toContain(quote);
});
