import { asksForNothing, type Section } from '../import/sections';
import type { StatementList } from '../story/item-kinds';
import { capitalised, trimOf } from '../text/plain-text';
import { anyOf, wordsOf } from '../text/words';
import { outsideQuotes, type Passage } from './passages';
import type { Place } from './places';
import { answeredAt, UNDECIDED } from './read-answer';

export type StatementKind = StatementList | 'questions';

/** Something that the draft states, or leaves open in so many words. */
export interface StatedText {
  kind: StatementKind;
  text: string;
  /** Of a question that the draft itself answers. */
  decision?: { question: string; answer: string };
  passages: Passage[];
  /** The layout says what it is for, so nobody need be asked. */
  marked: boolean;
}

const EXCLUDES = anyOf(`
  out[ -]of[ -]scope; not in scope; outside (?:of )?(?:the |this story['’]s )?scope; not (?:part of|covered (?:by|in)|included in|needed (?:for|in)) this;
  (?:separate|another|later|future|follow-up|different) (?:story|ticket|release|iteration|phase|sprint);
  this story (?:does not|doesn['’]t|will not|won['’]t); we (?:will not|won['’]t|do not|don['’]t) (?:support|cover|handle|build|need)`);
export const OBLIGES = anyOf(
  "must; shall; (?:has|have|needs?) to; (?:is|are) required; may not; cannot; can['’]t; never",
);
const SOUNDS_LIKE_A_RULE = anyOf(`
  should; can; may; only; always; if; unless; when(?:ever)?; once; until; after; before; each; every; no; not; at (?:most|least); up to;
  maximum; minimum; max; limit(?:ed)?; within; expires?; requires?; needs?; will; (?:is|are) \\w+(?:ed|nt|wn); gets?; receives?; sees?; shows?; [$€£]?\\d\\S*`);
const NARRATES = anyOf(`
  currently; (?:^today); at the moment; right now; so far; nowadays; last (?:week|month|quarter|year); used to; (?:^see); (?:^e\\.g); for example;
  (?:^(?:I|we) (?:think|believe|guess|had|saw|noticed|spoke|talked|get|got|lose)); complain(?:s|ed|ing|ts)?; (?:have|has) asked; thanks; https?:\\S+;
  please; screenshots?; mock-?ups?; attached(?! as); problems?; (?:^we (?:need|want|have) to)`);
// Somebody telling what happened to them states no rule.
const RECOUNTS = anyOf(
  'I(?! (?:can|must|should|see|get|receive)); we; you; was; were; did; (?:^but); (?:^also); (?:^although)',
);
const LONGEST_RULE = 40;
const OPERATIONAL = anyOf(
  'p9\\d; 9\\dth percentile; uptime; 99(?:\\.\\d+)? ?%; encrypted; (?:requests|transactions) (?:per|a) second; (?:never|not) (?:be )?(?:logged|written to (?:the |a )?logs?)',
);
const REFERS_BACK =
  /^(?:it|its|this|that|these|those|otherwise|else|then|after that|in that case|if (?:not|so))\b/i;

/** For a sentence in running text. In a ticket with no value clause, most of those describe what is wrong today. */
function statesRule(text: string, isStory: boolean): boolean {
  const { length } = wordsOf(text);
  if (length < 4 || NARRATES.test(text)) return false;
  if (/\b(?:must|shall|should)\b/i.test(text)) return true;
  return (
    isStory &&
    length <= LONGEST_RULE &&
    !RECOUNTS.test(text) &&
    (OBLIGES.test(text) || SOUNDS_LIKE_A_RULE.test(text))
  );
}

function kindOf(
  text: string,
  isListed: boolean,
  section: Section | undefined,
  isStory: boolean,
): StatementKind | undefined {
  const { length } = wordsOf(text);
  if (section === 'work' || section === 'steps') return undefined;
  if (section === 'outOfScope')
    return /^(?:none|nothing|n\/a)\b/i.test(text) && length < 3 ? undefined : 'outOfScope';
  if (length < 2 && !/\p{Script=Han}/u.test(text)) return undefined;
  if (section === 'questions' || /[?？]\)?(?:\s|$)/.test(outsideQuotes(text)) || UNDECIDED.test(text))
    return 'questions';
  if (EXCLUDES.test(text)) return 'outOfScope';
  if (asksForNothing(section)) return undefined;
  if (section === 'invariants' || section === 'setupNotes') return section;
  const isStated =
    section === 'remarks'
      ? OBLIGES.test(text) && !NARRATES.test(text)
      : section === 'criteria' || section === 'requirement' || isListed || statesRule(text, isStory);
  if (!isStated || /^!?\[[^\]]*\]\(\S+\)$|^https?:\S+$/.test(text)) return undefined;
  return OPERATIONAL.test(text) ? 'invariants' : 'claims';
}

/** "The receipt shows:" and the few words of each item below it are one statement. */
function listBelow(passages: Passage[], at: number): Passage[] {
  const parent = passages[at];
  const items: Passage[] = [];
  for (let item = passages[++at]; item?.kind === 'item' && parent; item = passages[++at]) {
    if (parent.kind === 'item' && item.indent <= parent.indent) break;
    items.push(item);
  }
  return items.every(({ text }) => wordsOf(text).length <= 4) ? items : [];
}

function isMarked(kind: StatementKind, { kind: layout }: Passage, place: Place): boolean {
  const { section = 'story', under, followsProse } = place;
  if (under.length > 0) return false;
  if (kind === 'outOfScope' || section === 'outOfScope') return kind === section;
  if (section === 'requirement') return true;
  return section === 'criteria' || (section === 'story' && layout === 'item' && !followsProse);
}

/** The criteria, exclusions, notes and open points among the passages that are not `used` otherwise. */
export function readStatements(
  passages: Passage[],
  used: Set<Passage>,
  places: Map<Passage, Place>,
  isStory: boolean,
): StatedText[] {
  const statements: StatedText[] = [];
  for (let at = 0; at < passages.length; at++) {
    const passage = passages[at];
    const place = passage && places.get(passage);
    if (!place?.text || passage?.kind === 'code' || passage?.kind === 'row' || !passage || used.has(passage))
      continue;

    const answered = place.section === 'work' ? undefined : answeredAt(passages, at, place);
    if (answered && !answered.passages.some((one) => used.has(one))) {
      const { passages: own, ...decision } = answered;
      const text = `${decision.question} ${decision.answer}`;
      const marked = place.under.length === 0 && place.section !== 'outOfScope';
      statements.push({ kind: 'questions', text, decision, passages: own, marked });
      at += own.length - 1;
      continue;
    }

    const isIntroduction = passage.text.endsWith(':');
    const list = isIntroduction ? listBelow(passages, at) : [];
    if (isIntroduction && list.length === 0) continue;
    at += list.length;
    const text = `${place.text} ${list.map((item) => trimOf(item.text, ',;.')).join(', ')}`.trim();
    const last = statements.at(-1);
    // What follows an open question in its item is a remark on it.
    const isRemark = last?.kind === 'questions' && passage.kind === 'item' && !/[?？]$/.test(text);
    if (
      last &&
      passage.after === 'sentence' &&
      last.passages.at(-1) === passages[at - 1] &&
      (isRemark || place.section === 'requirement' || REFERS_BACK.test(text)) &&
      !text.endsWith('?')
    ) {
      last.text += ` ${text}`;
      last.passages.push(passage);
      continue;
    }
    const isListed = (list[0] ?? passage).kind === 'item' || place.under.at(-1)?.kind === 'plain';
    const kind = kindOf(text, isListed, place.section, isStory);
    // An item with items below it may be no more than their heading.
    const next = passages[at + 1];
    const heads = next?.kind === 'item' && !used.has(next) && places.get(next)?.under.at(-1) === passage;
    if (kind)
      statements.push({
        kind,
        text,
        passages: [passage, ...list],
        marked: !heads && isMarked(kind, passage, place),
      });
  }
  return statements.map((statement) => ({ ...statement, text: sentenceCase(trimOf(statement.text, ' ,;')) }));
}

// "iPhone" and "user_id" keep their first letter.
export function sentenceCase(text: string): string {
  return /^\p{Ll}+(?:\s|$)/u.test(text) ? capitalised(text) : text;
}
