import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseScenario } from '../gherkin/parse-scenario';
import { printSketch } from '../gherkin/sketch';
import { readDraft } from './read-draft';

const CLAUSE = 'As a member, I want to renew a loan, so that I avoid a fee.';

function scenariosIn(text) {
  const { scenarios, language } = readDraft(`${CLAUSE}\n\n${text}`, 'en');
  return scenarios.map((sketch) => printSketch(sketch, language));
}
const stepsIn = (text) =>
  scenariosIn(text).map((gherkin) =>
    gherkin
      .split('\n')
      .slice(1)
      .map((line) => line.trim())
      .join(' / '),
  );
const statementsIn = (text) =>
  readDraft(`${CLAUSE}\n\n${text}`, 'en').statements.map(({ kind, text }) => `${kind}: ${text}`);

test.each([
  'Given a loan, when I renew it, then it is due in May.',
  'given a loan when I renew it then it is due in May',
  'GIVEN a loan WHEN I renew it THEN it is due in May',
  'Given a loan; when I renew it; then it is due in May',
  'Given a loan. When I renew it. Then it is due in May.',
  'Given a loan, when I renew it, it is due in May.',
  'Given a loan -> when I renew it -> then it is due in May',
  'AC1: Given a loan, when I renew it, then it is due in May.',
  'Acceptance criteria: Given a loan, when I renew it, then it is due in May.',
  'Given a loan\r\nWhen I renew it\r\nThen it is due in May',
  'Given a loan\rWhen I renew it\rThen it is due in May',
  'given a loan\nwhen I renew it\nthen it is due in May',
  'Given a loan\n\nWhen I renew it\n\nThen it is due in May',
  'Given a loan,\nwhen I renew it, then it is due in May.',
  '- Given a loan\n- When I renew it\n- Then it is due in May',
  '1. Given a loan\n2. When I renew it\n3. Then it is due in May',
  '- [ ] **Given** a loan, **when** I renew it, **then** it is due in May',
  '**Given:** a loan\n**When:** I renew it\n**Then:** it is due in May',
  '*Given* a loan\n*When* I renew it\n*Then* it is due in May',
  '`Given` a loan\n`When` I renew it\n`Then` it is due in May',
  '> Given a loan\n> When I renew it\n> Then it is due in May',
  'Given:\n- a loan\nWhen:\n- I renew it\nThen:\n- it is due in May',
  'Given a loan\nWhen I renew it\nThen it is due in\n  May',
  '```gherkin\nScenario: Renewal\n  Given a loan\n  # twice at most\n  When I renew it\n  Then it is due in May\n```',
  '| Given | When | Then |\n|---|---|---|\n| a loan | I renew it | it is due in May |',
])('reads the steps of %j', (text) => {
  expect(stepsIn(text)).toEqual(['Given a loan / When I renew it / Then it is due in May']);
  expect(statementsIn(text)).toEqual([]);
});

test.each([
  [
    'Given a loan and I am abroad, when I renew it, then the fee is 2, and the loan is open',
    ['Given a loan / And I am abroad / When I renew it / Then the fee is 2 / And the loan is open'],
  ],
  [
    'When I enter a name and a date then the name and the date are saved',
    ['When I enter a name and a date / Then the name and the date are saved'],
  ],
  [
    'When I say "now and then, when able" then I see "Done. Thanks"',
    ['When I say "now and then, when able" / Then I see "Done. Thanks"'],
  ],
  [
    'Given a loan\nWhen I renew and then wait\nThen I am told when it is due\nBut no mail is sent',
    ['Given a loan / When I renew and then wait / Then I am told when it is due / But no mail is sent'],
  ],
  [
    '- When I renew then it is due later\n- When I return it then it is closed',
    ['When I renew / Then it is due later', 'When I return it / Then it is closed'],
  ],
  [
    'Given a loan\nWhen I renew\nThen it is due later\nWhen I return it\nThen it is closed',
    ['Given a loan / When I renew / Then it is due later / When I return it / Then it is closed'],
  ],
  [
    'When I renew\nThen I see:\n- the title\n- the date',
    ['When I renew / Then I see: / | the title | / | the date |'],
  ],
  [
    'Background:\n  Given a member\nScenario: One\n  Given a loan\n  When I renew\n  Then it is open',
    ['Given a member / And a loan / When I renew / Then it is open'],
  ],
  [
    'Scenario: One\n  When I run "a  . b".\n  Then it ends\n\nWhen I wait, nothing is lost.\n\n## Two\nWhen I stop\nThen it halts',
    ['When I run "a  . b". / Then it ends', 'When I stop / Then it halts'],
  ],
  [
    'Scenario: One\nWhen I renew\nThen it is open\n\n| Age | Fee |\n|---|---|\n| 5 | 0 |',
    ['When I renew / Then it is open'],
  ],
  [
    'Scenario: One\nGiven a loan, when I renew, then it is open',
    ['Given a loan / When I renew / Then it is open'],
  ],
  [
    'Scenario: One\nGiven a loan\nwhen I renew\nthen it is open',
    ['Given a loan / When I renew / Then it is open'],
  ],
  ['Given the cost, we should keep this small.', []],
  ['When this ships, support will be glad.', []],
  ['```js\n// Given a loan, when I renew it, then it is open\n```', []],
])('reads %j', (text, steps) => {
  expect(stepsIn(text)).toEqual(steps);
});

test.each([
  'Scenario: First renewal\nGiven a loan\nWhen I renew\nThen it is open',
  '**Scenario 1: First renewal**\n- Given a loan\n- When I renew\n- Then it is open',
  '### First renewal\n\nGiven a loan, when I renew, then it is open',
  '**AC1: First renewal**\n- Given a loan\n- When I renew\n- Then it is open',
  '- First renewal: given a loan, when I renew, then it is open',
])('takes the name from %j', (text) => {
  expect(scenariosIn(text)).toEqual([
    'Scenario: First renewal\n  Given a loan\n  When I renew\n  Then it is open',
  ]);
  expect(statementsIn(text)).toEqual([]);
});

test('keeps the tags, tables, doc strings and examples of pasted Gherkin', () => {
  const gherkin = `@slow
Scenario Outline: When it is <state>
  Given these loans:
    | title | due |
    | Emma  | May |
  When I renew one that is <state>
  Then the mail reads:
    """
    Dear member,

      When in doubt, ask.
    """
  And the loan is open

  Examples: Usual
    | state |
    | due   |`;
  expect(scenariosIn(`Feature: Loans\n\n${gherkin.replace('@slow', '@slow @scn-abc123')}`)).toEqual([
    gherkin,
  ]);
});

test.each([
  [
    'de',
    'Als Kunde möchte ich zahlen, damit ich gehen kann.\nAngenommen es regnet, wenn ich zahle, dann gehe ich.',
    'Angenommen es regnet|Wenn ich zahle|Dann gehe ich',
  ],
  [
    'fr',
    'Étant donné qu’il pleut\nQuand je paie\nAlors je pars\nEt je souris',
    "Étant donné qu'il pleut|Quand je paie|Alors je pars|Et je souris",
  ],
  [
    'nl',
    'Als klant wil ik betalen zodat ik kan gaan.\nGegeven een bon\nAls ik betaal\nDan ga ik',
    'Gegeven een bon|Als ik betaal|Dan ga ik',
  ],
  ['ja', '前提商品がある\nもし支払う\nならば領収書が出る', '前提商品がある|もし支払う|ならば領収書が出る'],
  ['fi', '# language: fi\nKun maksan\nNiin saan kuitin', 'Kun maksan|Niin saan kuitin'],
])('reads steps in %s', (language, draft, steps) => {
  const reading = readDraft(draft, 'en');
  const gherkin = printSketch(reading.scenarios[0], language);
  expect(reading.language).toBe(language);
  expect(gherkin.split('\n  ').slice(1).join('|')).toBe(steps);
  expect(parseScenario(gherkin, language).faults).toEqual([]);
});

test.each([
  ['- twice at most\n- Not when reserved', ['claims: Twice at most', 'claims: Not when reserved']],
  ['Acceptance criteria\nRenewal is free\nStaff see it', ['claims: Renewal is free', 'claims: Staff see it']],
  ['Criteria: * Renewal is free * Staff see it', ['claims: Renewal is free', 'claims: Staff see it']],
  [
    'Today we get 40 calls a day. A loan must be open. It runs for 14 days.',
    ['claims: A loan must be open. It runs for 14 days.'],
  ],
  ['When we tried it, 3 loans were lost. Please see the 2 mock-ups.', []],
  ['The receipt shows:\n- the title\n- the date', ['claims: The receipt shows: the title, the date']],
  [
    'R1. While a loan is overdue, the system shall refuse a renewal.',
    ['claims: While a loan is overdue, the system shall refuse a renewal.'],
  ],
  [
    'WHEN a loan is due THEN the system SHALL send a mail',
    ['claims: WHEN a loan is due THEN the system SHALL send a mail'],
  ],
  ['Out of scope: e-books\nA loan must be open.', ['outOfScope: e-books', 'claims: A loan must be open.']],
  [
    '**Out of scope**\n- Fees\n- Holds\n\nA loan must be open.',
    ['outOfScope: Fees', 'outOfScope: Holds', 'claims: A loan must be open.'],
  ],
  ['Fees are out of scope.', ['outOfScope: Fees are out of scope.']],
  ['## Notes\n- Spoke to the desk\n## Tasks\n- Add the button', []],
  [
    '## Non-functional\n- Pages load in 2 s\n## Test data\n- Use card 42',
    ['invariants: Pages load in 2 s', 'setupNotes: Use card 42'],
  ],
  [
    '- Can staff renew too?\n- The fee is TBD',
    ['questions: Can staff renew too?', 'questions: The fee is TBD'],
  ],
])('reads the statements of %j', (text, statements) => {
  expect(statementsIn(text)).toEqual(statements);
});

test('in a ticket with no value clause, running text is a claim only where it demands something', () => {
  const { statements } = readDraft(
    'When the file is empty, the import stops. See the screenshot. It should name the file.',
    'en',
  );
  expect(statements.map(({ text }) => text)).toEqual(['It should name the file.']);
});

test('whatever the draft, each scenario parses and each quotation is in it', () => {
  const pieces = [
    'Given ',
    'when ',
    'Then ',
    'And ',
    'a loan',
    ' is due',
    ', ',
    '. ',
    ':',
    '\n',
    '\n\n',
    '\n- ',
    '\n  ',
    '**',
    '"',
    '| a | b |',
    '\n|---|',
    '<a>',
    '"""',
    '```',
    'Scenario: ',
    'Examples:',
    '@x',
    '# ',
    'must ',
    '\\',
  ];
  const drafts = fc
    .array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' })
    .map((parts) => `Given a book\nWhen ${parts.join('')}`);
  fc.assert(
    fc.property(drafts, (draft) => {
      const { scenarios, statements, language } = readDraft(draft, 'en');
      for (const { quote } of [...scenarios, ...statements])
        expect(quote && draft.includes(quote)).toBe(true);
      for (const sketch of scenarios)
        expect(parseScenario(printSketch(sketch, language), language).faults).toEqual([]);
    }),
    { seed: 7, numRuns: 3000 },
  );
});

test.each([
  [
    '- What if it is lost? The price is charged. A letter follows.',
    'The price is charged. A letter follows.',
  ],
  ['- **What if it is lost?**: The price is charged.', 'The price is charged.'],
  ['- **What if it is lost?**\n  → the price is charged', 'the price is charged'],
  ['- **What if it is lost?**  \n  The price is charged.', 'The price is charged.'],
  ['- What if it is lost? — the price is charged', 'the price is charged'],
  ['Q: What if it is lost?\nA: The price is charged.', 'The price is charged.'],
  [
    '## Edge cases\n- What if it is lost?\n  - The price is charged\n  - A letter follows',
    'The price is charged; A letter follows',
  ],
  ['## Open questions\n- What if it is lost? Answer: No fee.', 'No fee.'],
  ['## Open questions\n- What if it is lost? The desk has a view.', undefined],
  ['- What if it is lost?\n  - A fee\n  - A ban', undefined],
  ['- What if it is lost? (Or stolen)', undefined],
  ['- What if it is lost? Who pays?', undefined],
  ['- What if it is lost? Check with the desk.', undefined],
  ['- What if it is lost? [NEEDS CLARIFICATION]', undefined],
  ['What if it is lost? That worries the desk.', undefined],
])('finds the answer, if any, in %j', (text, answer) => {
  const { statements } = readDraft(`${CLAUSE}\n\n${text}`, 'en');
  expect(statements[0].kind).toBe('questions');
  expect(statements[0].decision).toEqual(answer && { question: 'What if it is lost?', answer });
  expect(statements.filter(({ kind, marked }) => kind === 'claims' && marked)).toEqual([]);
});

test.each([
  ['1. **AC1: Renewal**\n   - **Given** a loan\n   - **When** I renew\n   - **Then** it is open', []],
  ['1. **AC1: No fee.** A renewal is free.', ['claims: No fee. A renewal is free.']],
  ['- Files: at most 5 MB', ['claims: Files: at most 5 MB']],
  ['- 最多续借两次。每次十四天。', ['claims: 最多续借两次。', 'claims: 每次十四天。']],
  ['- Twice at most\n## Notes\n- The desk must be told', ['claims: Twice at most']],
])('reads the criteria %j', (text, statements) => {
  expect(statementsIn(`## ✅ Acceptance Criteria\n${text}`)).toEqual(statements);
});
