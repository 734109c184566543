import { Failure } from '../contract/failure';
import type { Condition, Outcome, Rule, TableContent } from '../story/table';
import { policyNamed, REMARKS, type GridRow } from './grid-layout';
import { inferType, TYPE_NAMES, typeNamed } from './infer-condition';
import { describeClosed, readClosed } from './outcomes';
import { fold, printValue, readCell, tidy } from './read-cell';
import type { FoundTable, GridSource } from './read-grid';
import { unguarded } from './spreadsheet-text';

const LABELS = {
  name: 'Decision table',
  hitPolicy: 'Hit policy',
  action: 'When step',
  rule: 'Rule',
  kind: 'Kind',
  values: 'Values',
  step: 'Step',
  closed: 'Closed',
};

/** A table as rows that say all there is to know, so that nothing is inferred when they are read back. */
export function tableSheet(table: TableContent): { rows: string[][]; headings: number } {
  const { conditions, outcomes, rules } = table;
  const closes = rules.some(({ closed }) => closed);
  const optional = (label: string, cells: (string | undefined)[]): string[][] =>
    cells.some(Boolean) ? [[label, ...cells.map((cell) => cell ?? '')]] : [];
  const above = [
    [LABELS.name, table.name],
    [LABELS.hitPolicy, table.hitPolicy],
    ...optional(LABELS.action, [table.action]),
    [],
  ];
  const headings = [
    LABELS.rule,
    ...conditions.map(({ name }) => `When ${name}`),
    ...outcomes.map(({ name }) => `Then ${name}`),
    ...(closes ? [LABELS.closed] : []),
  ];
  const rows = [
    ...above,
    headings,
    [LABELS.kind, ...conditions.map(({ type }) => TYPE_NAMES[type])],
    ...optional(LABELS.values, [
      ...conditions.map(({ domain }) => domain),
      ...outcomes.map(({ values }) => values?.map(printValue).join(', ')),
    ]),
    ...optional(
      LABELS.step,
      [...conditions, ...outcomes].map(({ step }) => step),
    ),
    ...rules.map(({ when, then, closed }, at) => [
      String(at + 1),
      ...conditions.map((_, place) => when[place] ?? ''),
      ...outcomes.map((_, place) => then[place] ?? ''),
      closed ? describeClosed(closed) : '',
    ]),
  ];
  const width = Math.max(2, headings.length);
  return {
    rows: rows.map((cells) => Array.from({ length: width }, (_, at) => cells[at] ?? '')),
    headings: above.length,
  };
}

const MOST_ABOVE = 50;

const says = (cell: string | undefined, label: string): boolean => fold(tidy(cell ?? '')) === fold(label);

/** The reverse of `tableSheet`, also after edits in a spreadsheet. Undefined for a grid in any other layout. */
export function readTableSheet(grid: GridRow[], source: GridSource): FoundTable | undefined {
  // Rows may have been sorted, and columns moved.
  const labelsIn = ({ cells }: GridRow): number => cells.findIndex((cell) => says(cell, LABELS.rule));
  const isHeading = (cell: string): boolean => /^\s*(when|then)\b/i.test(cell) && !says(cell, LABELS.action);
  const top = grid.slice(0, MOST_ABOVE).findIndex((row) => labelsIn(row) >= 0 && row.cells.some(isHeading));
  const labels = top < 0 ? -1 : labelsIn(grid[top] as GridRow);
  if (top < 0 || !grid.slice(top).some(({ cells }) => says(cells[labels], LABELS.kind))) return undefined;
  const rows = grid.map(({ line, cells }, at) => {
    const moved = [cells[labels] ?? '', ...cells.filter((_, place) => place !== labels)];
    const texts = moved.map((cell) => unguarded(cell.trim()));
    return { line, cells: at < top ? texts.filter(Boolean) : texts };
  });
  const [head, ...body] = rows.slice(top) as [GridRow, ...GridRow[]];
  const refuse = (cause: string, { line }: GridRow): never => {
    throw new Failure('invalid-file', cause, { file: source.file, line });
  };
  const labelled = (among: GridRow[], label: string): GridRow | undefined =>
    among.find(({ cells }) => says(cells[0], label));
  const [kinds = head, values, steps] = [LABELS.kind, LABELS.values, LABELS.step].map((label) =>
    labelled(body, label),
  );
  const [name, policy, action] = [LABELS.name, LABELS.hitPolicy, LABELS.action].map((label) =>
    labelled(rows.slice(0, top), label),
  );

  const placesOf = (mark: RegExp): number[] => head.cells.flatMap((cell, at) => (mark.test(cell) ? at : []));
  const [when, then] = [placesOf(/^when(\s|$)/i), placesOf(/^then(\s|$)/i)];
  const notes: string[] = [];
  const ruleRows = body.filter((row) => {
    const [label = '', ...cells] = row.cells;
    if ([kinds, values, steps].includes(row) || row.cells.join() === head.cells.join()) return false;
    // Read as a rule, a sum or a line of units would match every case and hide every gap.
    const isAside = label ? /^total\b/i.test(label) : row.line < kinds.line;
    const said = isAside ? when.map((at) => row.cells[at]) : cells;
    const isRemark = !/^\d+$/.test(label) && !said.some(Boolean);
    if (isRemark) notes.push(`Line ${row.line} was taken for a remark and left out.`);
    return !isRemark;
  });
  const closing = head.cells.findIndex((cell) => says(cell, LABELS.closed));
  const isKnown = (at: number): boolean => [0, closing, ...when, ...then].includes(at);
  for (const row of ruleRows) {
    const at = row.cells.findIndex(
      (cell, place) => cell && !isKnown(place) && !REMARKS.test(head.cells[place] ?? ''),
    );
    if (at >= 0) refuse(`“${row.cells[at]}” has no heading above it that starts with When or Then.`, row);
  }
  for (const heading of head.cells)
    if (REMARKS.test(heading)) notes.push(`“${heading}” was taken for remarks and left out.`);

  const named = (at: number): { name: string; step?: string } => ({
    name: head.cells[at]?.slice('When '.length).trim() ?? '',
    ...(steps?.cells[at] && { step: steps.cells[at] }),
  });
  const conditions = when.map((at): Condition => {
    const [kind, domain] = [kinds.cells[at], values?.cells[at]];
    const type = kind
      ? (typeNamed(tidy(kind)) ??
        refuse(
          `“${kind}” is no kind of condition. There are: ${Object.values(TYPE_NAMES).join(', ')}.`,
          kinds,
        ))
      : inferType(
          named(at).name,
          ruleRows.map(({ cells }) => cells[at] ?? ''),
        );
    return { ...named(at), type, ...(domain && { domain }) };
  });
  const outcomes = then.map((at): Outcome => {
    const list = readCell(values?.cells[at] ?? '', 'text');
    if (list.kind === 'unreadable') refuse(`“${values?.cells[at]}” ${list.reason}`, values ?? head);
    return { ...named(at), ...(list.kind === 'values' && { values: list.values.map(({ text }) => text) }) };
  });
  const rules = ruleRows.map((row, at): Rule => {
    const cellsAt = (places: number[]): string[] => places.map((place) => row.cells[place] ?? '');
    const reason = row.cells[closing];
    const closed =
      reason &&
      (readClosed(reason.replace(/^deferred$/i, '$&:')) ??
        refuse(
          `“${reason}” closes no rule. Start it with “Impossible:”, “Out of scope:” or “Deferred:”.`,
          row,
        ));
    return { id: `rule${at + 1}`, when: cellsAt(when), then: cellsAt(then), ...(closed && { closed }) };
  });
  const stated = policy?.cells[1];
  const hitPolicy =
    source.hitPolicy ??
    (stated ? (policyNamed(stated) ?? refuse(`There is no hit policy “${stated}”.`, policy)) : 'unique');
  if (source.outcomes || source.rulesAs)
    notes.push('This file says what its outcomes and its layout are, so it was read that way.');
  return {
    table: {
      name: name?.cells[1] || source.name,
      hitPolicy,
      conditions,
      outcomes,
      rules,
      ...(action?.cells[1] && { action: action.cells[1] }),
    },
    line: head.line,
    lineOf: (rule) => (ruleRows[rule] ?? values ?? head).line,
    notes,
  };
}
