import { diffArrays } from 'diff';
import type { Placed } from '../gherkin/walk';
import { isSame, meaningOf, type Meaning, type StepMeaning } from './canonical';
import { isSameButSpacing } from './doc-string-spacing';
import { showScenario } from './show-scenario';

/** The items that differ: paired where one took another's place, else beside undefined. */
function differing<Item>(before: Item[], after: Item[]): [Item | undefined, Item | undefined][] {
  const parts = diffArrays(before, after, { comparator: isSame });
  return parts.flatMap((part, at) => {
    if (!part.removed && (!part.added || parts[at - 1]?.removed)) return [];
    const gone = part.removed ? part.value : [];
    const next = part.added ? part : parts[at + 1];
    const come = next?.added ? next.value : [];
    return Array.from(
      { length: Math.max(gone.length, come.length) },
      (_, index): [Item | undefined, Item | undefined] => [gone[index], come[index]],
    );
  });
}

function stepChanges(before: StepMeaning[], after: StepMeaning[], noun: string): string[] {
  return differing(before, after).map(([was, now]) => {
    if (!was || !now) return `The ${noun} “${(was ?? now)?.text}” is ${was ? 'removed' : 'added'}.`;
    if (was.text !== now.text) return `The ${noun} “${was.text}” becomes “${now.text}”.`;
    if (was.keyword !== now.keyword)
      return `The ${noun} “${was.text}” starts with “${now.keyword}”, not “${was.keyword}”.`;
    if (isSameButSpacing(was, now)) return `Only the spacing of the doc string under “${was.text}” changes.`;
    const isTable = [...was.arguments, ...now.arguments].every((argument) => 'table' in argument);
    return `The ${isTable ? 'table' : 'text'} under “${was.text}” changes.`;
  });
}

export function tagChanges(before: string[], after: string[], where = ''): string[] {
  return [
    ...after.filter((tag) => !before.includes(tag)).map((tag) => `The tag ${tag} is added${where}.`),
    ...before.filter((tag) => !after.includes(tag)).map((tag) => `The tag ${tag} is removed${where}.`),
  ];
}

function exampleChanges(before: Meaning['examples'], after: Meaning['examples']): string[] {
  return differing(before, after).flatMap(([was, now]) => {
    if (!was || !now) return `A table of examples is ${was ? 'removed' : 'added'}.`;
    const tags = tagChanges(was.tags, now.tags, ' on the examples');
    if (!isSame(was.rows[0], now.rows[0])) return [...tags, 'The columns of the examples change.'];
    const rows = differing(was.rows.slice(1), now.rows.slice(1)).map(([old, row]) =>
      old && row
        ? `The example “${old.join(', ')}” becomes “${row.join(', ')}”.`
        : `The example “${(old ?? row)?.join(', ')}” is ${old ? 'removed' : 'added'}.`,
    );
    return tags.length + rows.length > 0 ? [...tags, ...rows] : 'The heading of the examples changes.';
  });
}

function sentences(was: Meaning, now: Meaning): string[] {
  const setUp = ({ backgrounds }: Meaning): StepMeaning[] => backgrounds.flatMap(({ steps }) => steps);
  const background = stepChanges(setUp(was), setUp(now), 'background step');
  if (background.length === 0 && !isSame(was.backgrounds, now.backgrounds))
    background.push('The heading of its background changes.');
  return [
    ...(was.language === now.language
      ? []
      : [`Its language changes from ${was.language} to ${now.language}.`]),
    ...(was.name === now.name ? [] : [`It is renamed to “${now.name}”.`]),
    ...(was.keyword === now.keyword ? [] : [`It starts with “${now.keyword}”, not “${was.keyword}”.`]),
    ...(was.description === now.description ? [] : ['Its description changes.']),
    ...tagChanges(was.tags, now.tags),
    ...background,
    ...stepChanges(was.steps, now.steps, 'step'),
    ...exampleChanges(was.examples, now.examples),
  ];
}

/** How a scenario changed, in plain words and in Gherkin. Each side leaves out its `ignored` tags. */
export function describeChange(
  was: Placed,
  now: Placed,
  ignored: { was: readonly string[]; now: readonly string[] } = { was: [], now: [] },
): { summary: string[]; before: string; after: string } {
  const [before, after] = [meaningOf(was, ignored.was), meaningOf(now, ignored.now)];
  const withBackgrounds = !isSame(before.backgrounds, after.backgrounds);
  return {
    summary: sentences(before, after),
    before: showScenario(was, ignored.was, withBackgrounds),
    after: showScenario(now, ignored.now, withBackgrounds),
  };
}
