import { readLines } from '../markdown/lines';

/** A requirement in the Easy Approach to Requirements Syntax. */
export interface EarsSentence {
  /** On one line, without list marks or emphasis. */
  text: string;
  /** As it stands in the draft. */
  quote: string;
}

const LEAD =
  /^[\s>]*(?:(?:[-*+•]|\(?\d{1,3}(?:\.\d{1,3})*[.)]?)\s+)?(?:\[[ xX]\]\s+)?(?:[*_[]{0,2}[A-Z]{1,5}-?\d{1,4}(?:\.\d{1,3})*[*_\]:.]{1,4}\s+)?/;
// Ubiquitous ("The pump shall"), or behind an event, state, option or fault ("When …, the pump shall").
const EARS = /^(?:the|when|while|where|if)\s.{1,600}?\sshall\s+\S/i;
const SENTENCE_BREAK = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|etc|vs)\.)\s+(?=[*_]{0,2}\p{Lu})/u;

/** List items and paragraphs outside code, each with the lines that it wraps onto. */
function paragraphsOf(draft: string): string[] {
  const passages: string[] = [];
  let inDocString = false;
  let from: number | undefined;
  for (const { text: line, start, end, code } of readLines(draft, 'pasted')) {
    const lead = LEAD.exec(line)?.[0] ?? '';
    if (code === 'opens') inDocString = line.trim().startsWith('"""');
    const isProse = (!code || inDocString) && /^\s*[^\s#|`~]/.test(line);
    const wraps =
      from !== undefined && !/[^\s>]/.test(lead) && /^\s*(?:\p{Ll}|THEN\b|SHALL\b|AND\b)/u.test(line);
    if (isProse && wraps) passages.pop();
    else from = isProse ? start + lead.length : undefined;
    if (isProse) passages.push(draft.slice(from, end));
  }
  return passages;
}

export function earsSentences(draft: string): EarsSentence[] {
  if (!/shall/i.test(draft)) return [];
  return paragraphsOf(draft)
    .flatMap((passage) => passage.split(SENTENCE_BREAK))
    .map((sentence) => ({
      text: sentence
        .replace(/\*{1,3}|__/g, '')
        .replace(/\s+/g, ' ')
        .trim(),
      quote: sentence.trim(),
    }))
    .filter(({ text }) => EARS.test(text) && !text.endsWith('?'));
}
