import type { ConditionType } from '../../shared/story/table';
import { FEEL_MARK } from '../../shared/tables/read-cell';

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const NUMBER = String.raw`-?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?`;
const DATE = String.raw`(?:date ?\( ?"\d{4}-\d\d-\d\d" ?\)|@"\d{4}-\d\d-\d\d")`;
const DURATION = String.raw`(?:duration ?\( ?"P[\dYMDTHS.]+" ?\)|@"P[\dYMDTHS.]+")`;
const TIME = String.raw`(?:time ?\( ?"\d\d:\d\d(?::\d\d)?" ?\)|@"\d\d:\d\d(?::\d\d)?")`;

function ordered(value: string): RegExp {
  const comparison = `[<>]=? ?${value}`;
  const range = String.raw`[[(\]] ?${value} ?\.\. ?${value} ?[[)\]]`;
  return new RegExp(`^(?:${value}|${comparison}(?: and ${comparison})?|${range})$`);
}

const TESTS: Record<ConditionType, RegExp> = {
  boolean: /^(true|false)$/,
  enum: new RegExp(`^${STRING}$`),
  text: new RegExp(`^${STRING}$`),
  integer: ordered(NUMBER),
  decimal: ordered(NUMBER),
  date: ordered(DATE),
  duration: ordered(DURATION),
  time: ordered(TIME),
};
const ITEM = new RegExp(`(?:${STRING}|[^,])+`, 'g');

/** The items of a FEEL list, without `null`: a missing value is outside the analysis. */
export function feelItems(text: string): string[] {
  return (text.match(ITEM) ?? []).map((item) => item.trim()).filter((item) => item !== 'null');
}

/**
 * Unary tests as a cell. Whatever is more than literals of this type is marked, because a person's reading
 * would be wrong: in FEEL, `gold` is a variable and `18-65` is a subtraction.
 */
export function feelCell(text: string, type: ConditionType): string {
  if (text === '' || text === '-' || /^not ?\( ?null ?\)$/.test(text)) return '-';
  if (TESTS[type].test(text)) return text;
  const negated = /^not\s*\((.*)\)$/s.exec(text)?.[1] ?? /^(?:\? ?)?!=([^,]*)$/.exec(text)?.[1];
  const items = feelItems(negated ?? text).map((item) =>
    item.startsWith('"')
      ? item
      : item
          .replace(/\s+/g, ' ')
          .replace(/^(?:\? ?)?= ?/, '')
          .replace(/^\? ?(?=[<>])((?:(?! and ).)*)(?:( and )\? ?)?/, '$1$2'),
  );
  if (items.length === 0 || !items.every((item) => TESTS[type].test(item))) return FEEL_MARK + text;
  return negated === undefined ? items.join(', ') : `not(${items.join(', ')})`;
}

/** For an input that declares no type: the one that fits most of its cells. */
export function typeOfFeel(cells: string[]): ConditionType {
  const texts = [...new Set(cells)];
  const misfits = (type: ConditionType): number =>
    texts.filter((text) => feelCell(text, type).startsWith(FEEL_MARK)).length;
  return (['text', 'decimal', 'boolean', 'date', 'duration', 'time'] as const).reduce((best, type) =>
    misfits(type) < misfits(best) ? type : best,
  );
}
