import { GAP, SENTENCE_END, trimOf, withoutEmphasis } from '../text/plain-text';
import { findUnspacedClause } from './clause-unspaced';
import { benefitLength } from './clause-wrapping';
import { CLAUSE_WORDINGS, type ClauseWording } from './clause-wording';
import type { ClausePart } from './story';

/** The parts of "As …, I want …, so that …". A part that the text lacks is null. */
export type Clause = Record<ClausePart, string | null>;

/** A clause, the Gherkin language that it is written in, and where it stands in the draft. */
export interface FoundClause {
  clause: Clause;
  language: string;
  start: number;
  end: number;
  /** The words that open these parts, such as "I want" and "so that". */
  openings: { capability?: string; benefit?: string };
}

// Every search looks this far at most, which keeps reading linear.
const ACTOR_REACH = 160;
const PART_REACH = 1500;

function words(pattern: string, flags = 'i'): RegExp {
  const spaced = pattern.replace(/ (?![{?])/g, '\\s{1,12}');
  return new RegExp(`(?<![^\\s"“'(\\[,:;.|>\\]])(?:${spaced})(?:(?<=['’])|(?![^\\s,:;.…]))`, flags);
}

interface Patterns extends Record<'as' | 'want' | 'wantAfterActor' | 'laterBenefit' | 'inOrderTo', RegExp> {
  language: string;
  /** The surest first. */
  benefits: RegExp[];
}

function compile({ language, as, want, can, soThat, because, inOrderTo }: ClauseWording): Patterns {
  return {
    language,
    as: words(as, 'gi'),
    want: words(want, 'gi'),
    wantAfterActor: words(can ? `${want}|${can}` : want),
    benefits: [soThat, ...(because ? [because] : [])].map((pattern) => words(pattern)),
    laterBenefit: new RegExp(`\\n[\\s>*•-]{0,12}(?=${words(`${soThat}|${inOrderTo}`).source})`, 'i'),
    inOrderTo: words(inOrderTo, 'gi'),
  };
}
const LANGUAGES = CLAUSE_WORDINGS.map(compile);

// The start of a line or sentence, perhaps behind a bullet, a list number, a label or a ticket key.
const OPENING = /(?:^|[\r\n]|[.:!?|\])]|\s[-–—]|[A-Z#-]\d{1,7}|\s\s)[\s>#*•+"“'\d.-]{0,16}$/;
const NEW_BLOCK =
  /[\r\n][ \t]{0,40}(?:[\r\n]|[-*•+#|>]|\d{1,3}[.)]|(?:given|scenario|acceptance)\b)|\s\s\*\s/i;
const NEW_LINE_OF_ITS_OWN =
  /(?<!\b(?:the|an?|to|of|in|on|for|with|and|or|my|that)|,)[ \t]{0,4}\n[ \t]{0,40}(?!I\b)[A-ZÀ-Þ]/;
const NOT_AN_ACTOR =
  /^(?:result|work ?-?around|consequence|matter|example|aside|alternative|rule|reminder|side|follow|first step|of|per|part of|soon|long|well|far|such|usual|you|we|i|it|if|in|is|to|for|with|an? |\w+ed\b(?: (?:in|by|on|above|below|with)\b|$)|shown|seen)\b/i;

function firstOf(text: string, ...patterns: RegExp[]): number {
  return Math.min(text.length, ...patterns.map((pattern) => pattern.exec(text)?.index ?? Infinity));
}

function opensSentence(text: string, at: number): boolean {
  const from = Math.max(0, at - 30);
  return OPENING.test((from > 0 ? 'x' : '') + text.slice(from, at));
}

function cleaned(part: string): string | null {
  const flat = part.replace(/[\r\n][\s>#*•+-]{0,12}/g, ' ').replace(/\s+/g, ' ');
  let value = trimOf(flat.replace(/\\(?=['’])/g, '').replace(/ (?=[,.;:](?: |$))/g, ''), ' ,.:;!…|–—-');
  if (value.split(/["“”]/).length % 2 === 0) value = trimOf(value.replace(/["”]$/, ''), ' .');
  return /[^\s<>[\]_.?]/.test(value) && !/^[<[][^<>[\]]*[>\]]$/.test(value) ? value : null;
}

/** The length of the part that `text` starts with. */
function partLength(text: string): number {
  const lead = /^[\s:>*•-]{0,20}/.exec(text)?.[0].length ?? 0;
  return lead + firstOf(text.slice(lead), SENTENCE_END, NEW_BLOCK, NEW_LINE_OF_ITS_OWN);
}

// The part is shown behind "I want", so a "don't" or "only" in the opening must move into it.
function capabilityOf(opening: string, rest: string | null): string | null {
  if (!rest || rest === 'to') return null;
  const modal = /^(?:I|we)\s+(?:can|should|must)(?:\s*not|\W+t)?$/i.test(opening);
  const want = modal ? `to ${rest}` : rest;
  if (/(?:not|n\W+t|dont|never)\b/i.test(opening)) return `${/^to /i.test(want) ? 'not' : 'no'} ${want}`;
  return /\bonly\b/i.test(opening) ? `only ${want}` : want;
}

interface Head {
  start: number;
  actor: string | null;
  want: string;
  /** Where the capability starts. */
  next: number;
}

function headWithActor(text: string, patterns: Patterns): Head | undefined {
  let unsure: Head | undefined;
  for (const { index: start = 0, 0: as } of text.matchAll(patterns.as)) {
    const from = start + as.length;
    const window = text.slice(from, from + ACTOR_REACH);
    const opens = opensSentence(text, start);
    const want = patterns.wantAfterActor.exec(window);
    const between = window.slice(0, want?.index);
    const actor = cleaned(between);
    if (patterns.language === 'en' && NOT_AN_ACTOR.test(actor ?? '')) continue;
    const inOneBreath =
      !SENTENCE_END.test(between.trimEnd().slice(0, -1)) && !patterns.benefits[0]?.test(between);
    const inMidSentence = /\s/.test(as) && between.length < 40 && /^I\b/.test(want?.[0] ?? '');
    const afterComma = /[,\n]\s*$/.test(text.slice(Math.max(0, start - 4), start));
    if (want && inOneBreath && (opens || afterComma || inMidSentence))
      return { start, actor, want: want[0], next: from + want.index + want[0].length };
    // "As a clerk, the list should …" has an actor, but a later sentence may hold a proper clause.
    if (unsure || !opens || patterns.language !== 'en' || !/\s/.test(as)) continue;
    const length = firstOf(window, /[,\r\n]/, SENTENCE_END, ...patterns.benefits);
    if (length > 60) continue;
    unsure = { start, actor: cleaned(window.slice(0, length)), want: '', next: from + length };
  }
  return unsure;
}

// Only near the top: further down, "we need to" is a remark and not what the story asks for.
function headWithoutActor(text: string, patterns: Patterns): Head | undefined {
  for (const { index: start = 0, 0: want } of text.slice(0, ACTOR_REACH).matchAll(patterns.want)) {
    if (opensSentence(text, start) || /,\s$/.test(text.slice(Math.max(0, start - 2), start)))
      return { start, actor: null, want, next: start + want.length };
  }
  return undefined;
}

function benefitBefore(
  text: string,
  head: Head,
  patterns: Patterns,
): { start: number; opening: string; text: string } | undefined {
  const from = Math.max(0, head.start - 400);
  for (const { index = 0, 0: opening } of text.slice(from, head.start).matchAll(patterns.inOrderTo)) {
    const part = trimOf(text.slice(from + index + opening.length, head.start), ' \t\r\n>*•-,.');
    if (opensSentence(text, from + index) && partLength(part) === part.length)
      return { start: from + index, opening, text: part };
  }
  return undefined;
}

function plainOpening(opening = ''): string | undefined {
  const plain = opening
    .toLowerCase()
    .replace(/[\s,\\]+/g, ' ')
    .replace(/ '/, "'");
  return plain.replace(/^i\b/, 'I').replace('that that', 'that') || undefined;
}

function readFrom(text: string, head: Head, patterns: Patterns): FoundClause {
  const rest = text.slice(head.next, head.next + PART_REACH);
  const sentence = !head.want && /^[.\r\n]/.test(rest) ? 0 : partLength(rest);
  const first = benefitBefore(text, head, patterns);
  const later = patterns.laterBenefit.exec(rest.slice(sentence)) ?? undefined;
  const nextSentence = /^[.\s]{1,8}/.exec(rest.slice(sentence))?.[0].length ?? 0;
  const openingIn = (
    from: number,
    to: number,
    tiers = patterns.benefits,
  ): { at: number; text: string } | undefined => {
    for (const pattern of tiers) {
      const found = pattern.exec(rest.slice(from, to));
      if (
        found &&
        (from > 0 || !head.want || cleaned(rest.slice(0, found.index)) || patterns.language === 'en')
      )
        return { at: from + found.index, text: found[0] };
    }
    return undefined;
  };
  const laterAt = later ? sentence + later.index + later[0].length : sentence + nextSentence;
  const following = openingIn(laterAt, laterAt + 30);
  const opening = first
    ? undefined
    : (openingIn(0, sentence, patterns.benefits.slice(0, 1)) ??
      (following?.at === laterAt ? following : openingIn(0, sentence)));

  const from = opening ? opening.at + opening.text.length : sentence;
  const end = opening ? from + benefitLength(text, head.next + from, partLength(rest.slice(from))) : sentence;
  return {
    clause: {
      actor: head.actor,
      capability: capabilityOf(
        head.want,
        cleaned(rest.slice(0, Math.min(sentence, opening?.at ?? sentence))),
      ),
      benefit: cleaned(first?.text ?? rest.slice(from, end)),
    },
    language: patterns.language,
    start: first?.start ?? head.start,
    end: head.next + end,
    openings: { capability: plainOpening(head.want), benefit: plainOpening(first?.opening ?? opening?.text) },
  };
}

export function findClause(draft: string): FoundClause | undefined {
  // Marks become spaces, so that places in the text are places in the draft.
  const text = withoutEmphasis(draft)
    .replaceAll(GAP, ' ')
    .replace(/\r\n/g, ' \n')
    .replace(/\r/g, '\n')
    .replace(/^>/gm, ' ');
  let unsure: [Head, Patterns] | undefined;
  for (const patterns of LANGUAGES) {
    const head = headWithActor(text, patterns);
    if (head?.want) return readFrom(text, head, patterns);
    if (head) unsure = [head, patterns];
  }
  const unspaced = findUnspacedClause(text);
  if (unspaced) return unspaced;
  for (const patterns of LANGUAGES) {
    const head = headWithoutActor(text, patterns);
    if (head) return readFrom(text, { ...head, actor: unsure?.[0].actor ?? null }, patterns);
  }
  return unsure && readFrom(text, ...unsure);
}

export function readClause(draft: string): Clause {
  return findClause(draft)?.clause ?? { actor: null, capability: null, benefit: null };
}
