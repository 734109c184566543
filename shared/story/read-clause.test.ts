import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findClause, readClause } from './read-clause';

const renew = ['member', 'to renew a loan', 'I avoid a fee'];

test.each([
  ['As a member, I want to renew a loan, so that I avoid a fee.', renew],
  [
    'as a member i want to renew a loan so that i avoid a fee',
    ['member', 'to renew a loan', 'i avoid a fee'],
  ],
  ["As an editor, I'd like a preview so I can spot typos", ['editor', 'a preview', 'I can spot typos']],
  ['As the member , I would like to renew a loan, So that that I avoid a fee.', renew],
  ['12. As a member, I need to renew a loan because I avoid a fee', renew],
  ['LIB-12 As a member I want to renew a loan so that I avoid a fee', renew],
  ['[LIB-12] - "As a member, I want to renew a loan, so that I avoid a fee."', renew],
  [
    '# Renewals\n\n**As a** member\n**I want** to renew a loan\n**So that** I avoid a fee\n\n- Twice at most',
    renew,
  ],
  ['*As a* member,\r\n*I want* to renew a loan,\r\n*so that* I avoid a fee.\r\nAcceptance criteria', renew],
  ['- As a: member\n- I want: to renew a loan\n- So that: I avoid a fee\n- Twice at most', renew],
  ['As a member\r\rI want to renew a loan\r\rSo that I avoid a fee\rGiven a loan', renew],
  ['> As a member, I want to\n> renew a loan, so that I\n> avoid a fee. Staff agree.', renew],
  ['As a member, I want to renew\na loan. So that I avoid a fee.', renew],
  ['As a member, I can renew a loan so that I avoid a fee', renew],
  ['As a member, I should be able to renew a loan, so I avoid a fee', renew],
  [
    'In order to avoid a fee\nAs a member\nI want to renew a loan',
    ['member', 'to renew a loan', 'avoid a fee'],
  ],
  [
    'In order to avoid a fee, as a member, I want to renew a loan.',
    ['member', 'to renew a loan', 'avoid a fee'],
  ],
  [
    'As a member, I want to renew a loan in order to avoid a fee',
    ['member', 'to renew a loan', 'avoid a fee'],
  ],
  ['As a member, I want to renew a loan.\n\nIt fails so often.', ['member', 'to renew a loan', null]],
  ["As a member, I don't want to see ads.", ['member', 'not to see ads', null]],
  [
    'As a member, I only want e-books, e.g. EPUB 3.2 or *.pdf files',
    ['member', 'only e-books, e.g. EPUB 3.2 or *.pdf files', null],
  ],
  ['As a clerk, the list should load at once.', ['clerk', 'the list should load at once', null]],
  [
    'When a loan is due, I want to renew a loan, so I avoid a fee.',
    [null, 'to renew a loan', 'I avoid a fee'],
  ],
  ['As a <role>, I want <goal>, so that <benefit>', [null, null, null]],
  ['As a member, I want so that I avoid a fee', ['member', null, 'I avoid a fee']],
  ['Saving fails. As a result, the file is lost.', [null, null, null]],
  ['', [null, null, null]],
])('reads %j', (draft, [actor, capability, benefit]) => {
  expect(readClause(draft)).toEqual({ actor, capability, benefit });
});

test.each([
  ['de', 'Als Kunde möchte ich bar zahlen, damit ich anonym bleibe.', 'Kunde|bar zahlen|ich anonym bleibe'],
  ['de', 'Als Mitglied möchte ich verlängern, damit ich spare.', 'Mitglied|verlängern|ich spare'],
  ['fr', 'En tant qu’abonné, je veux payer afin d’éviter des frais.', 'abonné|payer|éviter des frais'],
  [
    'es',
    'Como cliente, quiero un recibo para mi jefe, para cobrar.',
    'cliente|un recibo para mi jefe|cobrar',
  ],
  ['pt', 'Como cliente, eu quero pagar para evitar multas.', 'cliente|pagar|evitar multas'],
  ['it', 'Come cliente voglio pagare in modo da evitare multe.', 'cliente|pagare|evitare multe'],
  ['nl', 'Als klant wil ik betalen zodat ik geen boete krijg.', 'klant|betalen|ik geen boete krijg'],
  ['sv', 'Som kund vill jag betala så att jag slipper böter.', 'kund|betala|jag slipper böter'],
  ['da', 'Som kunde vil jeg gerne betale, så jeg undgår gebyr.', 'kunde|betale|jeg undgår gebyr'],
  ['no', 'Som kunde ønsker jeg å betale slik at jeg unngår gebyr.', 'kunde|å betale|jeg unngår gebyr'],
  ['pl', 'Jako klient chcę zapłacić, aby uniknąć kary.', 'klient|zapłacić|uniknąć kary'],
  ['ru', 'Как клиент, я хочу платить картой, чтобы не ждать.', 'клиент|платить картой|не ждать'],
])('reads a clause in %s', (language, draft, parts) => {
  const found = findClause(draft);
  expect([found.language, Object.values(found.clause).join('|')]).toEqual([language, parts]);
});

test('gets through a megabyte of near misses', () => {
  for (const unit of ['as a ', ' ', '*a ', 'in order to ', '\n', ', ', 'As a x. '])
    expect(readClause(unit.repeat(1e6 / unit.length)).benefit).toBeNull();
});

test('finds a place inside any text', () => {
  const word = fc.constantFrom('As a', 'I want', 'so that', 'In order to', 'x', ',', '.', '\r\n', '**', 'um');
  fc.assert(
    fc.property(fc.array(word), (words) => {
      const draft = words.join(' ');
      const { start = 0, end = 0 } = findClause(draft) ?? {};
      expect(start <= end && end <= draft.length).toBe(true);
    }),
  );
});

test.each([
  ['作为一名租户，我希望查看水费，以便按时缴费。', 'zh-CN', ['租户', '查看水费', '按时缴费']],
  ['**作为** 租户\n**我想要** 查看水费\n**这样** 我不会欠费', 'zh-CN', ['租户', '查看水费', '我不会欠费']],
  ['为了按时缴费，作为租户，我需要账单以及收据。', 'zh-CN', ['租户', '账单以及收据', '按时缴费']],
  ['身為房東，我想要收到通知。租金每月一號到期。', 'zh-TW', ['房東', '收到通知', null]],
  [
    '農家として、通知を受け取りたい。なぜなら、すぐに直せるからだ。',
    'ja',
    ['農家', '通知を受け取りたい', 'すぐに直せるからだ'],
  ],
  [
    '農家として、通知がほしい。すぐに直すためである。',
    'ja',
    ['農家', '通知がほしい', 'すぐに直すためである'],
  ],
  [
    '私は農家として、すぐに直すために、通知を受け取りたいです。',
    'ja',
    ['農家', '通知を受け取りたい', 'すぐに直すため'],
  ],
  [
    '**農家として**\n**私は** 通知を受け取りたい\n**なぜなら** すぐ直せるから',
    'ja',
    ['農家', '通知を受け取りたい', 'すぐ直せるから'],
  ],
])('reads %j', (draft, language, parts) => {
  const found = findClause(draft);
  expect([found.language, Object.values(found.clause)]).toEqual([language, parts]);
});

test.each(['该字段作为主键，不可为空。', 'この値はキーとして使う。'])('finds no clause in %j', (draft) => {
  expect(findClause(draft)).toBeUndefined();
});

test.each([
  ['bills are paid\nsmall flats pay 5 a week, big ones pay 9. late payers get a letter.', 'bills are paid'],
  ['bills are paid\n2 reminders at most', 'bills are paid'],
  ['bills are paid\n  before the quarter ends', 'bills are paid before the quarter ends'],
  ['bills reach the\nright tenant in good time', 'bills reach the right tenant in good time'],
  [
    'all our tenants settle their bills\nbefore the end of every quarter.',
    'all our tenants settle their bills before the end of every quarter',
  ],
])('a line ends the benefit unless it is wrapped: %j', (rest, benefit) => {
  expect(findClause(`As a clerk I want reminders sent so that ${rest}`).clause.benefit).toBe(benefit);
});
