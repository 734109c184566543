import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseGherkin } from '../gherkin/parse-scenario';
import { changeValue } from './change-value';
import { featureScenarios } from './feature-scenarios';
import { mutantsOf } from './mutants';
import { printCopies } from './print-copies';

function mutate(text, ran = []) {
  const { parsed } = parseGherkin(text);
  const [scenario] = featureScenarios(parsed, 'a.feature');
  return { feature: parsed.feature, mutants: mutantsOf(scenario, ran) };
}

const scenario = (steps) => `Feature: F\nScenario: S\nGiven 7 "things"\nWhen 8 go\n${steps}`;

function stepsOf(feature, copy) {
  const { parsed, faults } = parseGherkin(printCopies(feature, [copy]));
  expect(faults).toEqual([]);
  return featureScenarios(parsed, 'a.feature')[0].pickles[0].steps;
}

describe('a changed value', () => {
  it.each([
    ['14', '13'],
    ['0', '1'],
    ['19.99', '18.99'],
    ['1,000', '1,001'],
    ['23:59', '22:59'],
    ['2024-02-29', '2028-02-29'],
    ['true', 'false'],
    ['No', 'Yes'],
    ['enabled', 'enablex'],
    ['box', 'boz'],
    ['line\\n', 'linx\\n'],
    ['', 'x'],
  ])('%j becomes %j', (value, changed) => expect(changeValue(value)).toBe(changed));

  it('never equals the value', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), (value) => changeValue(value) !== value),
      { seed: 7 },
    );
  });
});

describe('the values of a scenario', () => {
  it.each([
    ['Then the fee is 3.50 and the note is "late by 2"', ['3.50', 'late by 2']],
    ["Then the member's card says 'gold'\nBut 2 are left", ['gold', '2']],
    ['Then it is done', []],
    ['Then utf8 is used', []],
    ['Then 1 is left\nWhen 5 go\nThen 2 are left', ['1', '2']],
    ['Then it lists:\n| name | age |\n| Ann | 30 |', ['Ann', '30']],
    ['Then it lists:\n| total | 30 |\n| tax | 6 |', ['total', '30', 'tax', '6']],
    ['Then it sends:\n"""\n{"id": 5, "ok": true, "to": "Ann"}\n"""', ['5', 'true', 'Ann']],
    ['Then it sends:\n"""\nDear Ann\nYou owe 12\n"""', ['Dear Ann', '12']],
  ])('%j', (steps, values) => {
    expect(mutate(scenario(steps)).mutants.map(({ value }) => value)).toEqual(values);
  });

  it('include a bare word that the step code took', () => {
    const ran = [{ line: 2, steps: [{ line: 5, values: ['open'] }] }];
    expect(mutate(scenario('Then the door is open'), ran).mutants.map(({ value }) => value)).toEqual([
      'open',
    ]);
  });

  it('are found in any language', () => {
    const { feature, mutants } = mutate(
      '# language: de\nFunktionalität: F\nSzenario: S\nWenn 3 gehen\nDann bleiben 4',
    );
    expect(mutants.map((mutant) => stepsOf(feature, mutant.withValue('9')).map(({ text }) => text))).toEqual([
      ['3 gehen', 'bleiben 9'],
    ]);
  });
});

describe('a mutant', () => {
  it('changes an Examples cell in the outcome only, and points to its row', () => {
    const { feature, mutants } = mutate(
      'Feature: F\nBackground:\nGiven a shop\nScenario Outline: S\nWhen I pay <sum> by <way>\nThen <sum> is booked\nExamples:\n| sum | way |\n| 5 | card |\n| 9 | cash |',
    );
    expect(mutants.map(({ value, line, replacements }) => [value, line, replacements])).toEqual([
      ['5', 9, ['4', '9']],
      ['9', 10, ['8', '5']],
    ]);
    expect(stepsOf(feature, mutants[0].withValue('4')).map(({ text }) => text)).toEqual([
      'a shop',
      'I pay 5 by card',
      '4 is booked',
    ]);
  });

  it('keeps awkward cells and doc strings as they were', () => {
    const text = scenario(
      'Then it lists:\n| a\\|b | c\\\\d | e\\nf |\nAnd it says:\n```md\n  """ quoted\n# no comment\n```',
    );
    const { feature, mutants } = mutate(text);
    const argumentsOf = (steps) => steps.map(({ argument }) => argument);
    const written = featureScenarios(parseGherkin(text).parsed, 'a.feature')[0].pickles[0].steps;
    expect(argumentsOf(stepsOf(feature, mutants[0].original))).toEqual(argumentsOf(written));
  });
});
