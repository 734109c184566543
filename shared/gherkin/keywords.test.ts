import { expect, test } from 'vitest';
import { keywordOf, LANGUAGES, lineStartOf } from './keywords';
import { blankScenario, parseScenario } from './parse-scenario';

test.each([
  ['en', 'scenario', 'Scenario'],
  ['en', 'rule', 'Rule'],
  ['de', 'rule', 'Regel'],
  ['fr', 'and', 'Et '],
  ['sl', 'given', 'Dano '],
  ['constructor', 'then', 'Then '],
] as const)('in %s, the %s keyword is “%s”', (language, kind, keyword) => {
  expect(keywordOf(language, kind)).toBe(keyword);
});

test.each([
  ['en', 'Scenario Outline: Fees', { kind: 'scenarioOutline', start: 'Scenario Outline:' }],
  ['en', '* a loan', { kind: 'given', start: '* ' }],
  ['fr', 'Et que le prêt expire', { kind: 'and', start: 'Et que ' }],
  ['en', 'given a loan', undefined],
  ['en', 'Scenario without a colon', undefined],
])('in %s, finds what opens “%s”', (language, line, found) => {
  expect(lineStartOf(line, language)).toEqual(found);
});

test('a blank scenario has three steps in words, in every language', () => {
  for (const language of LANGUAGES.keys()) {
    const { scenario } = parseScenario(blankScenario(language).replace(/$/gm, 'x'), language);
    const keywords = scenario?.steps.map(({ keyword }) => keyword);
    expect(keywords, language).toHaveLength(3);
    expect(keywords, language).not.toContain('* ');
  }
});
