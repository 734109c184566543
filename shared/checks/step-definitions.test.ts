import { expect, test } from 'vitest';
import { stepDefinitionsIn } from './step-definitions';

test.each([
  ['cucumber-js', "Given('I have {int} book(s) in my bag/basket', () => {});"],
  ['cucumber-js', 'Given(\n  /^I have (\\d+) books in my bag$/,\n  () => {});'],
  ['Ruby', 'Given "I have {int} books in my bag" do |count|'],
  ['Java', '  @Given("^I have (\\\\d+) books in my bag$")'],
  ['C#', '[Given(@"I have (\\d+) books in my bag")]'],
  ['behave', "@given(u'I have {count:d} books in my bag')"],
  ['pytest-bdd', '@given(parsers.re(r"I have (?P<count>\\d+) books in my bag"))'],
  ['Behat', ' * @Given I have :count books in my bag'],
  ['Behat', "#[Given('/^I have (\\d+) books in my bag$/')]"],
  ['godog', 'ctx.Given(`^I have (\\d+) books in my bag$`, have)'],
])('reads a definition for %s', (_runner, source) => {
  const [{ type, pattern }] = stepDefinitionsIn(source);
  expect([type, pattern.test('I have 3 books in my bag'), pattern.test('I have 3 pens in my bag')]).toEqual([
    'given',
    true,
    false,
  ]);
});

test('other code defines no step', () => {
  expect(stepDefinitionsIn("load().then('x'); // When 'this' fails")).toEqual([]);
});

test.each([
  ['{string}', '"enabled"', true],
  ['{string}', 'idempotent', false],
  ['{int}', '<count>', true],
  ['{int}', 'several', false],
  ['{float}', '2.5', true],
  ['{word}', 'two words', false],
  ['{state}', 'two words', true],
])('the parameter %s takes %s: %s', (parameter, value, matches) => {
  const [{ pattern }] = stepDefinitionsIn(`Given('the endpoint is ${parameter}', () => {});`);
  expect(pattern.test(`the endpoint is ${value}`)).toBe(matches);
});
