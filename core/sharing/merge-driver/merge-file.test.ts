import { expect, test } from 'vitest';
import { mergeVersions } from './merge-file';

/** A word is a piece of a feature file: `a` and `a=2` are scenarios, `R:name` a rule, `B=2` a background. */
function feature(words) {
  const piece = (word) => {
    const [name, value = 1] = word.split('=');
    if (name.startsWith('#')) return `\n${word}\n`;
    if (name.startsWith('R:')) return `\n  Rule: ${name.slice(2)}\n`;
    if (name === 'B') return `\n  Background:\n    Given ${value} shops\n`;
    return `\n  # Of ${name}\n  @scn-id${name}\n  Scenario: Café ${name}\n    Then it is ${value}\n`;
  };
  return `@story-loan\nFeature: Loans\n${words.split(' ').map(piece).join('')}`;
}

function merge(file, [base, ours, theirs], encode = (text) => Buffer.from(text)) {
  return mergeVersions(file, { base: encode(base), ours: encode(ours), theirs: encode(theirs) });
}

test.each([
  ['a', 'a b', 'a c', 'a b c'],
  ['a #end', 'b a #end', 'c a d #end', 'b c a d #end'],
  ['a', 'a b', 'a b c', 'a b c'],
  ['a b', 'a=2 b', 'a b=3', 'a=2 b=3'],
  ['a b', 'a', 'a b c', 'a c'],
  ['a b', 'a b c', 'b a', 'b c a'],
  ['a', 'a R:x b', 'a c', 'a c R:x b'],
  ['R:x a', 'R:x a R:y b', 'R:x a c', 'R:x a c R:y b'],
  ['R:x a', 'R:x a R:y b', 'R:x a R:y c', 'R:x a R:y b c'],
  ['R:x a', 'R:z a b', 'R:x a c', 'R:z a b c'],
  ['B a', 'B a b', 'B a c', 'B a b c'],
])('%s, changed to %s and to %s, is %s', (...words) => {
  const [base, ours, theirs, merged] = words.map(feature);
  expect(String(merge('a.feature', [base, ours, theirs]))).toBe(merged);
});

test.each([
  ['a', 'a=2', 'a=3'],
  ['a b', 'a', 'a b=2'],
  ['a', 'a b=2', 'a b=3'],
  ['R:x a R:y b', 'R:x a', 'R:x a R:y b c'],
  ['R:x a', 'R:y a', 'R:z a'],
  ['B a', 'B=2 a', 'B a b'],
  ['R:x a b R:y c', 'R:x a R:y c b', 'R:x a R:y c'],
  ['R:x a b R:y c R:z d', 'R:x a R:y c b R:z d', 'R:x a R:y c R:z d b'],
])('%s, changed to %s and to %s, is left to a person either way round', (...words) => {
  const [base, ours, theirs] = words.map(feature);
  expect(merge('a.feature', [base, ours, theirs])).toBeUndefined();
  expect(merge('a.feature', [base, theirs, ours])).toBeUndefined();
});

test.each([
  ['CRLF', (text) => Buffer.from(text.replaceAll('\n', '\r\n'))],
  ['no last newline', (text) => Buffer.from(text.trimEnd())],
  ['a byte order mark', (text) => Buffer.from(`\uFEFF${text}`)],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
])('a file keeps %s', (_name, encode) => {
  expect(merge('a.feature', ['a', 'a b', 'a c'].map(feature), encode)).toEqual(encode(feature('a b c')));
});

test.each([
  ['a.feature', (text) => text.replace('@story-loan', '')],
  ['a.feature', (text) => `${text}<<<<<<< ours\n`],
  ['specs/stories/loan.yaml', (text) => text],
  ['notes.md', (text) => text],
])('a %s that is no story’s, or does not parse, is left to git (%#)', (file, change) => {
  expect(merge(file, ['a', 'a b', 'a c'].map(feature).map(change))).toBeUndefined();
});

test('a hand-off page takes both sides’ lines and sections, and no two wordings of one line', () => {
  const page = (...sections) => `# Loans\n\n${sections.join('\n\n')}\n\n## Done when\n\n- It passes.\n`;
  const [base, scope] = ['## Criteria\n\n- Renewal\n  - First (`@scn-first`)', '## Out of scope\n\n- Films'];
  const [claim, second] = ['\n- Fees\n  - Late (`@scn-late`)', '\n  - Second (`@scn-second`)'];
  const pages = [page(base), page(base + claim, scope), page(base + second, '## Out of scope\n\n- Maps')];
  expect(String(merge('specs/hand-off/loan.md', pages))).toBe(
    page(base + second + claim, `${scope}\n- Maps`),
  );
  const replaced = [page(scope), page('## Invariants\n\n- Stock'), page(`${scope}\n- Maps`)];
  expect(merge('specs/hand-off/loan.md', replaced)).toBeUndefined();
  const reworded = ['Films', 'Maps', 'Games'].map((word) => page(scope.replace('Films', word)));
  expect(merge('specs/hand-off/loan.md', reworded)).toBeUndefined();
});
