import type { Background, Feature, Rule, Scenario } from '@cucumber/messages';
import { idTagsIn, scenarioIdsIn, storyTag } from '../../gherkin/id-tags';
import { titleLine } from '../../gherkin/print';
import { backgroundOf, tagsOf, type Placed } from '../../gherkin/walk';
import type { ApprovedScenario, Snapshot } from '../approval';
import { isSame, plainProse } from '../canonical';
import { featureProse } from '../feature-prose';
import { pairScenarios, type Pairing } from '../pair-scenarios';
import { sectionsOf, type Section } from '../place-scenarios';
import type { GateSettings } from '../settings';
import { mergeUnits, printBlock, readBlock, withoutOldComments, type Block } from './block';
import { bottomUp, FeatureSource } from './feature-source';
import { rearrange } from './rearrange';
import { indentsOf, type Style } from './style';
import { afresh, layoutOf, printUnits, type Layout, type Unit } from './units';
import { addedTags, needsRules, type Target } from './write-feature';

export interface Patch extends Target {
  /** What the file was held to so far. */
  previous: Snapshot;
  /** Whether titles and descriptions are put back too. Otherwise only those change that the approval changes. */
  restoring: boolean;
  gate: GateSettings;
  style: Style;
}

type Part = Section<ApprovedScenario>;

/** An approved scenario beside what the file has of it. */
interface Match {
  entry: ApprovedScenario;
  place: number;
  /** The approved text, with the tags that it is to have in the file. */
  block: Block;
  found?: Placed;
  isInPlace: boolean;
}

/**
 * Brings a file to its target with the fewest edits. A section's `place` is the index of its rule, or -1 for the feature.
 * Each pass reads the file once and edits it from the bottom up.
 */
class Patcher {
  private readonly source: FeatureSource;
  private readonly sections: Part[];
  private readonly earlier: Map<string | undefined, Part>;
  private readonly language: string;

  constructor(
    text: string,
    private readonly patch: Patch,
  ) {
    this.source = new FeatureSource(text, patch.snapshot.language);
    this.sections = sectionsOf(patch.snapshot);
    this.earlier = new Map(sectionsOf(patch.previous).map((section) => [section.claim?.id, section]));
    this.language = patch.snapshot.language;
  }

  run(): string {
    const { source } = this;
    const { snapshot, style } = this.patch;
    const rules = needsRules(snapshot) || (snapshot.adopted ? source.rules.length > 0 : style.rules);
    const { copies, strangers } = this.pairing();
    this.removeScenarios([...strangers, ...copies.map(({ placed }) => placed)]);
    const places = rules ? this.placesOfSections() : this.sections.map(() => -1);
    this.patchHeadings(places, rules);
    const matches = this.matches(places);
    this.patchScenarios(matches);
    this.uncomment(matches.flatMap(({ entry, found }) => (found ? [] : entry)));
    this.insertScenarios(matches);
    const kept = new Set(places);
    for (const rule of source.rules.filter((_, place) => !kept.has(place)).reverse()) {
      const background = backgroundOf(rule);
      if (background) source.remove(background);
      source.remove(rule);
    }
    rearrange(source, this.patch.previous, snapshot);
    return source.text;
  }

  private parent(place: number): Feature | Rule {
    return this.source.rules[place] ?? this.source.feature;
  }

  private pairing(): Pairing {
    return pairScenarios(this.patch.snapshot.scenarios, this.source.scenarios);
  }

  private before({ claim }: Part): Part | undefined {
    return this.earlier.get(claim?.id);
  }

  private removeScenarios(extra: Placed[]): void {
    for (const { scenario } of bottomUp(extra, ({ scenario }) => scenario.location.line))
      this.source.remove(scenario);
  }

  /** Knows a claim's rule by its name or else by its scenarios, and adds the rules that are missing. */
  private placesOfSections(): number[] {
    const { source } = this;
    const places = this.sections.map(() => -1);
    const isNamed = (section: Part, rule: Rule): boolean =>
      section.claim?.text === rule.name || this.before(section)?.claim?.text === rule.name;
    const { paired } = this.pairing();
    const holds = ({ scenarios }: Part, rule: Rule): boolean =>
      scenarios.some(({ id }) => paired.get(id)?.rule === rule);
    const isBoth = (section: Part, rule: Rule): boolean => isNamed(section, rule) && holds(section, rule);
    const open = (): [number, Part][] =>
      [...this.sections.entries()].filter(([at, { claim }]) => claim && places[at] === -1);
    const free = [...source.rules.entries()];
    for (const fits of [isBoth, isNamed, holds]) {
      for (const [at, section] of open()) {
        const found = free.findIndex(([, rule]) => fits(section, rule));
        if (found >= 0) places[at] = free.splice(found, 1)[0]?.[0] ?? -1;
      }
    }
    const [model] = source.rules;
    const indent = model ? source.indentOf(model) : indentsOf(this.patch.style, true).rule;
    let count = source.rules.length;
    for (const [at, { claim }] of open()) {
      const last = source.lines.findLastIndex((line) => line.trim() !== '') + 1;
      source.insertAfter(last, [indent + titleLine(this.language, 'rule', claim?.text ?? '')]);
      places[at] = count++;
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

  private patchHeadings(places: number[], rules: boolean): void {
    const layoutAt = this.layouts();
    const headings = this.sections.map((section, at) => {
      const place = places[at] ?? -1;
      return { section, place, parent: this.parent(place) };
    });
    for (const { section, place, parent } of bottomUp(headings, ({ place }) => place)) {
      if (!rules && section.claim) continue;
      this.patchBackground(parent, section, layoutAt(place));
      this.patchHeading(parent, section);
    }
    if (!rules) this.renameComments();
  }

  private patchHeading(parent: Feature | Rule, section: Part): void {
    const { source } = this;
    const { snapshot, previous, restoring, story } = this.patch;
    const before = this.before(section);
    const wordsOf = (part: Part | undefined, whole: Snapshot): { name?: string; prose: string[] } =>
      section.claim
        ? { name: part?.claim?.text, prose: part?.description?.split('\n') ?? [] }
        : { name: whole.title, prose: featureProse(whole) };
    const [was, now] = [wordsOf(before, previous), wordsOf(section, snapshot)];
    const differs = plainProse(parent.description) !== plainProse(now.prose.join('\n'));
    if (differs && (restoring || !isSame(was.prose, now.prose))) source.describe(parent, now.prose);
    if (restoring || was.name !== now.name) source.rename(parent, now.name ?? '');
    const tags = this.tagsFor(parent, section.tags, before?.tags ?? []);
    source.retag(parent, section.claim ? tags : [...tags, storyTag(story)]);
  }

  /** In a file without rules, a comment names each claim. */
  private renameComments(): void {
    const { source } = this;
    for (const section of this.sections.filter(({ claim }) => claim)) {
      const [was, now = ''] = [this.before(section), section].map(
        (one) => `# ${titleLine(this.language, 'rule', one?.claim?.text ?? '')}`,
      );
      const line = was === now ? 0 : source.lines.findIndex((text) => text.trim() === was) + 1;
      if (line > 0) source.replace(line, line, [source.line(line).replace(/#.*/, () => now)]);
    }
  }

  /** For each place, the layout of the scenarios beside a new one. */
  private layouts(): (place: number) => Layout {
    const { source } = this;
    const layout = (inRule: boolean): Layout => {
      const model = source.scenarios.find(({ rule }) => Boolean(rule) === inRule);
      return model ? layoutOf(source.unitsOf(model.scenario)) : indentsOf(this.patch.style, inRule).scenario;
    };
    const [loose, inRule] = [layout(false), layout(true)];
    return (place) => (place < 0 ? loose : inRule);
  }

  private rewrite(node: Scenario | Background, wanted: Unit[]): void {
    const units = this.source.unitsOf(node, this.patch.gate.runnerTags);
    const lines = printUnits(mergeUnits(units, wanted), layoutOf(units));
    this.source.replace(node.location.line, this.source.lastLineOf(node), lines);
  }

  private patchBackground(parent: Feature | Rule, section: Part, layout: Layout): void {
    const { source } = this;
    const found = backgroundOf(parent);
    const [was, now] = [this.before(section)?.background, section.background];
    const block = now ? readBlock(now, this.language) : undefined;
    const before = was ? readBlock(was, this.patch.previous.language) : undefined;
    if (found && block) this.rewrite(found, withoutOldComments(block.units, before?.units));
    else if (found) source.remove(found);
    else if (block) source.insertAfter(source.lastLineOf(parent), printBlock(block, layout));
  }

  private matches(places: number[]): Match[] {
    const { patch } = this;
    const { paired } = this.pairing();
    const earlier = new Map(patch.previous.scenarios.map(({ id, gherkin }) => [id, gherkin]));
    return this.sections.flatMap(({ scenarios }, at) =>
      scenarios.map((entry): Match => {
        const [place, found, was] = [places[at] ?? -1, paired.get(entry.id), earlier.get(entry.id)];
        const block = readBlock(entry.gherkin, this.language, patch.gate.runnerTags);
        const before = was ? readBlock(was, patch.previous.language) : undefined;
        const own = found ? this.tagsFor(found.scenario, block.tags, before?.tags ?? []) : block.tags;
        if (found) block.units = withoutOldComments(block.units, before?.units);
        block.tags = [...own, ...addedTags(entry, patch)];
        const isInPlace = found !== undefined && found.rule === this.source.rules[place];
        return { entry, place, block, found, isInPlace };
      }),
    );
  }

  /** Mends the scenarios that stand in their place, and lifts the others out into their blocks. */
  private patchScenarios(matches: Match[]): void {
    const { source } = this;
    for (const { block, found, isInPlace } of bottomUp(
      matches,
      ({ found }) => found?.scenario.location.line ?? 0,
    )) {
      if (!found) continue;
      const { scenario } = found;
      if (isInPlace) {
        this.rewrite(scenario, block.units);
        source.retag(scenario, block.tags);
      } else {
        block.units = afresh(mergeUnits(source.unitsOf(scenario, this.patch.gate.runnerTags), block.units));
        block.comments = source.commentsAbove(scenario).map((line) => line.trim());
        source.remove(scenario);
      }
    }
  }

  /** Takes out what is left of scenarios that were commented out. */
  private uncomment(missing: ApprovedScenario[]): void {
    const { source } = this;
    const isComment = (line: string): boolean => /^\s*#/.test(line);
    const squeezed = (line: string): string => line.replace(/^[\s#]+|\s/g, '');
    const tagLines = new Map<string, number>();
    for (const [at, line] of source.lines.entries())
      for (const id of isComment(line) ? scenarioIdsIn(idTagsIn(line)) : [])
        if (!tagLines.has(id)) tagLines.set(id, at + 1);
    const traces = new Map(missing.map(({ id, gherkin }) => [tagLines.get(id) ?? 0, gherkin]));
    traces.delete(0);
    for (const [first, gherkin] of bottomUp([...traces], ([line]) => line)) {
      const own = new Set(gherkin.split('\n').map(squeezed));
      let last = first;
      while (isComment(source.line(last + 1)) && own.has(squeezed(source.line(last + 1)))) last++;
      source.removeLines(first, last);
    }
  }

  /** Puts each scenario that the file lacks after the one that it follows in the approval. */
  private insertScenarios(matches: Match[]): void {
    const { source } = this;
    const { paired } = this.pairing();
    const layoutAt = this.layouts();
    const lastIn = new Map<number, Scenario>();
    const insertions = matches.flatMap(({ entry, place, block }) => {
      const present = paired.get(entry.id);
      if (present) return (lastIn.set(place, present.scenario), []);
      const neighbour = lastIn.get(place) ?? backgroundOf(this.parent(place)) ?? this.parent(place);
      return { after: source.lastLineOf(neighbour), lines: printBlock(block, layoutAt(place)) };
    });
    for (const { after, lines } of bottomUp(insertions, ({ after }) => after))
      source.insertAfter(after, lines);
  }
}

/** Edits a feature file in place, keeping its comments, its layout and the runner tags that were added to it. */
export function patchFeature(text: string, patch: Patch): string {
  return new Patcher(text, patch).run();
}
