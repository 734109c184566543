import type { Background, Feature, Rule, Scenario } from '@cucumber/messages';
import { backgroundOf, tagsOf } from '../../gherkin/walk';
import type { Frame } from '../../story/adoption';
import { printBlock } from './block';
import type { FeatureSource } from './feature-source';
import { afresh, indentOf, standardLayout } from './units';

/** A scenario or a background as a story holds it, less the tags in `without`. */
export function gherkinOf(
  source: FeatureSource,
  node: Scenario | Background,
  without: string[] = [],
): string {
  const isKept = (tag: string): boolean => !without.includes(tag);
  const units = afresh(source.unitsOf(node, without)).flatMap((unit) => {
    if (unit.kind !== 'examples' || !unit.lines[0]?.startsWith('@')) return unit;
    return unit.key ? { ...unit, lines: [unit.key] } : [];
  });
  const tags = 'tags' in node ? tagsOf(node).filter(isKept) : [];
  return printBlock({ comments: [], tags, units }, standardLayout('')).join('\n');
}

function descriptionOf({ description }: Feature | Rule): string | undefined {
  const lines = description.split('\n').map((line) => line.trimEnd());
  const margin = Math.min(...lines.filter(Boolean).map((line) => indentOf(line).length));
  return (
    lines
      .map((line) => line.slice(margin))
      .join('\n')
      .replace(/^\n+/, '') || undefined
  );
}

/** What a feature or a rule puts around its scenarios. */
export function surroundingsOf(
  source: FeatureSource,
  parent: Feature | Rule,
  without: string[] = [],
): Omit<Frame['rules'][number], 'claim'> {
  const background = backgroundOf(parent);
  return {
    tags: [...new Set(tagsOf(parent))].filter((tag) => !without.includes(tag)).map((tag) => tag.slice(1)),
    description: descriptionOf(parent),
    background: background && gherkinOf(source, background),
  };
}
