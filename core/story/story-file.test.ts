import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newStory } from '../../shared/story/story';
import { readyStory } from '../../tests/support/workspace';
import { parseStory, printStory } from './story-file';

const awkward = fc.constantFrom(
  ' ',
  '\n',
  '\r',
  '\r\n',
  '\t',
  '#',
  ': ',
  '- ',
  '"',
  "'",
  '\\',
  '\ufeff',
  '\u0085',
  '\u2028',
  '\0',
  '😀',
  'a',
  '---',
  '<<<<<<< x',
  'null',
);

test('any draft comes back verbatim, and saving it again changes no byte', () => {
  fc.assert(
    fc.property(fc.string({ unit: awkward, maxLength: 30 }), (draft) => {
      const text = printStory(newStory({ draft }));
      const story = parseStory(text, 'story.yaml');
      expect(story.draft).toBe(draft);
      expect(printStory(story)).toBe(text);
    }),
    { numRuns: 400 },
  );
});

const good = printStory(newStory({ ...readyStory(), id: 'renew' }));

test.each([
  ['merge markers', good.replace('title:', '<<<<<<< HEAD\ntitle:'), 'half-merged', 3],
  ['a newer format', good.replace('format: 2', 'format: 3'), 'newer-format', 1],
  ['a misspelt key that it needs', good.replace('draft:', 'darft:'), 'invalid-file', 1],
  ['an unknown state', good.replace('state: accepted', 'state: done'), 'invalid-file', 9],
  ['a repeated key', good.replace('created:', 'title: again\ncreated:'), 'invalid-file', 4],
  ['nothing', '', 'invalid-file', 1],
])('a file with %s is refused at its line', (_name, text, code, line) => {
  expect(() => parseStory(text, 'story.yaml')).toThrow(
    expect.objectContaining({ code, place: { file: 'story.yaml', line } }),
  );
});

test.each(['credit', 'promise', 'hkr4sr9v', 'w33mtatq'])(
  'a misspelt key survives a save, wherever in %s it is',
  (id) => {
    const file = new URL(`../../tests/fixtures/format-2-sources/specs/stories/${id}.yaml`, import.meta.url);
    const story = JSON.parse(
      JSON.stringify(parseStory(readFileSync(file, 'utf8'), 'story.yaml')),
      (_, value) => (value?.constructor === Object ? { ...value, optoinal: 'kept' } : value),
    );
    expect(parseStory(printStory(story), 'story.yaml')).toEqual(story);
  },
);
