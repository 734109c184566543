import type { Condition, TableContent } from '../story/table';
import { contains, side, type Box } from './boxes';
import type { Compiled, CompiledRule } from './compile';
import { describeAtoms, listInWords, type Description, type Value } from './describe-atoms';
import { digest } from './digest';
import { booleanPhrases, booleanPhrasesInClaim, inSentence, withArticle } from './wording';

/** A set of combinations, ready to show. */
export interface Region {
  /** One for each condition, as a person writes it. */
  cells: string[];
  /** FEEL unary tests, by condition name. */
  when: Record<string, string>;
  example: Record<string, Value>;
  /** Such as "the failure is transient and the request is not idempotent". Empty for every combination. */
  situation: string;
}

/** A column that nobody has decided. */
export interface Column extends Region {
  /** Depends on the table's id and the combinations alone. */
  id: string;
  question: string;
  /** The 1-based number of the rule without an outcome that it lies in, if any. */
  rule?: number;
  /** It is all of that rule. */
  whole?: boolean;
}

// Random ids never hold a "u", so a rule that took its column's id can be told from the others.
const COLUMN_PREFIX = 'u';

export const isColumnId = (id: string): boolean => id.startsWith(COLUMN_PREFIX) && id.length === 11;

/** The conditions' names, numbered where two are the same. */
export function distinctNames(items: { name: string }[]): string[] {
  const taken = new Set<string>();
  return items.map(({ name }) => {
    let distinct = name;
    for (let count = 2; taken.has(distinct); count++) distinct = `${name} ${count}`;
    taken.add(distinct);
    return distinct;
  });
}

/** “Every item is not paid” could mean that none is, so such a clause is denied as a whole. */
function unambiguous(phrases: string[] | undefined): string[] | undefined {
  const holds = /^(?:the )?((?:every|each|all|both|any|some|no) .+)/.exec(phrases?.[0] ?? '')?.[1];
  return holds ? [holds, `it is not true that ${holds}`] : phrases;
}

/** “Days late” is 3, and not 3 days. */
function withoutUnitOf(name: string, words: string): string {
  const singular = (word: string): string => word.toLowerCase().replace(/s$/, '');
  const named = new Set(name.split(/\P{L}+/u).map(singular));
  return words.replace(/(?<=\d) (\p{L}+)/gu, (all, unit: string) =>
    named.has(singular(unit)) && !['to', 'and', 'or'].includes(unit) ? '' : all,
  );
}

function phraser(condition: Condition, { ofClaims }: TableContent): (words: string) => string {
  const phrasesOf = ofClaims ? booleanPhrasesInClaim : booleanPhrases;
  const phrases = condition.type === 'boolean' ? unambiguous(phrasesOf(condition)) : undefined;
  const name = inSentence(condition.name);
  const isNoun = condition.type !== 'boolean' && /^[\p{Ll} -]{2,}$/u.test(name);
  // What is counted often has a plural name, which “is” would not fit.
  const isCounted = ofClaims && condition.type === 'integer';
  const subject = isCounted ? `“${condition.name.trim()}”` : isNoun ? withArticle(name) : name;
  return (words) =>
    phrases?.[words === 'yes' ? 0 : 1] ?? `${subject} is ${isCounted ? withoutUnitOf(name, words) : words}`;
}

function questionStart({ outcomes }: TableContent): string {
  // Its step may show that the name is what something happens to, as in "the delivery is retried".
  const name = outcomes.length === 1 && !outcomes[0]?.step ? outcomes[0]?.name.trim() : undefined;
  const isNoun =
    name &&
    /^[\p{L} -]+$/u.test(name) &&
    !/^(outcome|result|action|then|output|decision|expected|behaviou?r|what|is|should|can)\b|(ed|ble)$/i.test(
      name,
    );
  return isNoun
    ? `What should ${/^.[\p{Ll} ]*$/u.test(name) ? withArticle(name) : `“${name}”`} be`
    : 'What should happen';
}

export interface Describer {
  region(box: Box): Region;
  column(box: Box, blank?: CompiledRule): Column;
}

export function describer({ table, axes }: Compiled): Describer {
  const names = distinctNames(table.conditions);
  const phrasers = table.conditions.map((condition) => phraser(condition, table));
  const start = questionStart(table);
  const sidesOf = (box: Box): Description[] => axes.map((axis, at) => describeAtoms(axis, side(box, at)));
  const regionOf = (sides: Description[]): Region => ({
    cells: sides.map(({ cell }) => cell),
    when: Object.fromEntries(sides.map(({ feel }, at) => [names[at], feel])),
    example: Object.fromEntries(sides.map(({ samples }, at) => [names[at], samples[0]])),
    situation: listInWords(
      sides.flatMap(({ key, words }, at) => (key ? (phrasers[at]?.(words) ?? []) : [])),
      'and',
    ),
  });
  return {
    region: (box) => regionOf(sidesOf(box)),
    column(box, blank) {
      const sides = sidesOf(box);
      const region = regionOf(sides);
      const keys = sides.map(({ key }, at) => (key ? `\n${at}:${key}` : ''));
      const id = COLUMN_PREFIX + digest(`${table.id ?? ''}${keys.join('')}`);
      const question = `${start}${region.situation ? ` when ${region.situation}` : ''}?`;
      return {
        id,
        question,
        ...region,
        ...(blank && { rule: blank.at + 1, whole: contains(box, blank.box) }),
      };
    },
  };
}
