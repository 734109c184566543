import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseScenario } from '../gherkin/parse-scenario';
import { weakOutcome } from './weak-oracle';

function weaknessOf(steps) {
  return weakOutcome(parseScenario(['Scenario: Example', ...steps].join('\n'), 'en').scenario.steps)
    ?.weakness;
}

function judge(fixture) {
  const lines = readFileSync(new URL(`fixtures/${fixture}.txt`, import.meta.url), 'utf8').split('\n');
  const cases = lines
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => {
      const [label, action, outcomes] = line.split(' | ');
      const steps = [`When ${action}`, ...outcomes.split(' ; ').map((outcome) => `Then ${outcome}`)];
      return { line, isWeak: label === 'weak', flagged: weaknessOf(steps) !== undefined };
    });
  const wrong = (isWeak) =>
    cases.filter((one) => one.isWeak === isWeak && one.flagged !== isWeak).map(({ line }) => line);
  const weak = cases.filter(({ isWeak }) => isWeak).length;
  return { weak, sound: cases.length - weak, missed: wrong(true), falseAlarms: wrong(false) };
}

test.each([
  ['no-error', ['When I pay', 'Then no error is raised']],
  ['vague', ['When I pay', 'Then it works correctly']],
  ['exists', ['When I pay', 'Then the result is not null']],
  ['absence', ['When I pay', 'Then no email is sent']],
  ['absence', ['Given the balance is 50', 'When I pay', 'Then the balance should be 50']],
  [undefined, ['When I pay', 'Then no email is sent', 'And I see "Card declined"']],
  [undefined, ['Given a note "Milk"', 'When I delete the note', 'Then the note "Milk" is not listed']],
  [undefined, ['When I pay', 'Then the result is:', '| total | 5 |']],
])('finds %s in %j', (weakness, steps) => {
  expect(weaknessOf(steps)).toBe(weakness);
});

test('agrees with every outcome that it was tuned on', () => {
  expect(judge('outcomes-tuning')).toMatchObject({ missed: [], falseAlarms: [] });
});

// Never change a rule for a line of this file: add a line of the same kind to the tuning file.
test('catches nine in ten weak outcomes that it was not tuned on', () => {
  const { weak, sound, missed, falseAlarms } = judge('outcomes-held-out');
  expect(missed.length / weak).toBeLessThanOrEqual(0.1);
  expect(falseAlarms.length / sound).toBeLessThanOrEqual(0.1);
});
