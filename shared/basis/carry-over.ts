import { diffArrays } from 'diff';
import { figuresIn } from '../text/figures';
import { trimOf } from '../text/plain-text';

const TOKEN = /[\p{L}\p{M}]+|\p{N}+(?:[.,:]\p{N}+)*|\s+|[^]/gu;
const MOST_REPLACEMENTS = 3;
const LONGEST = 2000;

const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];
const fold = (token: string): string => token.toLowerCase().replace(/\s+/, ' ');

/** The runs of words that an edit swapped for others. Undefined if it also added or dropped some. */
function replacementsIn(was: string, now: string): [string, string][] | undefined {
  const runs = diffArrays(tokensOf(was), tokensOf(now), { comparator: (a, b) => fold(a) === fold(b) });
  const replacements: [string, string][] = [];
  for (const [at, { added, removed, value }] of runs.entries()) {
    const partner = runs[at + (removed ? 1 : -1)];
    if ((removed && !partner?.added) || (added && !partner?.removed)) return undefined;
    if (!removed) continue;
    // Neighbours go together, or “30 minutes” to “2 hours” would turn any minutes into hours.
    const gap = runs[at - 1]?.value.join('') ?? '';
    const [old = '', words = ''] = (/^\s+$/.test(gap) && replacements.pop()?.map((one) => one + gap)) || [];
    replacements.push([old + value.join(''), words + (partner?.value.join('') ?? '')]);
  }
  return replacements.length <= MOST_REPLACEMENTS ? replacements : undefined;
}

/** Undefined unless each of the old runs stands in `text`, as whole words. */
function replaced(text: string, replacements: [string, string][]): string | undefined {
  const tokens = tokensOf(text);
  const wanted = replacements.map(([old, words]) => ({ old: tokensOf(old).map(fold), words, found: false }));
  let result = '';
  for (let at = 0; at < tokens.length;) {
    const start = at;
    const match = wanted.find(({ old }) => old.every((token, i) => fold(tokens[start + i] ?? '') === token));
    const [first = ''] = tokens[at] ?? '';
    if (match) match.found = true;
    // It goes on in lower case where the old words did.
    const isInside =
      match && /\p{Ll}/u.test(first) && /^\p{Lu}\p{Ll}*\b/u.test(match.words) && !/^I\b/.test(match.words);
    result += !match
      ? tokens[at]
      : isInside
        ? match.words.charAt(0).toLowerCase() + match.words.slice(1)
        : match.words;
    at += match?.old.length ?? 1;
  }
  return wanted.every(({ found }) => found) ? result : undefined;
}

/** As 30 does in “30 seats for 30 minutes”, where only a person can tell which was meant. */
function countsSeveralThings(text: string, old: string): boolean {
  return new Set(figuresIn(text).flatMap(({ number, unit }) => (number === old ? unit : []))).size > 1;
}

/** Makes in `text` the edit that turned `was` into `now`, such as 30 to 60. Undefined where that is not plain. */
export function carryOver(text: string, was: string, now: string): string | undefined {
  const [old, words] = [trimOf(was, ' .\n'), trimOf(now, ' .\n')];
  if (!old || !words || words.includes('\n') !== old.includes('\n') || old.length + words.length > LONGEST)
    return undefined;
  const some = replacementsIn(old, words);
  const isPlain = some?.length && !some.some(([one]) => countsSeveralThings(text, one));
  return replaced(text, [[old, words]]) ?? (isPlain ? replaced(text, some) : undefined);
}
