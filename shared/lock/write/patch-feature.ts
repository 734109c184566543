import type { Background, Feature, Rule, Scenario } from '@cucumber/messages';
import type { ApprovedScenario, Snapshot } from '../approval';
import { isSame, plainProse } from '../canonical';
import { backgroundOf, tagsOf, type Placed } from '../feature';
import { featureProse } from '../feature-prose';
import { scenarioTag, storyTag } from '../id-tags';
import { pairScenarios } from '../pair-scenarios';
import { sectionsOf, type Section } from '../place-scenarios';
import type { GateSettings } from '../settings';
import { mergeUnits, printBlock, readBlock } from './block';
import { FeatureSource } from './feature-source';
import { indentsOf, type Style } from './style';
import { afresh, layoutOf, printUnits, type Layout, type Unit } from './units';
import { addedTags, needsRules, titleLine, type Target } from './write-feature';

export interface Patch extends Target {
  /** What the file was held to so far. */
  previous: Snapshot;
  /** Whether titles and descriptions are put back too. Otherwise only those change that the approval changes. */
  restoring: boolean;
  gate: GateSettings;
  style: Style;
}

type Part = Section<ApprovedScenario>;

/** Brings a file to its target with the fewest edits. A section's `place` is the index of its rule, or -1 for the feature. */
class Patcher {
  private readonly source: FeatureSource;
  private readonly sections: Part[];
  private readonly earlier: Part[];
  private readonly language: string;

  constructor(
    text: string,
    private readonly patch: Patch,
  ) {
    this.source = new FeatureSource(text);
    this.sections = sectionsOf(patch.snapshot);
    this.earlier = sectionsOf(patch.previous);
    this.language = patch.snapshot.language;
  }

  run(): string {
    const { source, patch } = this;
    const { snapshot, style } = patch;
    const rules = needsRules(snapshot) || (snapshot.adopted ? source.rules.length > 0 : style.rules);
    this.removeUnapproved();
    const places = this.placesOfSections(rules);
    let after: string | undefined;
    for (const [at, section] of this.sections.entries()) {
      const place = places[at] ?? -1;
      if (rules || !section.claim) {
        this.patchHeading(section, place);
        after = undefined;
      } else this.renameComment(section);
      for (const scenario of section.scenarios) {
        this.patchScenario(scenario, place, after);
        after = scenario.id;
      }
    }
    for (let place = source.rules.length - 1; place >= 0; place--) {
      if (places.includes(place)) continue;
      this.patchBackground(place, undefined);
      source.remove(this.parent(place));
    }
    return source.text;
  }

  private parent(place: number): Feature | Rule {
    return this.source.rules[place] ?? this.source.feature;
  }

  private placeOf({ rule }: Placed): number {
    return rule ? this.source.rules.indexOf(rule) : -1;
  }

  private find(id: string | undefined): Placed | undefined {
    return pairScenarios(this.patch.snapshot.scenarios, this.source.scenarios).paired.get(id ?? '');
  }

  private before({ claim }: Part): Part | undefined {
    return this.earlier.find((section) => section.claim?.id === claim?.id);
  }

  private removeUnapproved(): void {
    for (;;) {
      const { copies, strangers } = pairScenarios(this.patch.snapshot.scenarios, this.source.scenarios);
      const extra = strangers[0] ?? copies[0]?.placed;
      if (!extra) return;
      this.source.remove(extra.scenario);
    }
  }

  /** Knows a claim's rule by its name or else by its scenarios, and adds the rules that are missing. */
  private placesOfSections(rules: boolean): number[] {
    const { source } = this;
    const places = this.sections.map(() => -1);
    const isNamed = (section: Part, rule: Rule): boolean =>
      [section, this.before(section)].some((one) => one?.claim?.text === rule.name);
    const { paired } = pairScenarios(this.patch.snapshot.scenarios, source.scenarios);
    const holds = ({ scenarios }: Part, rule: Rule): boolean =>
      scenarios.some(({ id }) => paired.get(id)?.rule === rule);
    const isBoth = (section: Part, rule: Rule): boolean => isNamed(section, rule) && holds(section, rule);
    const open = (): [number, Part][] =>
      rules ? [...this.sections.entries()].filter(([at, { claim }]) => claim && places[at] === -1) : [];
    for (const fits of [isBoth, isNamed, holds]) {
      for (const [at, section] of open())
        places[at] = source.rules.findIndex((rule, place) => !places.includes(place) && fits(section, rule));
    }
    for (const [at, { claim }] of open()) {
      const [model] = source.rules;
      const indent = model ? source.indentOf(model) : indentsOf(this.patch.style, true).rule;
      const last = source.lines.findLastIndex((line) => line.trim() !== '') + 1;
      source.insertAfter(last, [indent + titleLine(this.language, 'rule', claim?.text ?? '')]);
      places[at] = source.rules.length - 1;
    }
    return places;
  }

  /** Runner tags stay as developers set them, and a pending tag that was taken off stays off. */
  private tagsFor(node: Feature | Rule | Scenario, approved: string[], before: string[]): string[] {
    const { runnerTags, pendingTag } = this.patch.gate;
    const present = tagsOf(node);
    const wasTakenOff = (tag: string): boolean =>
      (runnerTags.includes(tag) || tag === pendingTag) && before.includes(tag) && !present.includes(tag);
    const added = present.filter((tag) => runnerTags.includes(tag) && !before.includes(tag));
    return [...approved.filter((tag) => !wasTakenOff(tag)), ...added];
  }

  private patchHeading(section: Part, place: number): void {
    const { source } = this;
    const { snapshot, previous, restoring, story } = this.patch;
    const before = this.before(section);
    const wordsOf = (part: Part | undefined, whole: Snapshot): { name?: string; prose: string[] } =>
      section.claim
        ? { name: part?.claim?.text, prose: part?.description?.split('\n') ?? [] }
        : { name: whole.title, prose: featureProse(whole) };
    const [was, now] = [wordsOf(before, previous), wordsOf(section, snapshot)];
    if (restoring || was.name !== now.name) source.rename(this.parent(place), now.name ?? '');
    const differs = plainProse(this.parent(place).description) !== plainProse(now.prose.join('\n'));
    if (differs && (restoring || !isSame(was.prose, now.prose)))
      source.describe(this.parent(place), now.prose);
    const tags = this.tagsFor(this.parent(place), section.tags, before?.tags ?? []);
    source.retag(this.parent(place), section.claim ? tags : [...tags, storyTag(story)]);
    this.patchBackground(place, section.background);
  }

  private renameComment(section: Part): void {
    const [was, now] = [this.before(section), section].map(
      (one) => `# ${titleLine(this.language, 'rule', one?.claim?.text ?? '')}`,
    );
    const line = this.source.lines.findIndex((text) => text.trim() === was) + 1;
    if (line > 0) this.source.replace(line, line, [this.source.line(line).replace(/#.*/, () => now ?? '')]);
  }

  /** The layout of the scenarios beside a new one. */
  private layoutAt(place: number): Layout {
    const { source } = this;
    const model = source.scenarios.find(({ rule }) => Boolean(rule) === place >= 0);
    return model
      ? layoutOf(source.unitsOf(model.scenario))
      : indentsOf(this.patch.style, place >= 0).scenario;
  }

  private rewrite(node: Scenario | Background, wanted: Unit[]): void {
    const units = this.source.unitsOf(node, this.patch.gate.runnerTags);
    const lines = printUnits(mergeUnits(units, wanted), layoutOf(units));
    this.source.replace(node.location.line, this.source.lastLineOf(node), lines);
  }

  private patchBackground(place: number, gherkin: string | undefined): void {
    const { source } = this;
    const found = backgroundOf(this.parent(place));
    const block = gherkin ? readBlock(gherkin, this.language) : undefined;
    if (found && block) this.rewrite(found, block.units);
    else if (found) source.remove(found);
    else if (block)
      source.insertAfter(source.lastLineOf(this.parent(place)), printBlock(block, this.layoutAt(place)));
  }

  /** Takes out what is left of a scenario that was commented out. */
  private uncomment({ id, gherkin }: ApprovedScenario): void {
    const { source } = this;
    const squeezed = (line: string): string => line.replace(/^[\s#]+|\s/g, '');
    const own = new Set(gherkin.split('\n').map(squeezed));
    const isOwn = (line: string): boolean =>
      /^\s*#/.test(line) && (own.has(squeezed(line)) || line.includes(scenarioTag(id)));
    const first = source.lines.findIndex((line) => isOwn(line) && line.includes(scenarioTag(id))) + 1;
    let last = first;
    while (first > 0 && isOwn(source.line(last + 1))) last++;
    if (first > 0) source.removeLines(first, last);
  }

  private patchScenario(entry: ApprovedScenario, place: number, after: string | undefined): void {
    const { source, patch } = this;
    const block = readBlock(entry.gherkin, this.language, patch.gate.runnerTags);
    const earlier = patch.previous.scenarios.find(({ id }) => id === entry.id);
    const before = earlier ? readBlock(earlier.gherkin, patch.previous.language).tags : [];
    const found = this.find(entry.id);
    const own = found ? this.tagsFor(found.scenario, block.tags, before) : block.tags;
    const tags = [...own, ...addedTags(entry, patch)];
    if (found && this.placeOf(found) === place) {
      this.rewrite(found.scenario, block.units);
      return source.retag((this.find(entry.id) ?? found).scenario, tags);
    }
    if (found) {
      block.units = afresh(mergeUnits(source.unitsOf(found.scenario, patch.gate.runnerTags), block.units));
      block.comments = source.commentsAbove(found.scenario).map((line) => line.trim());
      source.remove(found.scenario);
    } else this.uncomment(entry);
    const neighbour = this.find(after)?.scenario ?? backgroundOf(this.parent(place)) ?? this.parent(place);
    source.insertAfter(source.lastLineOf(neighbour), printBlock({ ...block, tags }, this.layoutAt(place)));
  }
}

/** Edits a feature file in place, keeping its comments, its layout and the runner tags that were added to it. */
export function patchFeature(text: string, patch: Patch): string {
  return new Patcher(text, patch).run();
}
