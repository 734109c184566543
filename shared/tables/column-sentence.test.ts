import { expect, test } from 'vitest';
import { columnSentence } from './column-sentence';

function claimOf(condition, cell) {
  const rule = { id: 'rule1', when: [cell], then: ['5'] };
  const table = { name: 'Fee', ofClaims: true, hitPolicy: 'any', outcomes: [{ name: 'Fee' }] };
  return columnSentence({ ...table, conditions: [condition], rules: [rule] }, rule);
}

test.each([
  ['Somebody is waiting', 'somebody <is|is not> waiting for it', 'somebody is not waiting for it'],
  ['Day is a weekday', 'it <is|is not> a weekday', 'it is not a weekday'],
  ['Room is resold', undefined, 'the room is not resold'],
  ['Has a voucher', undefined, '“Has a voucher” is false'],
  ['Student', 'Ada <is|is not> a student', '“Student” is false'],
  ['Tool is out?', 'the "drill" <is|is not> out', '“Tool is out” is false'],
  ['Club card', 'a shopper <with|without> a club card', '“Club card” is false'],
])('a claim says “%s” in words that hold for every example', (name, step, words) => {
  expect(claimOf({ name, type: 'boolean', step }, 'No')).toBe(`When ${words}, the fee is 5.`);
});

test.each([
  [{ name: 'Nights', type: 'integer' }, 'over 2', '“Nights” is over 2'],
  [{ name: 'Days late', type: 'integer' }, '3 days', '“Days late” is exactly 3'],
  [
    { name: 'Answered', type: 'boolean', step: 'every deduction <is|is not> answered' },
    'No',
    'it is not true that every deduction is answered',
  ],
])('a claim about %j reads one way only', (condition, cell, words) => {
  expect(claimOf(condition, cell)).toBe(`When ${words}, the fee is 5.`);
});
