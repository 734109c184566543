import { Failure } from '../contract/failure';

import { distinctNames } from './column';
import {
  isNumbering,
  layOut,
  policyNamed,
  REMARKS,
  type Field,
  type GridRow,
  type Layout,
} from './grid-layout';
import { withOneHeadingLine } from './heading-lines';
import { inferCondition } from './infer-condition';
import { likelyOutcomes } from './likely-outcomes';
import { withDecimalPoints, withIsoDates } from './local-style';
import { readClosed } from './outcomes';
import { fold, isAny } from './read-cell';
import type { HitPolicy, Outcome, Rule, TableContent } from '../story/table';

/** A table from a file. */
export interface FoundTable {
  table: TableContent;
  line: number;
  /** Where a cell stands, by its 0-based rule and condition. */
  lineOf(rule: number, condition: number): number;
  /** What the reader assumed or passed over, in sentences. */
  notes: string[];
  /** Why this may be no decision table at all, in a sentence. */
  doubt?: string;
}

/** What a person can say when the layout is not recognised. */
export interface ReadOptions {
  rulesAs?: Layout['rulesAs'];
  outcomes?: string[];
  hitPolicy?: HitPolicy;
}

export interface GridSource extends ReadOptions {
  file: string;
  /** For a table without a title. */
  name: string;
  delimiter?: string;
}

const LABELS =
  /^(#|no\.?|nr\.?|id|rules?( ?(#|no\.?|id|name|number))?|regel|(test )?case|tc|scenario|row|hit.?policy.*)$/i;
const OUTCOME_NAME =
  /^(expected\b.*|(actions?|outcomes?|outputs?|results?|decision|behaviou?r|allowed|permitted|access)( \d+)?)$/i;
const OUTCOME_MARK = /^(?:(?:then|output|outcome|action|out) ?:|then |→|=>|->) ?(?=\S)/i;
const CONDITION_MARK = /^(?:(?:when|if|given|input|condition|in) ?:|(?:when|if|given) ) ?(?=\S)/i;

function withoutLabels(fields: Field[], rulesAs: Layout['rulesAs']): Field[] {
  return fields.filter(({ heading, cells }, at) => {
    if (at > 1 || fields.length < 3) return true;
    const distinct = new Set(cells).size === cells.length;
    const unnamed = at === 0 && (heading === '' || rulesAs === 'columns' || policyNamed(heading));
    const spelled = at === 0 && cells.every((cell) => /^(rule|case|r) ?\d/i.test(cell));
    return !((LABELS.test(heading) && distinct) || spelled || (unnamed && isNumbering(cells)));
  });
}

function withRoles(fields: Field[], { outcomes, file }: GridSource, line: number, notes: string[]): Field[] {
  // A "Conditions" section that never ends is only a heading in the corner.
  const grouped = fields.some(({ role }) => role === 'outcome');
  const marked = fields.map(({ role, ...rest }): Field => {
    const field = grouped ? { ...rest, role } : rest;
    if (OUTCOME_MARK.test(field.heading))
      return { ...field, heading: field.heading.replace(OUTCOME_MARK, ''), role: 'outcome' };
    if (!CONDITION_MARK.test(field.heading)) return field;
    return { ...field, heading: field.heading.replace(CONDITION_MARK, ''), role: 'condition' };
  });
  if (outcomes) {
    const headings = marked.map(({ heading }) => heading);
    const missing = outcomes.find((name) => !headings.map(fold).includes(fold(name)));
    if (missing !== undefined)
      throw new Failure(
        'invalid-input',
        `No heading reads “${missing}”. There are: ${headings.join(', ')}.`,
        { file, line },
      );
    return marked.map((field) => ({
      ...field,
      role: outcomes.map(fold).includes(fold(field.heading)) ? 'outcome' : 'condition',
    }));
  }
  const named = (field: Field): boolean => !field.role && OUTCOME_NAME.test(field.heading);
  let first = marked.findIndex(({ role }) => role === 'outcome');
  // "Action" is as often what a user does, so an early one counts only if nothing later is the outcome.
  const strong = marked.findIndex((field) => named(field) && !/^action/i.test(field.heading));
  if (first < 0 && strong === 0 && !marked.slice(1).some(named))
    return marked.map((field, at) => ({ ...field, role: at === 0 ? 'outcome' : 'condition' }));
  if (first < 0) first = marked.findIndex((field, at) => at > 0 && named(field) && at >= strong);
  if (first < 0 && marked.every(({ role }) => !role)) {
    const likely = likelyOutcomes(marked);
    first = likely.first;
    notes.push(...likely.notes);
  }
  if (first < 0) first = marked.length - 1;
  return marked.map((field, at) => ({
    ...field,
    role: field.role ?? (at < first ? 'condition' : 'outcome'),
  }));
}

function outcomeOf({ heading }: Field): Outcome {
  const [, name, values] = /^(.+?) \(priority: (.+)\)$/i.exec(heading) ?? [];
  return name && values
    ? { name, values: values.split(' > ') }
    : { name: heading && !/^then$/i.test(heading) ? heading : 'Outcome' };
}

function ruleOf(id: string, when: string[], then: string[]): Rule {
  const texts = [...new Set(then.filter((cell) => cell !== ''))];
  const closed = texts.length === 1 ? readClosed(texts[0] ?? '') : undefined;
  return closed ? { id, when, then: then.map(() => ''), closed } : { id, when, then };
}

/** Reads a grid of cells as a decision table. Undefined when it has no room for a condition, an outcome and a rule. */
export function readGrid(grid: GridRow[], source: GridSource): FoundTable | undefined {
  const layout = layOut(grid, source.rulesAs);
  const labelled = layout.fields.filter(
    ({ heading, cells }) => heading !== '' || cells.some((cell) => cell !== ''),
  );
  const kept = withoutLabels(labelled, layout.rulesAs);
  const remarks = kept.filter(({ heading, role }) => REMARKS.test(heading) && role !== 'condition');
  const { fields: meant, notes } = withOneHeadingLine(kept.filter((field) => !remarks.includes(field)));
  const line = meant[0]?.lines[0];
  if (meant.length < 2 || line === undefined) return undefined;

  const fields = withDecimalPoints(
    withIsoDates(withRoles(meant, source, line, notes)),
    source.delimiter,
    source.file,
  );
  const conditions = fields.filter(({ role }) => role === 'condition');
  const outcomes = fields.filter(({ role }) => role === 'outcome');
  if (conditions.length === 0) return undefined;
  const stray = layout.rulesAs === 'rows' ? fields.slice(1).find(({ heading }) => heading === '') : undefined;
  if (stray && source.delimiter && stray.cells.includes('')) {
    const at = stray.cells.findIndex((cell) => cell !== '');
    const cause = `“${stray.cells[at]}” has no heading above it. If a cell holds a “${source.delimiter}”, put that cell in quotation marks.`;
    throw new Failure('invalid-file', cause, { file: source.file, line: stray.lines[at] });
  }

  const cellsAt = (some: Field[], at: number): string[] => some.map(({ cells }) => cells[at] ?? '');
  const places = (conditions[0]?.cells ?? [])
    .map((_, at) => at)
    .filter((at) =>
      fields.some(({ cells, role }) => (role === 'condition' ? !isAny(cells[at] ?? '') : cells[at])),
    );
  const inferred = conditions.map(({ heading, cells }, at) =>
    inferCondition(heading || `Condition ${at + 1}`, cells),
  );
  const names = distinctNames(inferred);
  const corner = labelled[0] === kept[0] ? undefined : policyNamed(labelled[0]?.heading ?? '');
  return {
    table: {
      name: layout.title ?? source.name,
      hitPolicy: source.hitPolicy ?? layout.hitPolicy ?? corner ?? 'unique',
      conditions: inferred.map((condition, at) => ({ ...condition, name: names[at] ?? condition.name })),
      outcomes: outcomes.map(outcomeOf),
      rules: places.map((at) => ruleOf(`rule${at + 1}`, cellsAt(conditions, at), cellsAt(outcomes, at))),
    },
    line: grid[0]?.line ?? line,
    lineOf: (rule, condition) => conditions[condition]?.lines[places[rule] ?? 0] ?? line,
    notes: [...notes, ...remarks.map(({ heading }) => `“${heading}” was taken for remarks and left out.`)],
  };
}
