import type { Phase } from '../checks/phases';
import { tidy, trimOf } from '../checks/plain-text';
import type { Keywords } from './keywords';
import { cellsOf, isRuleRow, type Passage } from './passages';
import { sectionNamed } from './sections';
import type { Sketch, SketchStep } from './sketch';
import { PHASE_ORDER, splitSteps, stepText } from './split-steps';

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
class ScenarioReader {
  readonly scenarios: StatedScenario[] = [];
  /** Also holds backgrounds and Feature lines. */
  readonly used = new Set<Passage>();
  private at = 0;
  private backgrounds: { ofFeature: SketchStep[]; ofRule: SketchStep[] } = { ofFeature: [], ofRule: [] };
  private rule?: Passage;

  constructor(
    private readonly passages: Passage[],
    private readonly keywords: Keywords,
  ) {
    while (this.at < passages.length) {
      const from = this.at;
      if (this.here?.kind === 'row') this.readTable();
      else if (!this.readBlock()) this.at = from + 1;
    }
  }

  private get here(): Passage | undefined {
    return this.passages[this.at];
  }

  private stepAt(at: number): ReturnType<Keywords['step']> {
    const passage = this.passages[at];
    return passage && passage.kind !== 'code' ? this.keywords.step(passage.text) : undefined;
  }

  private take(from: number): Passage[] {
    const taken = this.passages.slice(from, this.at);
    for (const passage of taken) this.used.add(passage);
    return taken;
  }

  private run(kind: Passage['kind']): Passage[] {
    const from = this.at;
    while (this.here?.kind === kind && (this.at === from || kind === 'code' || this.here.after !== 'blank'))
      this.at++;
    return this.passages.slice(from, this.at);
  }

  private readBlock(): boolean {
    const from = this.at;
    const tags: string[] = [];
    for (; /^(?:@[^\s@]+\s*)+$/.test(this.here?.text ?? ''); this.at++)
      tags.push(...(this.here?.text.match(/@[^\s@]+/g) ?? []));
    const head = this.here;
    if (!head || head.kind === 'code' || head.kind === 'row') return false;
    const block = this.keywords.block(head.text);
    if (block?.kind === 'feature' || block?.kind === 'rule') {
      this.rule = block.kind === 'rule' ? head : undefined;
      this.backgrounds.ofRule = [];
      this.at++;
      if (block.kind === 'feature') this.take(from);
      return true;
    }

    const [, label, labelled = ''] = (!this.stepAt(this.at) && LABELLED.exec(block?.rest ?? head.text)) || [];
    const sameLine = [block?.rest ?? head.text, labelled].find((text) =>
      this.startsScenario(text, block !== undefined),
    );
    if (!sameLine && !block) return false;
    if (!sameLine) this.skipToSteps();
    const steps = this.readSteps(sameLine);
    if (block?.kind === 'background' && steps.length > 0 && steps.every(({ phase }) => phase !== 'then')) {
      this.backgrounds[this.rule ? 'ofRule' : 'ofFeature'] = steps;
      this.take(from);
      return true;
    }
    const has = (phase: Phase): boolean => steps.some((step) => step.phase === phase);
    const isHeaded = block?.kind === 'scenario' || block?.kind === 'scenarioOutline';
    const lacksOnlyOutcome = isHeaded ? steps.length > 0 : has('given') && has('when');
    if (!lacksOnlyOutcome && !(has('then') && steps.length > 1)) return false;

    const examples = this.readExamples(steps);
    const given = sameLine ? (sameLine === labelled ? label : undefined) : block?.rest;
    const name = given && !sectionNamed(given) && block?.kind !== 'examples' ? given : undefined;
    const title = name || isHeaded ? undefined : this.titleAbove(from);
    this.scenarios.push({
      name: trimOf(name ?? title?.text ?? '', ' .:') || undefined,
      tags: tags.filter((tag) => !/^@(?:scn|story)-/.test(tag)),
      steps: [...this.backgrounds.ofFeature, ...this.backgrounds.ofRule, ...steps],
      examples,
      passages: this.take(title ? from - 1 : from),
      under: this.rule ?? this.criterionAbove(from),
    });
    return true;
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

  private skipToSteps(): void {
    const from = ++this.at;
    const isDescription = (): boolean =>
      this.here?.kind === 'plain' && !this.keywords.block(this.here.text) && !sectionNamed(this.here.text);
    while (!this.stepAt(this.at) && this.at < from + 4 && (isDescription() || this.isComment())) this.at++;
  }

  private isComment(): boolean {
    return (
      this.here !== undefined &&
      this.here.indent > 0 &&
      (this.here.kind === 'heading' || this.here.text.startsWith('#'))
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
    return fits && isShort && !isRule && !sectionNamed(above.text) && above.kind !== 'code'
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

  /** The phases after `phase` that no line below begins. */
  private phasesInside(phase: Phase): Phase[] {
    let next = this.at + 1;
    while (
      ['and', 'but'].includes(this.stepAt(next)?.kind ?? '') ||
      ['row', 'code'].includes(this.passages[next]?.kind ?? '')
    )
      next++;
    const [own, below] = [phase, this.stepAt(next)?.kind].map((kind) =>
      PHASE_ORDER.findIndex((other) => other === kind),
    );
    return PHASE_ORDER.slice((own ?? 0) + 1, (below ?? 0) > (own ?? 0) ? below : undefined);
  }

  private readSteps(opening?: string): SketchStep[] {
    const steps: SketchStep[] = [];
    const first = this.at;
    for (let passage = this.here; passage; passage = this.here) {
      const last = steps.at(-1);
      const step = opening && !last ? this.keywords.step(opening) : this.stepAt(this.at);
      if (!step) {
        if (last && this.readArgument(last)) continue;
        if (!this.isComment() || !this.stepAt(this.at + 1)) break;
        this.at++;
        continue;
      }
      const continues = step.kind === 'and' || step.kind === 'but';
      const phase = step.kind === 'and' || step.kind === 'but' ? last?.phase : step.kind;
      const goesBack = last && phase && PHASE_ORDER.indexOf(phase) < PHASE_ORDER.indexOf(last.phase);
      // A When straight below a Then is a second action in the same state, unless it is a whole example by itself.
      const isSecondAction =
        phase === 'when' &&
        passage.after === 'line' &&
        passage.kind === 'plain' &&
        (!opening || (steps[0]?.phase === 'given' && this.stepAt(this.at + 1)?.kind === 'then'));
      const isRemark =
        continues &&
        last?.phase === 'then' &&
        passage.after === 'blank' &&
        this.passages[this.at - 1]?.after !== 'blank';
      const restarts =
        !continues && phase === 'when' && last?.phase === 'when' && steps[0]?.phase === 'when' && opening;
      if (!phase || (goesBack && !isSecondAction) || isRemark || restarts) break;
      const own = { phase, keyword: step.keyword, text: step.rest };
      const inside = this.at === first || opening || steps.length < 2 ? this.phasesInside(phase) : [];
      this.at++;
      steps.push(...(step.rest ? splitSteps(own, inside, this.keywords) : this.listedSteps(own)));
    }
    return steps;
  }

  /** "Given:" with a list below it. */
  private listedSteps({ phase }: SketchStep): SketchStep[] {
    const steps: SketchStep[] = [];
    for (
      ;
      this.here && (this.here.kind === 'item' || (this.here.kind === 'plain' && steps.length === 0));
      this.at++
    ) {
      const step = this.stepAt(this.at);
      if ((step && step.kind !== 'and') || (steps.length > 0 && this.here.after === 'blank')) break;
      steps.push({ phase, text: stepText(step?.rest ?? this.here.text) });
    }
    return steps;
  }

  private readArgument(step: SketchStep): boolean {
    const { here, at } = this;
    const announced = step.text.endsWith(':');
    if (!here || step.argument || (here.after === 'blank' && !announced)) return false;
    if (here.after === 'sentence') {
      const standsAlone =
        this.passages[at - 1]?.after !== 'sentence' &&
        (step.phase !== 'then' || this.stepAt(at + 1)?.kind === 'and');
      if (!standsAlone) return false;
      step.text += `. ${stepText(here.text)}`;
      this.at++;
    } else if (here.kind === 'code') {
      const lines = this.run('code').map(({ text }) =>
        text.replace(new RegExp(`^\\s{0,${here.indent}}`), ''),
      );
      if (lines.length > 1 && lines.at(-1)?.trim() === lines[0]?.slice(0, 3)) step.argument = lines;
    } else if (here.kind === 'row') {
      const rows = this.run('row');
      if (announced || !rows.some(isRuleRow)) step.argument = tableOf(rows);
    } else if (here.kind === 'item' && announced) {
      for (
        step.argument = [];
        this.here?.kind === 'item' && this.here.indent === here.indent && !this.stepAt(this.at);
        this.at++
      )
        step.argument.push(`| ${this.here.text.replace(/[\\|]/g, '\\$&')} |`);
    }
    if (here.after !== 'sentence' && !step.argument) this.at = at;
    return this.at > at;
  }

  private readExamples(steps: SketchStep[]): NonNullable<Sketch['examples']> {
    const used = steps.flatMap(({ text, argument = [] }) => [text, ...argument]).join('\n');
    const blocks: NonNullable<Sketch['examples']> = [];
    for (let from = this.at; ; from = this.at) {
      const heading = this.keywords.block(this.here?.text ?? '');
      if (heading?.kind === 'examples') this.at++;
      const rows = tableOf(this.run('row')) ?? [];
      if (cellsOf(rows[0] ?? '').some((name) => name && used.includes(`<${name}>`)))
        blocks.push({ name: heading?.rest ?? '', rows });
      else {
        this.at = from;
        return blocks;
      }
    }
  }

  /** A table with a column each for Given, When and Then. */
  private readTable(): void {
    const from = this.at;
    const [header, ...rows] = this.run('row').filter((row) => !isRuleRow(row));
    const kinds = cellsOf(header?.text ?? '')
      .map((cell) => this.keywords.step(tidy(cell)))
      .map((step) => (step?.rest ? undefined : step?.kind));
    if (!kinds.includes('when') || !kinds.includes('then') || !kinds.includes('given')) return;
    const named = cellsOf(header?.text ?? '').findIndex((cell) =>
      /^(?:scenario|name|title|case)$/i.test(tidy(cell)),
    );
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

/** Gherkin's rows, if all have the same number of cells. */
function tableOf(rows: Passage[]): string[] | undefined {
  const cells = rows.filter((row) => !isRuleRow(row)).map(({ text }) => cellsOf(text));
  if (cells.some(({ length }) => length !== cells[0]?.length)) return undefined;
  const widths = cells.reduce(
    (most, row) => row.map(({ length }, at) => Math.max(length, most[at] ?? 0)),
    [0],
  );
  return cells.map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(' | ')} |`);
}

export function readScenarios(
  passages: Passage[],
  keywords: Keywords,
): { scenarios: StatedScenario[]; used: Set<Passage> } {
  return new ScenarioReader(passages, keywords);
}
