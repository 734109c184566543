import { readLines } from '../markdown/lines';
import { isDivider } from '../markdown/table-row';
import { GAP, SENTENCE_END, withoutEmphasis } from '../text/plain-text';
import { Counters } from './counters';

/** A sentence, a heading, a table row or a line of code, and where it stands in the draft. */
export interface Passage {
  /** Without list marks, heading marks and emphasis. */
  text: string;
  kind: 'heading' | 'item' | 'plain' | 'row' | 'code';
  start: number;
  end: number;
  indent: number;
  /** Of a heading, from 1. */
  level?: number;
  /** Its whole line is in bold, as a heading is where there are no styles. */
  bold?: boolean;
  /** What lies between it and the passage before. */
  after: 'sentence' | 'line' | 'blank';
}

const MARKER =
  /^(?:[-*+•◦▪–·]{1,3}\s+|[•◦▪]|\(?(?:\d{1,3}(?:\.\d{1,3})*[.)]|[a-z]\))\s+|\d{1,2}(?:\.\d{1,2})+\s+(?=\p{Lu}))?(?:\[[ xX]?\]\s+)?/u;
const NUMBERING =
  /^[\u2060[]{0,3}(?:AC|BR|EC|FR|NFR|REQ|R|SC|Criterion)[ -]?#?\d{1,3}(?:\.\d{1,3})*[\u2060\]]{0,3}(?:\s?[:.)–—-]\u2060{0,3})?\s+/;
const HEADING = /^(?:#{1,6}|h[1-6]\.)\s+/;
/** Text from a terminal brings its colour codes along. */
const COLOURS = /\p{Cc}\[[\d;]*m/gu;
const LEAD = new RegExp(`^(?:[\\s>]|${COLOURS.source})*`, 'u');
const DANGLING = /(?:,|\b(?:the|an?|to|of|in|on|for|with|and|or|my|that|is|are|be))$/;
const BREAK = new RegExp(
  `${SENTENCE_END.source}|\\s(?=[*•] \\p{Lu})|[.;](?= given )|[。！？](?![」』）”])`,
  'gu',
);

/** The text with quotations blanked out, so that nothing is found inside one. */
export function outsideQuotes(text: string): string {
  return text.replace(/"[^"]{0,300}"|“[^“”]{0,300}”|(?<!\p{L})'\w[^']{0,120}'(?!\p{L})/gu, (found) =>
    '_'.repeat(found.length),
  );
}

/** Markdown's own way to go on with a list item. A step or a label on a line of its own stays there. */
function continuesItem(item: Passage, line: Passage): boolean {
  const [before, text] = [item.text, line.text].map((words) => words.replaceAll(GAP, ''));
  if (item.kind !== 'item' || line.indent <= item.indent || !before || !text) return false;
  if (/^(?:Given|When|Then|And|But|GIVEN|WHEN|THEN|AND|BUT)\b|^[@→]|^[^:]{1,30}:(?: |$)/.test(text))
    return false;
  const isLowerCaseSteps = /^(?:given|when)\b/.test(before) && /^(?:when|then|and|but)\b/.test(text);
  return !isLowerCaseSteps && !before.endsWith(':') && (before.length > 55 || before.endsWith('.'));
}

function wrapsOnto(previous: Passage | undefined, line: Passage): previous is Passage {
  if (!previous || line.kind !== 'plain' || line.after !== 'line') return false;
  if (previous.kind !== 'plain' && previous.kind !== 'item') return false;
  if (continuesItem(previous, line)) return true;
  if (/^(?:given|when|then)\b/i.test(line.text) || /[.:!?]$/.test(previous.text)) return false;
  const hangs =
    line.indent > previous.indent && DANGLING.test(previous.text) && !/^(?:and|but)\b|^@|:/i.test(line.text);
  if (!hangs && !/^[\p{Ll}\d"“$€£]/u.test(line.text)) return false;
  if (/^(?:and|but)\b/.test(line.text) && /^(?:given|when|then|and)\b/i.test(previous.text)) return false;
  return previous.end - previous.start > 55 || DANGLING.test(previous.text) || line.indent > previous.indent;
}

function readLine(raw: string, offset: number, after: Passage['after'], counters: Counters): Passage {
  const lead = LEAD.exec(raw)?.[0].length ?? 0;
  const body = withoutEmphasis(raw.slice(lead).trimEnd()).replace(COLOURS, (code) => GAP.repeat(code.length));
  const heading = HEADING.exec(body)?.[0] ?? '';
  const marker = MARKER.exec(body.slice(heading.length))?.[0] ?? '';
  const words = body.slice(heading.length + marker.length);
  const numbering = NUMBERING.exec(words)?.[0] ?? counters.opening(words);
  const skipped = heading.length + marker.length + numbering.length;
  const listed = marker || numbering ? 'item' : 'plain';
  const isBoldTitle =
    numbering.startsWith(GAP) && !marker && body.endsWith(GAP) && body.length < 60 && !body.includes('.');
  const kind = body.startsWith('|') ? 'row' : heading || isBoldTitle ? 'heading' : listed;
  const start = offset + lead + skipped;
  const text = kind === 'row' ? raw.trim().replace(/^[>\s]+/, '') : body.slice(skipped);
  // A title in bold stands below every heading.
  const level =
    kind === 'heading' ? Number(/\d/.exec(heading)?.[0] ?? heading.trim().length) || 7 : undefined;
  const bold = /^\s*(\*\*|__)[^*_]+\1:?$/.test(raw);
  return { text, kind, start, end: offset + lead + body.length, indent: lead, level, bold, after };
}

function linesOf(draft: string, clauseEnd: number): Passage[] {
  const lines: Passage[] = [];
  let blank = true;
  let commentEnd = 0;
  const all = readLines(draft, 'draft');
  const counters = new Counters(all.map(({ text }) => withoutEmphasis(text.trim()).replace(MARKER, '')));
  for (const { text, start, code } of all) {
    const raw = text.trimEnd();
    const line = readLine(raw, start, blank ? 'blank' : 'line', counters);
    const previous = lines.at(-1);
    blank = !/[^\s>]/.test(raw) || /^\s*(?:-{3,}|={3,}|\*{3,})$/.test(raw);
    // Pasted Gherkin is often fenced, and is read like the text around it.
    if (code === 'gherkin-fence') continue;
    // A template's advice to its author is no part of the story.
    if (!code && start >= commentEnd && raw.trimStart().startsWith('<!--')) {
      const closing = draft.indexOf('-->', start);
      commentEnd = closing < 0 ? Infinity : closing + 3;
    }
    const endsClause = previous && previous.start < clauseEnd && clauseEnd <= start;
    if (Number.isFinite(commentEnd) && start + raw.length <= commentEnd) blank = true;
    else if (code) {
      lines.push({ ...line, kind: 'code', text: raw, start });
    } else if (!blank && !endsClause && wrapsOnto(previous, line)) {
      // Spaces stand for the line break, so that places in the text stay places in the draft.
      previous.text = previous.text.padEnd(line.start - previous.start) + line.text;
      previous.end = line.end;
    } else if (!blank) lines.push(line);
  }
  return lines;
}

function sentencesOf(line: Passage): Passage[] {
  if (line.kind === 'code' || line.kind === 'row') return [line];
  const breaks = line.kind === 'heading' ? [] : [...outsideQuotes(line.text).matchAll(BREAK)];
  // “**No refunds.** A ticket is final.” is one criterion with a name.
  const [first] = breaks;
  if (line.kind === 'item' && first?.[0].startsWith(`.${GAP}`) && first.index < 60) breaks.shift();
  const ends = [...breaks.map(({ 0: mark, index = 0 }) => index + mark.length), line.text.length];
  return ends.flatMap((end, at): Passage | [] => {
    const from = ends[at - 1] ?? 0;
    const lead = /^\s*(?:[*•] )?/.exec(line.text.slice(from, end))?.[0] ?? '';
    const text = line.text
      .slice(from + lead.length, end)
      .replaceAll(GAP, '')
      .replace(/\s+/g, ' ')
      .trim();
    const place = { start: line.start + from + lead.length, end: line.start + end };
    const isItem = lead.trim() !== '';
    const after = at === 0 ? line.after : isItem ? 'line' : 'sentence';
    return text ? { ...line, ...place, text, after, kind: isItem ? 'item' : line.kind } : [];
  });
}

/** No passage runs on past the line on which the value clause ends. */
export function passagesOf(draft: string, clauseEnd = 0): Passage[] {
  return linesOf(draft, clauseEnd).flatMap(sentencesOf);
}

export function isRuleRow({ kind, text }: Passage): boolean {
  return kind === 'row' && isDivider(text);
}
