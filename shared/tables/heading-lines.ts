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
  const types = fields.map(({ heading, cells: [first, ...rest] }) =>
    first ? inferType(heading, rest) : 'text',
  );
  const misfits = types.filter((type) => type === 'boolean' || MEASURES.includes(type));
  const isUnreadable = types.slice(0, -1).some((type) => MEASURES.includes(type));
  return isUnreadable && (misfits.length > 1 || isGrouping(fields));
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
  return {
    fields: fields.map((field) => {
      const { heading: upper, cells } = field;
      const [lower = ''] = cells;
      const heading = grouping || !lower || lower === upper ? lower || upper : `${upper} (${lower})`;
      return { ...withoutFirst(field), heading };
    }),
    notes: [`${place} was taken for a second line of headings.`],
  };
}
