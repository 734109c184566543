import type { Condition, ConditionType } from '../story/table';
import { buildAxis } from './axis';
import type { TimeUnit } from './durations';
import { readBoolean } from './literals';
import { FEEL_MARK, fold, isAny, isOtherwise, printValue, readCell, type Cell } from './read-cell';

export const TYPE_NAMES: Record<ConditionType, string> = {
  boolean: 'yes or no',
  enum: 'list',
  text: 'text',
  integer: 'whole number',
  decimal: 'decimal',
  date: 'date',
  duration: 'duration',
  time: 'time of day',
};

const TYPE_WORDS: [RegExp, ConditionType][] = [
  [/^(boolean|bool|y\/n|yes\/no|yes or no|true\/false)$/i, 'boolean'],
  [/^(enum|enumeration|list|one of)$/i, 'enum'],
  [/^(text|string)$/i, 'text'],
  [/^(integer|int|long|whole numbers?)$/i, 'integer'],
  [/^(decimal|number|double|float|money)$/i, 'decimal'],
  [/^date$/i, 'date'],
  [/^(duration|length of time)$/i, 'duration'],
  [/^(time|time of day)$/i, 'time'],
];

export const typeNamed = (word: string): ConditionType | undefined =>
  TYPE_WORDS.find(([pattern]) => pattern.test(word.trim()))?.[1];

// What is measured or paid can lie between two whole numbers; what is counted cannot.
const MEASURED =
  /\p{Sc}|%|°|\b(amount|price|total|subtotal|cost|balance|income|salary|revenue|spend|spent|fee|value|weight|distance|length|height|width|temperature|rate|ratio|percent(age)?|kg|km|lbs?|cm|miles?|eur|usd|gbp|chf)\b/iu;
const BOUNDARY_SIGN = /^(not ?\()?[<>≤≥[(\]]/;
const DATE_SHAPE = /\d{4}([-/.])\d\d?\1\d|\d([-/.])\d\d?\2\d{4}|\d\/\d\d?\/\d\d\b/;
const TIME_SHAPE =
  /(?<![\w:])\d\d?(:\d\d(?!\d)|(\.\d\d)? ?[ap]\.?m\b)|(before|after|until|from) (noon|midday|midnight)/i;

const isRanged = (cell: Cell): boolean =>
  cell.kind === 'ranges' && cell.ranges.some(({ low, high }) => low !== high);

function namedType(name: string, texts: string[], cells: string[]): ConditionType {
  // "gold" beside a dash, or "not gold", implies values that no cell names.
  const axis = buildAxis({ name, type: 'enum' }, texts);
  const known = new Set(axis.kind === 'named' ? axis.values.map(fold) : []);
  const negates = texts.some((text) => {
    const cell = readCell(text, 'text', known);
    return cell.kind === 'values' && cell.negated;
  });

  return axis.size < 2 || negates || cells.some(isOtherwise) ? 'text' : 'enum';
}

/** Ages, and bands such as “1-7 days” and “8-14 days”, count whole units: nothing lies between two of them. */
function isCounted(texts: string[], units: TimeUnit[]): boolean {
  const cells = texts.map((text) => readCell(text, 'integer'));
  if (new Set(units).size > 1 || cells.some(({ kind }) => kind !== 'ranges')) return false;
  const ranges = cells.flatMap((cell) => (cell.kind === 'ranges' ? cell.ranges : []));
  const starts = new Set(ranges.flatMap(({ low, lowOpen }) => (lowOpen ? [] : low)));
  return (
    units[0]?.measure !== 'clock' ||
    !cells.some(isRanged) ||
    ranges.some(({ low, high, highOpen }) => low > -Infinity && !highOpen && starts.has(high + 1))
  );
}

function timeType(texts: string[]): ConditionType | undefined {
  const most = (count: number): boolean => count * 2 >= texts.length;
  if (most(texts.filter((text) => TIME_SHAPE.test(text) && !DATE_SHAPE.test(text)).length)) return 'time';
  if (!texts.some((text) => /\p{L}/u.test(text))) return undefined;
  const lengths = texts.map((text) => readCell(text, 'duration')).filter((cell) => cell.kind === 'ranges');
  const units = lengths.flatMap(({ durations = [] }) => durations.flatMap((duration) => duration.units));
  const isList = !lengths.some(isRanged) && lengths.length < texts.length;
  return units.length > 0 && most(lengths.length) && !isList && !isCounted(texts, units)
    ? 'duration'
    : undefined;
}

/** The type that the cells of a condition suggest. */
export function inferType(name: string, cells: string[]): ConditionType {
  const texts = [...new Set(cells)].filter(
    (text) => !text.startsWith(FEEL_MARK) && !isAny(text) && !isOtherwise(text),
  );
  if (texts.length === 0) return 'text';
  const isAnswer = (text: string): boolean => readBoolean(text) !== undefined;
  // N, S, E and W are a list, and so are F and M; Y, N and a slip of the pen are still yes or no.
  const answers = texts.filter(isAnswer);
  const clear = answers.some((text) => text.length > 1 || /^[^fjnt]$/i.test(text));
  if (
    answers.length === texts.length ||
    (clear && texts.every((text) => isAnswer(text) || /^x$/i.test(text)))
  )
    return 'boolean';
  if (texts.every((text) => /^x$/i.test(text))) return 'boolean';
  if (texts.every((text) => /^[01]$/.test(text)) && /\?$|^(is|has|can)[ _A-Z]/i.test(name)) return 'boolean';

  const timed = timeType(texts);
  if (timed) return timed;
  if (!texts.some((text) => /\d/.test(text))) return namedType(name, texts, cells);

  const numbers = texts.map((text) => readCell(text, 'decimal'));
  const unread = texts.filter((_, at) => numbers[at]?.kind !== 'ranges');
  if (unread.some((text) => DATE_SHAPE.test(text) || readCell(text, 'date').kind === 'ranges')) return 'date';
  const units = numbers.flatMap((cell) => (cell.kind === 'ranges' ? cell.units : []));
  // Codes such as 4xx, 2FA or 007 are names, not amounts.
  const isCode =
    units.some(({ after }) => /^\p{L}/u.test(after)) || texts.some((text) => /^0\d+$/.test(text));
  const numeric =
    numbers.some(isRanged) ||
    unread.some((text) => BOUNDARY_SIGN.test(text) && /^\W*\d/.test(text)) ||
    (!isCode && unread.length * 2 < texts.length && texts.some((text) => /^\d+\.\d+$/.test(text))) ||
    (!isCode && unread.every((text) => /^[\d.,]+$/.test(text)));
  if (numeric) {
    const measured = [
      name.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' '),
      ...units.map((unit) => unit.before + unit.after),
    ];
    const fraction = texts.some((text) => /(?<!\.)\.\d|\de-\d|\d,\d\d?(?![\d,])/i.test(text));
    const listsOnly =
      texts.some((text) => /^\d+(,\d\d?){2,}$/.test(text)) && !texts.some((text) => /\d\.\d/.test(text));
    return (fraction && !listsOnly) || measured.some((words) => MEASURED.test(words)) ? 'decimal' : 'integer';
  }

  return namedType(name, texts, cells);
}

/** The values that the cells name, as a domain. */
export function listedValues(name: string, cells: string[]): string | undefined {
  const axis = buildAxis({ name, type: 'enum' }, cells);
  return (axis.kind === 'named' && axis.values.map(printValue).join(', ')) || undefined;
}

/** Reads a heading such as "Age", "Age (whole number: 0 to 120)" or "Tier (gold, silver)", with the cells under it. */
export function inferCondition(heading: string, cells: string[]): Condition {
  const [, bare = heading, aside = ''] =
    /^(.+?) ?\((.+)\)$/.exec(heading) ??
    /^(.+?) ?\[(.+)\]$/.exec(heading) ??
    /^(.+?) ?: ?(.+)$/.exec(heading) ??
    [];
  const [, word = '', stated] = /^([^:]*)(?:: *(.*))?$/s.exec(aside) ?? [];
  const declared = typeNamed(word);
  let condition: Condition = { name: heading, type: declared ?? inferType(heading, cells) };

  if (declared) condition = { name: bare, type: declared, ...(stated && { domain: stated }) };
  else if (aside) {
    const named = condition.type === 'enum' || condition.type === 'text';
    const domain = named && !aside.includes(',') ? aside.replace(/ ?[/|] ?/g, ', ') : aside;
    const cell = readCell(domain, condition.type);
    const listed: Condition = { name: bare, type: named ? 'enum' : condition.type, domain };
    const fits = (): boolean => [...buildAxis(listed, cells).readings.values()].every(({ fault }) => !fault);
    if (isRanged(cell) || (named && cell.kind === 'values' && cell.values.length > 1 && fits()))
      condition = listed;
  }
  // Written down, a value stays known after the last rule that names it is deleted.
  if (condition.type === 'enum') condition.domain ??= listedValues(condition.name, cells);
  return condition;
}
