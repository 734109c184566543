import { expect, test } from 'vitest';
import { carryOver } from './carry-over';

test.each([
  ['a hold of 30 minutes', 'Within 30 minutes', 'Within 60 minutes', 'a hold of 60 minutes'],
  [
    'a 30-minute hold ends after 30 minutes',
    'For 30 minutes',
    'For 60 minutes',
    'a 60-minute hold ends after 60 minutes',
  ],
  [
    'a ride of 45 minutes, told after 30 minutes',
    'Within 30 minutes',
    'Within 2 hours',
    'a ride of 45 minutes, told after 2 hours',
  ],
  ['30 seats are held for 30 minutes', 'Within 30 minutes', 'Within 60 minutes', undefined],
  ['it costs £30 after 30 minutes', 'Within 30 minutes', 'Within 60 minutes', undefined],
])('“%s” follows “%s” to “%s” as %j', (text, was, now, expected) => {
  expect(carryOver(text, was, now)).toBe(expected);
});
