import { scenarioTag, storyTag } from '../../gherkin/id-tags';
import { indented, languageLine, tagLines, titleLine } from '../../gherkin/print';
import type { ApprovedScenario, Snapshot } from '../approval';
import { featureProse } from '../feature-prose';
import { sectionsOf, type Section } from '../place-scenarios';
import { printBlock, readBlock } from './block';
import { indentsOf, type Style } from './style';

/** What a story's feature file should say. */
export interface Target {
  story: string;
  snapshot: Snapshot;
  /** The scenarios that carry their pending tag. */
  pending: ReadonlySet<string>;
}

/** The tags that the export adds to a scenario's own. */
export function addedTags({ id, pending }: ApprovedScenario, target: Target): string[] {
  return [...(pending && target.pending.has(id) ? [pending] : []), scenarioTag(id)];
}

/** A rule's tags and background are part of its scenarios' meaning, so such a rule cannot be left out. */
export function needsRules({ frame }: Snapshot): boolean {
  return frame.rules.some(({ tags, background }) => tags.length > 0 || background);
}

export function writeFeature(target: Target, style: Style): string {
  const { story, snapshot } = target;
  const { language, title } = snapshot;
  const rules = style.rules || needsRules(snapshot);

  const heading = ({ claim, tags, description, scenarios }: Section<ApprovedScenario>): string[] => {
    const { feature, featureTag, rule } = indentsOf(style, false);
    if (!claim) {
      return [
        ...(language === 'en' ? [] : [languageLine(language)]),
        featureTag + [...new Set([...tags, storyTag(story)])].join(' '),
        feature + titleLine(language, 'feature', title),
        ...indented(featureProse(snapshot), `${feature}  `),
      ];
    }
    const line = titleLine(language, 'rule', claim.text);
    if (!rules) return scenarios.length > 0 ? [`${rule}# ${line}`] : [];
    return [
      ...indented([...tagLines(tags), line], rule),
      ...indented(description?.split('\n') ?? [], `${rule}  `),
    ];
  };

  const paragraphs = sectionsOf(snapshot).flatMap((section) => {
    const indents = indentsOf(style, rules && section.claim !== undefined);
    const scenarios = section.scenarios.map((scenario) => {
      const block = readBlock(scenario.gherkin, language);
      const tags = [...block.tags, ...addedTags(scenario, target)];
      return printBlock({ ...block, tags }, indents.scenario, indents.scenarioTag);
    });
    const background = section.background
      ? printBlock(readBlock(section.background, language), indents.background)
      : [];
    return [heading(section), background, ...scenarios];
  });
  const text = paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
  return style.finalNewline ? `${text}\n` : text;
}
