import { looksLikeValue, type Field } from './grid-layout';
import { inferType } from './infer-condition';
import { isOtherwise } from './read-cell';

const UNIT = /^(?:[-–—%]*|\p{Sc}|[([][^\d()[\]]{1,12}[)\]])$/u;
const BOTH_ANSWERS = /^(y\/n|yes\/no|true\/false)$/i;
const MEASURES = ['integer', 'decimal', 'date', 'duration', 'time'];

const withoutFirst = (field: Field): Field => ({
  ...field,
  cells: field.cells.slice(1),
  lines: field.lines.slice(1),
});

const isName = (cell: string): boolean =>
  /^\p{L}\D*$/u.test(cell) && (BOTH_ANSWERS.test(cell) || !(looksLikeValue(cell) || isOtherwise(cell)));

/** Merged cells leave headings that are empty or repeated. */
const isGrouping = (fields: Field[]): boolean =>
  fields.some(({ heading }, at) => heading === '' || heading === fields[at - 1]?.heading);

/** Only a line that could not be read as a rule is ever taken for headings. */
function startsWithHeadings(fields: Field[]): boolean {
  if (!fields.every(({ cells: [first = '', ...rest] }) => rest.length > 1 && (!first || isName(first))))
    return false;
  // No rule has a cell under no heading, and no heading comes again among its own cells.
  const unnamed = fields.some(({ heading, cells: [first] }, at) => at > 0 && !heading && first);
  if (unnamed && fields.every(({ cells: [first = '', ...rest] }) => !first || !rest.includes(first)))
    return true;
  const types = fields.map(({ heading, cells: [first, ...rest] }) =>
    first ? inferType(heading, rest) : 'text',
  );
  const misfits = types.filter((type) => type === 'boolean' || MEASURES.includes(type));
  const isUnreadable = types.slice(0, -1).some((type) => MEASURES.includes(type));
  return isGrouping(fields) ? misfits.length > 0 : isUnreadable && misfits.length > 1;
}

/** Takes a line of units, types or further headings out from among the rules. */
export function withOneHeadingLine(fields: Field[]): { fields: Field[]; notes: string[] } {
  // Read as a rule, a line of units or dashes would match every case and hide every gap.
  if (fields.every(({ cells }) => cells.length > 1 && UNIT.test(cells[0] ?? '')))
    return { fields: fields.map(withoutFirst), notes: [] };
  if (!startsWithHeadings(fields)) return { fields, notes: [] };
  const grouping = isGrouping(fields);
  const lines = new Set(fields.map(({ lines: [line] }) => line));
  const place = lines.size === 1 ? `Line ${[...lines].join()}` : 'The second column';
  // Of two groups, the second holds the outcomes.
  const groups = fields.flatMap(({ heading }, at) =>
    heading && heading !== fields[at - 1]?.heading ? at : [],
  );
  const outcomes = grouping && groups.length === 2 && groups[0] === 0 ? groups[1] : undefined;
  return {
    fields: fields.map((field, at) => {
      const { heading: upper, cells } = field;
      const [lower = ''] = cells;
      const heading = grouping || !lower || lower === upper ? lower || upper : `${upper} (${lower})`;
      const role = field.role ?? (outcomes !== undefined && at >= outcomes ? 'outcome' : undefined);
      return { ...withoutFirst(field), heading, role };
    }),
    notes: [`${place} was taken for a second line of headings.`],
  };
}
