import type { Background, Feature, FeatureChild, Rule, Scenario } from '@cucumber/messages';
import { scenarioIdsIn, storyIdsIn } from '../../../shared/gherkin/id-tags';
import { readFeature } from '../../../shared/gherkin/read-feature';
import { tagsOf, type Placed } from '../../../shared/gherkin/walk';
import { mapSides, mergeOutlines, type Part, type Sides } from './outline';

/** Keys start with their kind, and Gherkin wants the kinds in this order. */
const KINDS = ['background', 'scenario', 'rule', 'end'];
const BLANK_OR_COMMENT = /^\s*(#|$)/;

const idOf = (scenario: Scenario): string => scenarioIdsIn(tagsOf(scenario))[0] ?? scenario.name;

/** Cuts a file before each of its nodes. The blank lines and comments above a node go with it. */
function outlineOf(text: string, feature: Feature): Part {
  const lines = text.split(/(?<=\n)/);
  const cut = (before: number): string => {
    let start = before;
    while (start > 0 && BLANK_OR_COMMENT.test(lines[start - 1] ?? '')) start--;
    return lines.splice(start).join('');
  };
  const cutNode = (node: Background | Scenario | Rule): string =>
    cut((('tags' in node && node.tags[0]) || node).location.line - 1);
  const partsOf = (children: readonly FeatureChild[]): Part[] =>
    [...children].reverse().map(partOf).reverse();
  function partOf({ background, scenario, rule }: FeatureChild): Part {
    const parts = partsOf(rule?.children ?? []);
    const key = rule ? `rule ${rule.name}` : scenario ? `scenario ${idOf(scenario)}` : 'background';
    return { key, parts, text: cutNode(rule ?? scenario ?? (background as Background)) };
  }
  const end = { key: 'end', text: cut(lines.length), parts: [] };
  const parts = [...partsOf(feature.children), end];
  return { key: 'feature', text: lines.join(''), parts };
}

function print({ text, parts }: Part): string {
  const rank = ({ key }: Part): number => KINDS.findIndex((kind) => key.startsWith(kind));
  return [text, ...[...parts].sort((one, other) => rank(one) - rank(other)).map(print)].join('');
}

/** What each scenario says together with its backgrounds, since that is what an approval covers. */
function meanings(scenarios: Placed[]): Map<string, string> {
  const withoutPlaces = (key: string, value: unknown): unknown =>
    ['location', 'id', 'tags'].includes(key) ? undefined : value;
  return new Map(
    scenarios.map(({ scenario, backgrounds }) => [
      idOf(scenario),
      JSON.stringify([scenario, backgrounds.map(({ steps }) => steps)], withoutPlaces),
    ]),
  );
}

/** Each scenario must stand once, and mean what it means on the side that changed it. */
function isFaithful(merged: Placed[], sides: Sides<Placed[]>): boolean {
  const { base, ours, theirs } = mapSides(sides, meanings);
  const result = meanings(merged);
  return (
    result.size === merged.length &&
    [...ours.keys(), ...theirs.keys()].every((id) => {
      const changed = [ours.get(id), theirs.get(id)].filter((meaning) => meaning !== base.get(id));
      return (changed.length > 0 ? changed : [base.get(id)]).every((meaning) => meaning === result.get(id));
    })
  );
}

/** Merges a story's feature file scenario by scenario. Any other feature file is left to git. */
export function mergeFeature(texts: Sides<string>): string | undefined {
  const { base, ours, theirs } = mapSides(texts, (text) => {
    const { feature, scenarios } = readFeature(text);
    const isOfStory = feature && storyIdsIn(tagsOf(feature)).length > 0;
    return isOfStory ? { outline: outlineOf(text, feature), scenarios } : undefined;
  });
  if (!base || !ours || !theirs) return undefined;
  const sides = { base, ours, theirs };
  const merged = mergeOutlines(mapSides(sides, ({ outline }) => outline));
  if (!merged) return undefined;
  const text = print(merged);
  const { feature, scenarios } = readFeature(text);
  const before = mapSides(sides, (side) => side.scenarios);
  return feature && isFaithful(scenarios, before) ? text : undefined;
}
