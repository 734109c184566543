import { EditorState } from '@codemirror/state';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { VerbatimText, withLineFeeds } from './verbatim-text';

function typed(text, changes) {
  const update = EditorState.create({ doc: text }).update({ changes });
  return { shown: update.newDoc.toString(), saved: new VerbatimText(text).after(update.changes).text };
}

it.each([
  ['a\r\nb\nc\r\n', { from: 3, insert: '!' }, 'a\r\nb!\nc\r\n'],
  ['a\r\nb', { from: 1, insert: '!\nnew' }, 'a!\r\nnew\r\nb'],
  ['a\r\nb', { from: 1, to: 2 }, 'ab'],
])('changes %j only where it is typed in', (text, change, expected) => {
  expect(typed(text, change).saved).toBe(expected);
});

it('saves the lines that the editor shows, whatever their endings', () => {
  const texts = fc.string({ unit: fc.constantFrom('a', ' ', '\n', '\r', '\r\n') });
  const holds = fc.property(texts, texts, fc.nat(), fc.nat(), (text, insert, one, other) => {
    const { length } = withLineFeeds(text);
    const [from, to] = [one % (length + 1), other % (length + 1)].sort((a, b) => a - b);
    const { shown, saved } = typed(text, { from, to, insert });
    expect(withLineFeeds(saved)).toBe(shown);
    expect(new VerbatimText(text).placeOf(text.length)).toBe(length);
  });
  fc.assert(holds, { seed: 19, numRuns: 500 });
});
