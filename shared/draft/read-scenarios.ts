import { isIdTag } from '../gherkin/id-tags';
import type { Keywords } from '../gherkin/keywords';
import type { Phase } from '../gherkin/phases';
import type { Sketch, SketchStep } from '../gherkin/sketch';
import { cellsOf } from '../markdown/table-row';
import { tidy, trimOf } from '../text/plain-text';
import { isRuleRow, type Passage } from './passages';
import { pastedAt } from './pasted-gherkin';
import { requirementNamed, sectionNamed } from '../import/sections';
import { PHASE_ORDER, stepText } from './split-steps';
import { StepReader } from './step-reader';

/** A scenario that the draft states. */
export interface StatedScenario extends Sketch {
  /** What it was read from. */
  passages: Passage[];
  /** The criterion or Gherkin rule that it stands under. */
  under?: Passage;
}

// What stands this near the top names the story, not a scenario.
const TITLE_REACH = 8;
const LABELLED = /^([^:]{1,80}?)(?::| [–—-]) +(.+)$/;

/** Reads Given, When and Then, whether in a sentence, a list, a table or pasted Gherkin. */
class ScenarioReader extends StepReader {
  readonly scenarios: StatedScenario[] = [];
  /** Also holds backgrounds and Feature lines. */
  readonly used = new Set<Passage>();
  private backgrounds: { ofFeature: SketchStep[]; ofRule: SketchStep[] } = { ofFeature: [], ofRule: [] };
  private rule?: Passage;
  /** A requirement's heading, and the words below it that its scenarios show. */
  private requirement?: { level: number; words?: Passage };

  constructor(
    private readonly draft: string,
    passages: Passage[],
    keywords: Keywords,
  ) {
    super(passages, keywords);
    while (this.at < passages.length) {
      const from = this.at;
      if (this.here?.kind === 'row') this.readTable();
      else if (!this.readBlock()) {
        // No scenario starts further down a run of tags or Givens that led to none.
        const isRun = passages
          .slice(from, this.at)
          .every(
            ({ text }) => text.startsWith('@') || ['given', 'and'].includes(keywords.step(text)?.kind ?? ''),
          );
        this.at = Math.max(from + 1, isRun ? this.at : 0);
      }
    }
  }

  private take(from: number): Passage[] {
    const taken = this.passages.slice(from, this.at);
    for (const passage of taken) this.used.add(passage);
    return taken;
  }

  private readBlock(): boolean {
    const from = this.at;
    const tags: string[] = [];
    for (; /^(?:@[^\s@]+\s*)+$/.test(this.here?.text ?? ''); this.at++)
      tags.push(...(this.here?.text.match(/@[^\s@]+/g) ?? []));
    const head = this.here;
    if (!head || head.kind === 'code' || head.kind === 'row') return false;
    const block = this.keywords.block(head.text);
    if (head.kind === 'heading' && !block) this.noteRequirement(head);
    if (block?.kind === 'feature' || block?.kind === 'rule') {
      this.rule = block.kind === 'rule' ? head : undefined;
      this.backgrounds.ofRule = [];
      this.at++;
      if (block.kind === 'feature') this.take(from);
      return true;
    }

    const pasted =
      block && head.kind === 'plain' ? pastedAt(this.draft, head.start, this.keywords.language) : undefined;
    const isWhole = pasted !== undefined && pasted.steps.length > 0;
    while (isWhole && (this.here?.start ?? Infinity) < pasted.end) this.at++;
    const sketch = isWhole ? pasted : this.readProse(head, block);
    if (!sketch) return false;
    if (block?.kind === 'background' && (isWhole || sketch.steps.every(({ phase }) => phase !== 'then'))) {
      this.backgrounds[this.rule ? 'ofRule' : 'ofFeature'] = sketch.steps;
      this.take(from);
      return true;
    }

    const title = sketch.name || block ? undefined : this.titleAbove(from);
    this.scenarios.push({
      name: sketch.name || trimOf(title?.text ?? '', ' .:') || undefined,
      tags: tags.filter((tag) => !isIdTag(tag)),
      steps: [...this.backgrounds.ofFeature, ...this.backgrounds.ofRule, ...sketch.steps],
      examples: sketch.examples,
      passages: this.take(title ? from - 1 : from),
      under: this.rule ?? this.requirement?.words ?? this.criterionAbove(from),
    });
    return true;
  }

  private noteRequirement({ text, level = 0 }: Passage): void {
    const next = this.passages[this.at + 1];
    if (requirementNamed(text))
      this.requirement = { level, words: next?.kind === 'heading' ? undefined : next };
    else if (level <= (this.requirement?.level ?? 0)) this.requirement = undefined;
  }

  private readProse(head: Passage, block: ReturnType<Keywords['block']>): Sketch | undefined {
    const text = block?.rest ?? head.text;
    const [, label, labelled = ''] = (!this.stepAt(this.at) && LABELLED.exec(text)) || [];
    const sameLine = [text, labelled].find((candidate) =>
      this.startsScenario(candidate, block !== undefined),
    );
    if (!sameLine && !block) return undefined;
    if (!sameLine) this.skipToSteps();
    const steps = this.readSteps(sameLine);
    const has = (phase: Phase): boolean => steps.some((step) => step.phase === phase);
    const isHeaded = block !== undefined && block.kind !== 'examples';
    // "Given the cost, we should …" and "When this ships, …" are ordinary sentences.
    if (
      steps.length < (isHeaded && !sameLine ? 1 : 2) ||
      !(isHeaded || has('then') || (has('given') && has('when')))
    )
      return undefined;
    const name = sameLine ? (sameLine === labelled ? label : undefined) : isHeaded ? text : undefined;
    return {
      name: name && !sectionNamed(name) ? trimOf(name, ' .:') : undefined,
      steps,
      examples: this.readExamples(steps),
    };
  }

  /** Behind "Scenario:", a name may well start with "When". */
  private startsScenario(text: string, mayBeName: boolean): boolean {
    const step = this.keywords.step(text);
    if (step?.kind !== 'given' && step?.kind !== 'when') return false;
    return (
      !mayBeName ||
      (this.stepAt(this.at + 1)?.kind !== 'given' &&
        (step.kind === 'given' || step.rest.search(this.keywords.inside.then) > 0))
    );
  }

  private titleAbove(at: number): Passage | undefined {
    const above = this.passages[at - 1];
    if (!above || this.used.has(above) || above.after === 'sentence' || above.start < TITLE_REACH)
      return undefined;
    const adjoins = this.passages[at]?.after === 'line' && this.passages[at]?.kind !== above.kind;
    const isPlainTitle = above.kind === 'plain' && this.passages[at]?.after === 'line';
    const isShort =
      above.text.split(' ').length <= (above.kind === 'heading' ? 12 : 6) && !/[.?!,|]$/.test(above.text);
    const isRule = /\b(?:must|shall|should|can|cannot|only)\b/i.test(above.text);
    const fits = above.kind === 'heading' || adjoins || isPlainTitle;
    return fits &&
      isShort &&
      !isRule &&
      !sectionNamed(above.text) &&
      !requirementNamed(above.text) &&
      above.kind !== 'code'
      ? above
      : undefined;
  }

  private criterionAbove(at: number): Passage | undefined {
    const indent = this.passages[at]?.indent ?? 0;
    const above = this.passages
      .slice(Math.max(0, at - 60), at)
      .filter((passage) => !this.used.has(passage))
      .at(-1);
    return above?.kind === 'item' && above.indent < indent ? above : undefined;
  }

  /** A table with a column each for Given, When and Then. */
  private readTable(): void {
    const from = this.at;
    const [header, ...rows] = this.run('row').filter((row) => !isRuleRow(row));
    const headings = cellsOf(header?.text ?? '').map(tidy);
    const kinds = headings
      .map((cell) => this.keywords.step(cell))
      .map((step) => (step?.rest ? undefined : step?.kind));
    if (!kinds.includes('when') || !kinds.includes('then') || !kinds.includes('given')) return;
    const named = headings.findIndex((cell) => /^(?:scenario|name|title|case)$/i.test(cell));
    for (const row of rows) {
      const cells = cellsOf(row.text).map((cell) => tidy(cell.replaceAll('\\|', '|')));
      const steps = PHASE_ORDER.flatMap((phase) =>
        (cells[kinds.indexOf(phase)] ?? '').split(/<br ?\/?>/).flatMap((line) => {
          const text = stepText(this.keywords.step(line.trim())?.rest ?? line);
          return /[\p{L}\d]/u.test(text) ? { phase, text } : [];
        }),
      );
      if (steps.length > 1) this.scenarios.push({ name: cells[named] || undefined, steps, passages: [row] });
    }
    this.take(from);
  }
}

export function readScenarios(
  draft: string,
  passages: Passage[],
  keywords: Keywords,
): { scenarios: StatedScenario[]; used: Set<Passage> } {
  return new ScenarioReader(draft, passages, keywords);
}
