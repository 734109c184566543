import type { ConditionType } from '../story/table';
import { readBoolean, unquote, Unreadable } from './literals';
import { readPlainRange, readRanges, type Written } from './read-ranges';

export interface Named {
  text: string;
  /** A quoted value is taken letter for letter; a bare one in any case. */
  quoted: boolean;
}

export type Cell =
  | { kind: 'any' | 'otherwise' }
  | { kind: 'values'; negated: boolean; values: Named[] }
  | ({ kind: 'ranges'; negated: boolean } & Written)
  | { kind: 'unreadable'; reason: string };

/** Marks a DMN cell that only a FEEL engine can evaluate, so that it is never taken for words. */
export const FEEL_MARK = 'FEEL: ';

const MAX_LENGTH = 200_000;
const ANY =
  /^(|[-‐‑‒–—−*]+|any|all|any value|anything|either|both|n\/a|y\/n|yes\/no|(do not|don['’]t) care|(does not|doesn['’]t) matter|irrelevant|not ?\( ?null ?\))$/i;
const OTHERWISE = /^(otherwise|else|(any|all) others?|(anything|everything) else)$/i;
const NEGATION =
  /^(?:not ?\((.*)\)|(?:!=|<>|≠|not |(?:any(?:thing)?|all) (?:but|except) |except |other than ) ?(.+))$/i;
// "not started" and "not found" are states of their own, unless "started" or "found" is one too.
const STATE = /^not (\w+ed( \w+)?|found|set|paid|sent|known|given|met|\w+able|yet .*)$/i;
const EXPRESSION = /^[<>≤≥[\]=]|^#[A-Z/0]+[!?]$|^\?|\w\(|\.\./;
const LIST_ITEM = /\s*("(?:[^"\\]|\\.)*"|“[^”]*”|[^,;]+?)\s*(?:[,;] ?(?:or )?| or |$)/gy;

export const fold = (text: string): string => (/[^ -~]/.test(text) ? text.normalize() : text).toLowerCase();

/** Without the differences that a reader cannot see: spacing, composed accents, and full-width letters and digits. */
export function tidy(text: string): string {
  const even = /[^ -~]/.test(text)
    ? text
        .normalize()
        .replace(/[\u200b\u00ad]/g, '')
        .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    : text;
  return even.replace(/\s+/g, ' ').trim();
}

export const isOtherwise = (text: string): boolean => OTHERWISE.test(text.trim());
export const isAny = (text: string): boolean => ANY.test(text.trim());

function readValues(text: string, isKnown: (text: string) => boolean): Named[] {
  if (isKnown(tidy(text))) return [{ text: tidy(text), quoted: false }];
  const items = [...text.matchAll(LIST_ITEM)];
  if (items.reduce((length, [whole]) => length + whole.length, 0) < text.length || items.length === 0)
    throw new Unreadable('has an empty place in its list.');
  return items.map(([, item = '']) => {
    const inside = unquote(item);
    if (inside !== undefined) return { text: inside, quoted: true };
    if (/^["“]/.test(item))
      throw new Unreadable('has a quotation mark that is not closed where its value ends.');
    if (EXPRESSION.test(item) && !isKnown(item))
      throw new Unreadable('is not a list of values. If it is one value, put it in quotation marks.');
    return { text: tidy(item), quoted: false };
  });
}

function asBoolean({ text }: Named): Named {
  const value = readBoolean(text) ?? (text === '1' ? true : text === '0' ? false : undefined);
  if (value !== undefined) return { text: String(value), quoted: true };
  throw new Unreadable(
    /^x$/i.test(text) ? 'could mean Yes or any. Write Yes, No or –.' : 'is not Yes, No or –.',
  );
}

function read(text: string, type: ConditionType, isKnown: (text: string) => boolean): Cell {
  if (text.startsWith(FEEL_MARK)) throw new Unreadable('is FEEL that cannot be analysed.');
  if (text.length > MAX_LENGTH || /\s{200}/.test(text)) throw new Unreadable('is too long for a cell.');
  const plain = type === 'integer' || type === 'decimal' ? readPlainRange(text) : undefined;
  if (plain) return { kind: 'ranges', negated: false, ranges: [plain], units: [] };
  const words = tidy(text);
  const named = type === 'enum' || type === 'text';
  if (named && (isKnown(words) || (STATE.test(words) && !isKnown(words.slice('not '.length)))))
    return { kind: 'values', negated: false, values: [{ text: words, quoted: false }] };
  if (ANY.test(words)) return { kind: 'any' };
  if (OTHERWISE.test(words)) return { kind: 'otherwise' };

  const source = named ? text.replace(/[^\S ]/g, ' ') : words;
  const negation = /^not \w+ than/i.test(words) ? null : NEGATION.exec(source);
  const body = (negation ? (negation[1] ?? negation[2] ?? '') : source).trim();
  const negated = negation !== null;
  if (named) return { kind: 'values', negated, values: readValues(body.replace(/^= ?/, ''), isKnown) };
  if (type === 'boolean')
    return { kind: 'values', negated, values: readValues(body, isKnown).map(asBoolean) };
  return { kind: 'ranges', negated, ...readRanges(body, type) };
}

/** Reads a cell as FEEL or a person writes it. `known` holds the condition's values, folded. */
export function readCell(text: string, type: ConditionType, known?: ReadonlySet<string>): Cell {
  try {
    return read(text.trim(), type, (value) => known?.has(fold(value)) ?? false);
  } catch (error) {
    if (error instanceof Unreadable) return { kind: 'unreadable', reason: error.message };
    throw error;
  }
}

/** A value as a cell: bare wherever that reads back as the same value. */
export function printValue(value: string): string {
  const cell = /^not |["“”()]/i.test(value) ? undefined : readCell(value, 'text');
  const readsBack = cell?.kind === 'values' && !cell.negated && cell.values[0]?.text === value;
  return readsBack && !/^or | or$|^or$/i.test(value) ? value : JSON.stringify(value);
}
