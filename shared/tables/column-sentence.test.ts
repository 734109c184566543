import { expect, test } from 'vitest';
import { columnSentence } from './column-sentence';

test.each([
  ['Somebody is waiting', 'somebody <is|is not> waiting for it', 'somebody is not waiting for it'],
  ['Day is a weekday', 'it <is|is not> a weekday', 'it is not a weekday'],
  ['Room is resold', undefined, 'the room is not resold'],
  ['Has a voucher', undefined, '“Has a voucher” is false'],
  ['Student', 'Ada <is|is not> a student', '“Student” is false'],
  ['Tool is out?', 'the "drill" <is|is not> out', '“Tool is out” is false'],
  ['Club card', 'a shopper <with|without> a club card', '“Club card” is false'],
])('a claim says “%s” in words that hold for every example', (name, step, words) => {
  const rule = { id: 'rule1', when: ['No'], then: ['5'] };
  const conditions = [{ name, type: 'boolean', step }];
  const table = {
    name: 'Fee',
    ofClaims: true,
    hitPolicy: 'any',
    conditions,
    outcomes: [{ name: 'Fee' }],
    rules: [rule],
  };
  expect(columnSentence(table, rule)).toBe(`When ${words}, the fee is 5.`);
});

test('a claim quotes the name of what is counted', () => {
  const rule = { id: 'rule1', when: ['over 2'], then: ['5'] };
  const conditions = [{ name: 'Nights', type: 'integer' }];
  const table = {
    name: 'Fee',
    ofClaims: true,
    hitPolicy: 'any',
    conditions,
    outcomes: [{ name: 'Fee' }],
    rules: [rule],
  };
  expect(columnSentence(table, rule)).toBe('When “Nights” is over 2, the fee is 5.');
});

test.each([
  [{ name: 'Days late', type: 'integer' }, '3 days', '“Days late” is exactly 3'],
  [
    { name: 'Answered', type: 'boolean', step: 'every deduction <is|is not> answered' },
    'No',
    'it is not true that every deduction is answered',
  ],
])('a claim about %j reads one way only', (condition, cell, words) => {
  const rule = { id: 'rule1', when: [cell], then: ['5'] };
  const table = {
    name: 'Fee',
    ofClaims: true,
    hitPolicy: 'any',
    conditions: [condition],
    outcomes: [{ name: 'Fee' }],
    rules: [rule],
  };
  expect(columnSentence(table, rule)).toBe(`When ${words}, the fee is 5.`);
});
