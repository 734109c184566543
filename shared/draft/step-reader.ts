import type { Keywords } from '../gherkin/keywords';
import type { Phase } from '../gherkin/phases';
import { alignRows, tableLines } from '../gherkin/print';
import type { Sketch, SketchStep } from '../gherkin/sketch';
import { isRuleRow, type Passage } from './passages';
import { cellsOf } from '../markdown/table-row';
import { sectionNamed } from '../import/sections';
import { PHASE_ORDER, splitSteps, stepText, stressesKeywords } from './split-steps';

const LOOK_AHEAD = 30;

/** Gherkin's rows, if all have the same number of cells. */
function tableOf(rows: Passage[]): string[] | undefined {
  const cells = rows.filter((row) => !isRuleRow(row)).map(({ text }) => cellsOf(text));
  if (cells.some(({ length }) => length !== cells[0]?.length)) return undefined;
  return alignRows(cells);
}

/** Walks over a draft's passages, and reads the steps that start where it stands. */
export class StepReader {
  protected at = 0;

  constructor(
    protected readonly passages: Passage[],
    protected readonly keywords: Keywords,
  ) {}

  protected get here(): Passage | undefined {
    return this.passages[this.at];
  }

  protected stepAt(at: number): ReturnType<Keywords['step']> {
    const passage = this.passages[at];
    return passage && passage.kind !== 'code' ? this.keywords.step(passage.text) : undefined;
  }

  protected run(kind: Passage['kind']): Passage[] {
    const from = this.at;
    while (this.here?.kind === kind && (this.at === from || kind === 'code' || this.here.after !== 'blank'))
      this.at++;
    return this.passages.slice(from, this.at);
  }

  protected skipToSteps(): void {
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

  /** The phases after `phase` that no line below begins. */
  private phasesInside(phase: Phase): Phase[] {
    let next = this.at + 1;
    const goesOn = (): boolean =>
      ['and', 'but'].includes(this.stepAt(next)?.kind ?? '') ||
      ['row', 'code'].includes(this.passages[next]?.kind ?? '');
    while (next < this.at + LOOK_AHEAD && goesOn()) next++;
    const [own, below] = [phase, this.stepAt(next)?.kind].map((kind) =>
      PHASE_ORDER.findIndex((other) => other === kind),
    );
    return PHASE_ORDER.slice((own ?? 0) + 1, (below ?? 0) > (own ?? 0) ? below : undefined);
  }

  protected readSteps(opening?: string): SketchStep[] {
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

  private isFurtherSentence(): boolean {
    const { here } = this;
    return (
      here?.after === 'sentence' &&
      !this.stepAt(this.at) &&
      !/[?？]$/.test(here.text) &&
      !sectionNamed(here.text)
    );
  }

  /** A further sentence on a step's line. Only in running text may it be about something else. */
  private belongsToStep({ phase }: SketchStep): boolean {
    const { at, passages } = this;
    let from = at;
    while (passages[from]?.after === 'sentence' && !this.stepAt(from)) from--;
    const opening = passages[from];
    if (!opening) return false;
    if (phase !== 'then') return opening.after !== 'sentence';
    if (opening.kind === 'item' || this.stepAt(at + 1)?.kind === 'and') return true;
    const hasOwnLine =
      opening.after !== 'sentence' && ['then', 'and', 'but'].includes(this.stepAt(from)?.kind ?? '');
    return hasOwnLine || stressesKeywords(opening.text, this.keywords);
  }

  private readArgument(step: SketchStep): boolean {
    const { here, at } = this;
    const announced = step.text.endsWith(':');
    if (!here || step.argument || (here.after === 'blank' && !announced)) return false;
    if (here.after === 'sentence') {
      if (!this.belongsToStep(step)) return false;
      for (; this.isFurtherSentence(); this.at++) step.text += `. ${stepText(this.here?.text ?? '')}`;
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
        step.argument.push(...tableLines([[this.here.text]]));
    }
    if (here.after !== 'sentence' && !step.argument) this.at = at;
    return this.at > at;
  }

  protected readExamples(steps: SketchStep[]): NonNullable<Sketch['examples']> {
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
}
