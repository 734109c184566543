import { expect, test } from 'vitest';
import { testWorkspace } from '../../tests/support/workspace';
import { failureWords } from './failure-words';

const edit = (...edits) => ['story.edit', { story: 'loan', edits }];
const blank = { type: 'add-question', text: ' ' };

test.each([
  [edit(blank, blank), 'This needs some text.'],
  [edit({ type: 'details', tags: ['a b'] }, blank), 'A tag has no spaces and no @. This needs some text.'],
  [edit({ type: 'add-scenario', gherkin: '' }), 'The gherkin needs some text.'],
  [['git.commit', { message: '' }], 'The message needs some text.'],
  [
    ['personas.refine', { story: 'loan', reply: 'x'.repeat(20_001) }],
    'The reply can have at most 20,000 characters.',
  ],
])('a refused input is told without its field’s path: %#', async ([name, input], text) => {
  const box = await testWorkspace();
  expect(failureWords(await box.call(name, input).catch((failure) => failure)).text).toBe(text);
});

test('the place comes after the cause', () => {
  const place = { file: 'specs/stories/loan.yaml', line: 3 };
  expect(failureWords({ code: 'cannot-write', message: 'The disk is full.', place })).toEqual({
    text: 'The disk is full.',
    detail: 'specs/stories/loan.yaml:3',
  });
  expect(failureWords({ code: 'invalid-file', message: 'title: expected text', place })).toEqual({
    text: 'A file cannot be read until it is mended.',
    detail: 'specs/stories/loan.yaml:3: title: expected text',
  });
});
