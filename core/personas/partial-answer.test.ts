import { expect, test } from 'vitest';
import { readPartialAnswer } from './partial-answer';

test.each([
  ['', '', []],
  ['{"says": "Half a sen', 'Half a sen', []],
  ['{"says":"Hi","questions":[{"text":"Who?","options":[{"text":"Me"}]},{"te', 'Hi', ['Who?']],
  ['{"scenarios":[{"gherkin":"Scenario: Pay\\n  Given a b', '', ['Pay']],
  ['{"says":7,"claims":[null,3]}', '', []],
])('reads %j', (json, says, items) => expect(readPartialAnswer(json)).toEqual({ says, items }));

test('survives endless nesting', () =>
  expect(readPartialAnswer('['.repeat(200_000))).toEqual({ says: '', items: [] }));
