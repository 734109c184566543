import { describe, expect, test } from 'vitest';
import { QuotableText } from '../text/quotable-text';
import { statedScenario, statedSentence } from './quotation';

describe('a statement', () => {
  const stated = (draft, text, list = 'claims') => statedSentence(new QuotableText(draft), text, list).quote;

  test.each([
    [
      'a sentence among others',
      'Hello. A loan lasts 14 days. Bye.',
      'A loan lasts 14 days',
      'A loan lasts 14 days.',
    ],
    [
      'a bullet',
      '- one rule\n- a loan lasts 14 days\n- another',
      'A loan lasts 14 days.',
      'a loan lasts 14 days',
    ],
    ['a numbered item', '1. First\r\n2. Loans are free\r\n3. Third', 'Loans are free', 'Loans are free'],
    ['a labelled criterion', 'AC1: Loans are free.', 'Loans are free', 'Loans are free.'],
    ['a task-list item', '- [ ] Loans are free', 'Loans are free', 'Loans are free'],
    [
      'emphasis and curly quotes',
      'It shows “Limit **hit**”.',
      'It shows "Limit hit"',
      'It shows “Limit **hit**”.',
    ],
    ['a wrapped line', 'A loan lasts\n  two weeks.', 'A loan lasts two weeks', 'A loan lasts\n  two weeks.'],
    ['a script without spaces', '借阅免费。每人最多借五本。', '每人最多借五本', '每人最多借五本。'],
    [
      'a rule after the exclusions',
      'Out of scope: fines.\n\nRules:\n- Loans are free',
      'Loans are free',
      'Loans are free',
    ],
  ])('is stated as %s', (_name, draft, text, quote) => expect(stated(draft, text)).toBe(quote));

  test.each([
    ['Who pays?\nOnly guests.', 'Only guests', /has these words/],
    ['Guests pay.', 'Only guests', /does not say it in these words/],
  ])('is doubted for a true reason in %j', (draft, text, doubt) =>
    expect(statedSentence(new QuotableText(draft), text, 'claims').doubt).toMatch(doubt),
  );

  test.each([
    ['another number', 'A loan lasts 14 days.', 'A loan lasts 21 days'],
    ['another sign', 'The fee is < 5.', 'The fee is > 5'],
    ['a lost minus', 'The floor is -5.', 'The floor is 5'],
    ['another currency', 'The fee is $5.', 'The fee is €5'],
    ['an addition', 'A loan is free.', 'A loan is free and is emailed'],
    ['a negation cut off', 'Never charge a child.', 'Charge a child'],
    ['a condition cut off', 'A loan is renewed unless it is reserved.', 'A loan is renewed'],
    [
      'a condition cut off at a wrapped line',
      'A loan is renewed\nunless it is reserved.',
      'A loan is renewed',
    ],
    ['a condition cut off in front', 'If reserved: the loan ends.', 'The loan ends'],
    ['a condition over a list', 'If the book is reserved:\n- The loan ends', 'The loan ends'],
    ['a question', 'Loans are free?', 'Loans are free'],
    ['an exclusion taken for a rule', 'Out of scope:\n- Fines are paid online', 'Fines are paid online'],
    ['an idea taken for a rule', '## Ideas for later\n\nFines are paid online.', 'Fines are paid online'],
    ['two halves joined', 'Adults pay. Children are free.', 'Adults pay children'],
    ['nothing', 'A loan is free.', '…'],
  ])('is not stated with %s', (_name, draft, text) => expect(stated(draft, text)).toBeUndefined());

  test.each([
    ['Out of scope:\n- Fines\n- E-books', 'E-books', 'E-books'],
    ['Out of scope: fines and fees.', 'Fines and fees', 'fines and fees.'],
    ['Loans are free. Fines are out of scope.', 'Fines are out of scope', 'Fines are out of scope.'],
    ['Loans are free. Fines are out of scope.', 'Loans are free', undefined],
    ['Out of scope:\n- Fines\n\nRules:\n- Loans are free', 'Loans are free', undefined],
  ])('is an exclusion only where the draft excludes it: %j, %j', (draft, text, quote) =>
    expect(stated(draft, text, 'outOfScope')).toBe(quote),
  );
});

describe('a scenario', () => {
  const DRAFT =
    'Rules first.\n\nGiven a loan\nAnd no hold\nWhen I renew it\nThen it is due in 14 days\nAnd I see "Done"';
  const verdict = (steps, draft = DRAFT, language = 'en', heading = 'Scenario: Renewal') =>
    statedScenario(new QuotableText(draft), [heading, ...steps.split('; ')].join('\n  '), language);
  const WHOLE = 'Given a loan; And no hold; When I renew it; Then it is due in 14 days; And I see "Done"';

  test('is stated with the draft’s own steps', () =>
    expect(verdict(WHOLE).quote).toBe(DRAFT.slice('Rules first.\n\n'.length)));

  test('is stated when the draft has it as prose', () =>
    expect(
      verdict(
        'Given a loan; When I renew it; Then it is free',
        '- GIVEN a loan, when I renew it, then it is free.',
      ),
    ).toHaveProperty('quote'));

  test('is stated in another language', () => {
    const steps = 'Angenommen ein Konto; Wenn ich zahle; Dann sehe ich den Beleg';
    expect(verdict(steps, steps.replaceAll('; ', '\n'), 'de', 'Szenario: Zahlung')).toHaveProperty('quote');
  });

  test('is stated with its Examples, and not with another row', () => {
    const draft =
      'Given <n> loans\nWhen I borrow\nThen I see <reply>\nExamples:\n| n | reply |\n| 1 | yes |\n| 5 | no |';
    const outline = (text) => verdict(text.replaceAll('\n', '; '), draft, 'en', 'Scenario Outline: Limit');
    expect(outline(draft)).toHaveProperty('quote');
    expect(outline(`${draft}\n| 9 | no |`)).toHaveProperty('doubt');
    expect(outline(draft.replace('\n| 5 | no |', ''))).toHaveProperty('doubt');
  });

  test('says so when it adds an outcome', () =>
    expect(verdict(`${WHOLE}; And an email is sent`).doubt).toMatch(/adds an outcome/));

  test.each([
    ['a changed outcome', WHOLE.replace('14', '21')],
    ['a longer outcome', `${WHOLE} in green`],
    ['a lost outcome', WHOLE.replace('; And I see "Done"', '')],
    ['a lost condition', WHOLE.replace('; And no hold', '')],
    ['no conditions', WHOLE.replace('Given a loan; And no hold; ', '')],
    ['a condition made an action', WHOLE.replace('And no hold; When', 'When no hold; And')],
    ['a table under a step', `${WHOLE}; | fee |; | 5 |`],
    ['a description', `Always sends an email; ${WHOLE}`],
    ['broken Gherkin', `${WHOLE}; """`],
  ])('is not stated with %s', (_name, steps) => expect(verdict(steps)).toHaveProperty('doubt'));

  test('is not stated with a tag of the model’s own', () =>
    expect(verdict(WHOLE, DRAFT, 'en', '@skip\nScenario: Renewal')).toHaveProperty('doubt'));
});
