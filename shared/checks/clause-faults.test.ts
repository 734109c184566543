import { expect, test } from 'vitest';
import { readClause } from '../story/read-clause';
import { backlogFaults, entryOf } from './backlog-faults';
import { clauseFaults } from './clause-faults';
import { wantsIn } from './wants';

const want = (capability) => `As a member, I want ${capability}, so that I avoid a fee.`;

test.each([
  [want('to renew a loan'), []],
  [`${want('to renew a loan')}\n\n- Twice at most (see the rules)`, []],
  [`${want('to renew a loan')} Given a loan, when I renew it, then it is open.`, []],
  [want('to renew my loan(s) by text message (SMS)'), []],
  ['', []],
  ['Renew loans online', ['not-well-formed']],
  ['I want to renew a loan, so that I avoid a fee.', ['not-well-formed']],
  ['As a member, so that I avoid a fee.', ['not-well-formed']],
  [want('to renew and return a loan'), ['not-atomic']],
  [
    'As a member, I want to renew a loan so that I avoid a fee, and I also want to pay online.',
    ['not-atomic'],
  ],
  [want('to renew a loan (see the mock-up)'), ['not-minimal']],
  [`${want('to renew a loan')} Note: ask the desk.`, ['not-minimal']],
  ['As a member, I want to renew a loan, so that I avoid a fee - needed by May', ['not-minimal']],
  ['As a member, I want to renew a loan.', ['missing-benefit']],
  ['As a member, I want to renew a loan, so that my loan is renewed.', ['circular-benefit']],
  ['As a user, I want to renew a loan, so that I avoid a fee.', ['vague-actor']],
  ['As the system, I want to renew a loan, so that I avoid a fee.', ['vague-actor']],
  [want('to renew a loan quickly'), ['vague-word']],
  [want('to renew a loan quickly, in under 5 seconds'), []],
  [want('to open the "Easy reads" shelf'), []],
  ['As a member, I want to renew a loan, so that I easily avoid a fee.', []],
  ['Als Kunde möchte ich fast alles zahlen, damit ich gehen kann.', []],
])('%j has the faults %j', (draft, checks) => {
  expect(clauseFaults(draft, readClause(draft)).map(({ check }) => check)).toEqual(checks);
});

test.each([
  ['to create, edit or delete a note', ['create a note', 'edit a note', 'delete a note']],
  ['to be able to import/export my lists', ['import my lists', 'export my lists']],
  ['to view invoices and download receipts', ['view invoices', 'download receipts']],
  ['to list my books and pin the best', ['list my books', 'pin the best']],
  ['to see a map and a timetable', ['see a map', 'see a timetable']],
  ['to know when it opens and what it costs', ['know when it opens', 'know what it costs']],
])('%j asks for %j', (capability, wants) => {
  expect(wantsIn(capability)).toEqual(wants);
});

test.each([
  'to sign in with a card and a pin',
  'to see the title and author of a book',
  'to see prices and order details',
  'to drag and drop a book',
  'to be warned when somebody renews or returns a book',
  'to open a page to review and approve the order',
])('%j asks for one thing', (capability) => {
  expect(wantsIn(capability)).toHaveLength(1);
});

test('a backlog shows twins and stories worded unlike the rest', () => {
  const entries = [
    [want('to renew a loan'), ['duplicate-story']],
    ['As a Member I want to be able to renew loans so that I keep the book', ['duplicate-story']],
    ['As a librarian, I want to renew a loan.', []],
    [want('to move books to shelves'), []],
    [want('to move shelves to books'), []],
    ['As a member, I need a card, so that I can borrow.', ['not-uniform']],
    ['In order to save time, as a member, I want a locker.', ['not-uniform']],
    ['As a clerk, the list should be sorted.', ['not-uniform']],
    ['Fix the footer', []],
  ].map(([draft, checks]) => ({ entry: entryOf(draft, draft, readClause(draft)), checks }));
  const faultsOf = backlogFaults(entries.map(({ entry }) => entry));
  for (const { entry, checks } of entries)
    expect(
      faultsOf(entry).map(({ check }) => check),
      entry.name,
    ).toEqual(checks);
});
