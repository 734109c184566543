import { anyOf } from '../text/words';
import type { Passage } from './passages';
import type { Place } from './places';

export const UNDECIDED = anyOf(`
  tbd; tbc; to be (?:decided|determined|defined|confirmed); not (?:yet )?(?:sure|decided|clear); undecided; unclear; needs clarification;
  (?:need|have|yet) to (?:decide|agree|clarify); (?:have not|haven['’]t) (?:decided|agreed)`);
const PUTS_OFF =
  /^\W*(?:ask|check|confirm|discuss|see|todo|open|pending|unknown|maybe|perhaps|probably|no idea|we|I|needs?|waiting|depends)\b/i;

const QUESTION_MARK = /^(?:Q\d{0,3}|question(?: \d{1,3})?|问|問|質問) ?[:：.] ?/i;
const LABEL = '(?:A\\d{0,3}|answer|decision|decided|resolved|resolution|答|回答) ?[:：]';
const ANSWER_MARK = new RegExp(`^(?:(?:→|->|=>) ?(?:${LABEL})?|(?:[–—-] )?${LABEL}) ?`, 'i');
const ANSWER_IN_LINE = new RegExp(` (?=(?:→|->|=>) ?${LABEL})`, 'i');

export interface Answered {
  question: string;
  answer: string;
  passages: Passage[];
}

function lineFrom(passages: Passage[], at: number): Passage[] {
  let end = at + 1;
  while (passages[end]?.after === 'sentence') end++;
  return passages.slice(at, end);
}

/** What is written below a question as its answer: a line with a label, or the one item of its own list. */
function lineBelow(passages: Passage[], at: number, question: Passage): Passage[] {
  const first = passages[at];
  if (!first || (first.kind !== 'item' && first.kind !== 'plain')) return [];
  const line = lineFrom(passages, at);
  const next = passages[at + line.length];
  const isOwn = (one?: Passage): boolean => one !== undefined && one.indent > question.indent;
  if (isOwn(next)) return [];
  return ANSWER_MARK.test(first.text) || isOwn(first) ? line : [];
}

/** The question that starts a line at `at`, if the draft goes on to answer it. */
export function answeredAt(
  passages: Passage[],
  at: number,
  { section, text: own }: Place,
): Answered | undefined {
  const first = passages[at];
  if (!first || first.after === 'sentence') return undefined;
  const line = lineFrom(passages, at);
  const text = [own, ...line.slice(1).map((passage) => passage.text)].join(' ');
  const asks = /[?？]$|[?？] (?=[→=–—-])/.exec(own);
  const labelled = QUESTION_MARK.test(text) ? ANSWER_IN_LINE.exec(text) : null;
  const end = labelled?.index ?? (asks ? asks.index + 1 : QUESTION_MARK.test(text) ? text.length : 0);
  if (end === 0) return undefined;
  const below = end === text.length ? lineBelow(passages, at + line.length, first) : [];
  const reply = [text.slice(end), ...below.map((passage) => passage.text)].join(' ').trim();
  const answer = reply.replace(ANSWER_MARK, '').replace(/^[–—-] /, '');
  const isLabelled = ANSWER_MARK.test(reply);
  // Under “Open questions” or in running text, what follows a question is as often a remark on it.
  const isSettling =
    section === 'criteria' || section === 'decisions' || (section !== 'questions' && first.kind === 'item');
  if (!/[\p{L}\p{N}]/u.test(answer) || /[?？](?:\W|$)/.test(answer) || UNDECIDED.test(answer))
    return undefined;
  if (!isLabelled && (!isSettling || PUTS_OFF.test(answer))) return undefined;
  return { question: text.slice(0, end).replace(QUESTION_MARK, ''), answer, passages: [...line, ...below] };
}
