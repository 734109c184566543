import { expect, test } from 'vitest';
import { parseScenario } from './parse-scenario';
import { stepLines, tableLines } from './print';
import { argumentsOf } from './step-data';

test.each([
  ['bars, backslashes and line breaks in cells', { table: [['a|b', 'C:\\new\\', 'one\ntwo', '']] }],
  ['a delimiter in a doc string', { docString: 'Before\n"""\nAfter', mediaType: 'text' }],
  ['indented and empty lines in a doc string', { docString: '  One\n\n  \nTwo', mediaType: '' }],
  ['an empty doc string', { docString: '', mediaType: '' }],
])('the parser reads back %s', (_name, argument) => {
  const lines = stepLines({ keyword: 'Given ', text: 'this' }, [argument]);
  const { scenario } = parseScenario(['Scenario: Data', ...lines].join('\n'), 'en');
  expect(scenario?.steps.map(argumentsOf)).toEqual([[argument]]);
});

test('columns line up by characters, after escaping', () => {
  expect(tableLines([['𝄞'], ['a|b']])).toEqual(['| 𝄞    |', '| a\\|b |']);
});
