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

/** What is written below a question: a line with a label, or the lines that are indented under it. */
function linesBelow(passages: Passage[], at: number, question: Passage): Passage[] {
  const isProse = (one?: Passage): one is Passage => one?.kind === 'item' || one?.kind === 'plain';
  const isOwn = (one?: Passage): boolean => isProse(one) && one.indent > question.indent;
  const first = passages[at];
  let end = isProse(first) && ANSWER_MARK.test(first.text) ? at + lineFrom(passages, at).length : at;
  while (isOwn(passages[end])) end++;
  return passages.slice(at, end);
}

function sentencesOf(passages: Passage[]): string[] {
  return passages.map(({ text }, at) =>
    at < passages.length - 1 && /[^.!?:;。]$/.test(text) ? `${text};` : text,
  );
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
  const asks = /[?？]$|[?？](?: [→=–—-]|[:：] )/.exec(own);
  const labelled = QUESTION_MARK.test(text) ? ANSWER_IN_LINE.exec(text) : null;
  const end = labelled?.index ?? (asks ? asks.index + 1 : QUESTION_MARK.test(text) ? text.length : 0);
  if (end === 0) return undefined;
  const below = end === text.length ? linesBelow(passages, at + line.length, first) : [];
  const reply = [text.slice(end), ...sentencesOf(below)].join(' ').trim();
  const answer = reply.replace(ANSWER_MARK, '').replace(/^[:：–—-] /, '');
  const isLabelled = ANSWER_MARK.test(reply);
  // Under “Open questions” or in running text, what follows a question is as often a remark on it.
  // Elsewhere, a list below a question may be the choices.
  const isOneLine = below.filter(({ after }) => after !== 'sentence').length < 2;
  const isSettling =
    section === 'criteria' ||
    section === 'decisions' ||
    (section !== 'questions' && first.kind === 'item' && isOneLine);
  if (!/[\p{L}\p{N}]/u.test(answer) || /[?？](?:\W|$)/.test(answer) || UNDECIDED.test(answer))
    return undefined;
  if (!isLabelled && (!isSettling || PUTS_OFF.test(answer) || /^\([^)]*\)\W*$/.test(answer)))
    return undefined;
  return { question: text.slice(0, end).replace(QUESTION_MARK, ''), answer, passages: [...line, ...below] };
}
