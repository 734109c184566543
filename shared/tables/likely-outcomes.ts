import type { Field } from './grid-layout';
import { readBoolean } from './literals';
import { fold, isAny, isOtherwise, readCell } from './read-cell';

const AMOUNT = /^(\p{Sc} ?[\d.,]+|[\d.,]+ ?[%\p{Sc}])$/u;

function isOneValue(cell: string): boolean {
  if (isAny(cell) || isOtherwise(cell) || readBoolean(cell) !== undefined) return false;
  const number = readCell(cell, 'decimal');
  if (number.kind === 'ranges')
    return !number.negated && number.ranges.length === 1 && number.ranges[0]?.low === number.ranges[0]?.high;
  const words = readCell(cell, 'text');
  return words.kind === 'values' && !words.negated && words.values.length === 1;
}

/**
 * Where no heading says which fields are outcomes, the last one is. So may those before it be, if the rules differ
 * without them. Single amounts, such as 15%, are taken for outcomes; anything else only gets a hint.
 */
export function likelyOutcomes(fields: Field[]): { first: number; notes: string[] } {
  const count = fields[0]?.cells.length ?? 0;
  const tellApart = (end: number): boolean =>
    new Set(
      fields[0]?.cells.map((_, rule) =>
        fields
          .slice(0, end)
          .map(({ cells }) => fold(cells[rule] ?? ''))
          .join('\n'),
      ),
    ).size === count;
  let spare = fields.length - 1;
  while (
    spare > 1 &&
    count > 1 &&
    fields[spare - 1]?.cells.every((cell) => AMOUNT.test(cell) || isOneValue(cell)) &&
    tellApart(spare - 1)
  )
    spare--;

  const candidates = fields.slice(spare, -1);
  const amount = candidates.findIndex(({ cells }) => cells.every((cell) => AMOUNT.test(cell)));
  const first = amount < 0 ? fields.length - 1 : spare + amount;
  const notes = [
    ...(count > 2 ? fields.slice(spare, first) : []).map(
      ({ heading }) =>
        `“${heading}” was taken for a condition, though the rules differ without it. If it is an outcome, head it “Then ${heading}”, or use --outcome.`,
    ),
    ...fields
      .slice(first, -1)
      .map(
        ({ heading }) =>
          `“${heading}” was taken for an outcome, since the rules differ without it. If it is a condition, head it “When ${heading}”, or use --outcome.`,
      ),
  ];
  return { first, notes };
}
