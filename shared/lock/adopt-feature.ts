import type { Scenario } from '@cucumber/messages';
import { scenarioTag, storyTag } from '../gherkin/id-tags';
import { newId } from '../story/ids';
import type { Item } from '../story/item';
import { newStory, type Story } from '../story/story';
import type { FeatureSource } from './write/feature-source';
import { gherkinOf, surroundingsOf } from './write/take-from-feature';
import { indentOf } from './write/units';

/** A story that says all that a team's feature file does. */
export function storyFromFeature(source: FeatureSource, file: string): Story {
  const { feature, rules } = source;
  const cited = ({ location: { line } }: Pick<Scenario, 'location'>): Item => ({
    id: newId(),
    state: 'accepted',
    origin: { kind: 'cited', file, line, quote: source.line(line).trim() },
  });
  const claims = rules.map((rule) => ({ ...cited(rule), text: rule.name }));
  const { tags, ...frame } = surroundingsOf(source, feature);
  const framed = rules
    .map((rule, at) => ({ claim: claims[at]?.id ?? '', ...surroundingsOf(source, rule) }))
    .filter((rule) => rule.tags.length > 0 || rule.description || rule.background);
  return newStory({
    title: feature.name,
    language: feature.language,
    tags,
    draft: frame.description ?? '',
    adopted: { file },
    frame: { ...frame, rules: framed },
    claims,
    scenarios: source.scenarios.map(({ rule, scenario }) => ({
      ...cited(scenario),
      claim: rule && claims[rules.indexOf(rule)]?.id,
      gherkin: gherkinOf(source, scenario),
    })),
  });
}

/** Each id tag gets a line of its own above its keyword, so that no line which is there changes. */
export function withIdTags({ text, feature, scenarios }: FeatureSource, story: Story): string {
  const tags = new Map(
    story.scenarios.map(({ id }, at) => [scenarios[at]?.scenario.location.line, scenarioTag(id)]),
  );
  tags.set(feature.location.line, storyTag(story.id));
  const lines = text.split(/(?<=\n)/);
  const tagged = lines.map((line, at) => {
    const tag = tags.get(at + 1);
    const ending = /\r?\n$/.exec(line)?.[0] ?? /\r?\n$/.exec(lines[at - 1] ?? '')?.[0] ?? '\n';
    return tag ? `${indentOf(line)}${tag}${ending}${line}` : line;
  });
  return tagged.join('');
}
