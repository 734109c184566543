import { dialects } from '@cucumber/gherkin';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { snapshotOf } from '../../core/approvals/approvals';
import { featureFile } from '../../core/gate/feature-file';
import { judgeFile } from '../../core/gate/judge-file';
import { storyFromFeature } from '../../shared/lock/adopt-feature';
import { DEFAULT_GATE_SETTINGS } from '../../shared/lock/settings';
import { takeDrift } from '../../shared/lock/take-drift';
import { wordingOf } from '../../shared/lock/wording';
import { FeatureSource } from '../../shared/lock/write/feature-source';
import { patchFeature } from '../../shared/lock/write/patch-feature';
import { writeFeature } from '../../shared/lock/write/write-feature';
import { HELD, ID_TAG, picklesOf } from '../support/lock';
import { printFeature, randomFeature, randomLayout } from '../support/random-feature';

const file = 'features/a.feature';
const gate = { ...DEFAULT_GATE_SETTINGS, paths: { ...DEFAULT_GATE_SETTINGS.paths, ...HELD.paths } };
const style = { rules: true, finalNewline: true };
const termsOf = (story) => ({
  story: story.id,
  file,
  encoding: 'utf-8',
  snapshot: snapshotOf(wordingOf(story, []), undefined, ''),
  heads: [],
  conflicts: [],
});

/** Adopts a feature, and prints it with its id tags in any layout. */
function lock(feature) {
  const story = storyFromFeature(new FeatureSource(printFeature(feature, dialects)), file);
  const scenarios = [feature, ...feature.rules].flatMap((parent) => parent.scenarios);
  const ids = new Map([
    [feature, `@story-${story.id}`],
    ...scenarios.map((one, at) => [one, `@scn-${story.scenarios[at].id}`]),
  ]);
  const terms = termsOf(story);
  return {
    story,
    terms,
    print: (layout) => printFeature(feature, dialects, layout, (node) => ids.get(node)),
    judge: (text, against = terms) => judgeFile(against, featureFile(file, text), gate),
  };
}

function outcomeOf(text, ignored) {
  try {
    return picklesOf(text, ignored)
      .map((pickle) => JSON.stringify(pickle))
      .sort()
      .join('\n');
  } catch {
    return 'does not parse';
  }
}

const INSERTED = [
  '@skip',
  '"""',
  '| 1 | 2 |',
  '* more',
  'words',
  'Rule: r',
  'Background:',
  'Scenario: s',
  'Examples:',
];
const EDITS = [
  (lines, at) => lines.splice(at, 1),
  (lines, at) => lines.splice(at, 0, lines[at]),
  (lines, at, n) => lines.splice(n % lines.length, 0, ...lines.splice(at, 1)),
  (lines, at, n) => lines.splice(at, 0, INSERTED[n % INSERTED.length]),
  (lines, at) => (lines[at] = `#${lines[at]}`),
  (lines, at) => (lines[at] = ` ${lines[at]}`),
  (lines, at, n) =>
    (lines[at] = [...lines[at]].filter((_, column, all) => column !== n % all.length).join('')),
  (lines, at, n) =>
    (lines[at] = lines[at].replace(new RegExp(`^.{${n % 12}}`, 'u'), `$&${'x |\\@\r'[n % 6]}`)),
];
const randomEdits = fc.array(fc.tuple(fc.nat(EDITS.length - 1), fc.nat(), fc.nat()), {
  minLength: 1,
  maxLength: 2,
});

function edited(text, edits) {
  const lines = text.split('\n');
  for (const [edit, at, n] of edits) EDITS[edit](lines, at % lines.length, n);
  return lines.join('\n');
}

test('no reformat trips the gate', () => {
  fc.assert(
    fc.property(randomFeature, randomLayout, (feature, layout) => {
      const { print, judge } = lock(feature);
      expect(outcomeOf(print(layout))).toBe(outcomeOf(print()));
      expect(judge(print(layout))).toEqual([]);
    }),
  );
});

test('any edit that changes the pickles is caught', () => {
  let caught = 0;
  fc.assert(
    fc.property(
      randomFeature,
      randomLayout,
      fc.array(randomEdits, { minLength: 12, maxLength: 12 }),
      (feature, layout, rounds) => {
        const { print, judge } = lock(feature);
        const text = print(layout);
        const outcome = outcomeOf(text);
        for (const bent of rounds
          .map((edits) => edited(text, edits))
          .filter((one) => outcomeOf(one) !== outcome)) {
          expect(judge(bent), bent).not.toEqual([]);
          caught++;
        }
      },
    ),
    { numRuns: 60 },
  );
  expect(caught).toBeGreaterThan(200);
});

test('a file written from an approval alone has the same pickles', () => {
  fc.assert(
    fc.property(randomFeature, (feature) => {
      const { print, terms } = lock(feature);
      expect(outcomeOf(writeFeature({ ...terms, pending: new Set() }, style))).toBe(outcomeOf(print()));
    }),
    { numRuns: 50 },
  );
});

test('drift can be patched away, or taken in and approved', () => {
  fc.assert(
    fc.property(randomFeature, randomLayout, randomEdits, (feature, layout, edits) => {
      const { story, terms, print, judge } = lock(feature);
      const { text, feature: read } = featureFile(file, edited(print(layout), edits));
      fc.pre(read?.language === feature.language);
      const patch = { pending: new Set(), previous: terms.snapshot, gate, style };
      const restored = patchFeature(text, { ...terms, ...patch, restoring: true });
      expect(judge(restored), restored).toEqual([]);

      takeDrift(story, terms, new FeatureSource(text), gate, { by: 'owner', at: '' });
      const amended = termsOf(story);
      const exported = patchFeature(text, { ...amended, ...patch, restoring: false });
      expect(judge(exported, amended), exported).toEqual([]);
      expect(outcomeOf(exported, ID_TAG)).toBe(outcomeOf(text, ID_TAG));
    }),
    { numRuns: 80 },
  );
});

test('every language of Gherkin locks, and a change in it is caught', () => {
  const [sample] = fc.sample(
    randomFeature.filter(({ rules, scenarios }) => rules[0] && scenarios[0].steps[0]),
    1,
  );
  for (const language of Object.keys(dialects)) {
    const { print, judge, terms } = lock({ ...sample, language });
    expect(judge(writeFeature({ ...terms, pending: new Set() }, style)), language).toEqual([]);
    expect(judge(print().replaceAll('w ', 'v ')), language).not.toEqual([]);
  }
});
