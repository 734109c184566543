import type { SplitMode } from './entry';
import { isLabelled, isTitle, PART_NAME, type Line } from './text-lines';

/** Lines `from` up to, but not including, `to`. */
export interface Span {
  from: number;
  to: number;
}

export const BACKLOG_TITLE = /\b(?:backlog|stories|tickets)\b/i;
const CARRIES_ON =
  /^(?:given|when|then|and|but|if|while|where|so|I|because|in order)\b|^[|>@]|\b(?:shall|must|should)\b|:$/i;

const hasText = ({ kind }: Line): boolean => kind !== 'blank' && kind !== 'rule';

export function indexesIn(
  lines: Line[],
  { from, to }: Span,
  test: (line: Line, at: number) => boolean,
): number[] {
  return lines.slice(from, to).flatMap((line, offset) => (test(line, from + offset) ? from + offset : []));
}

export function cutAt(starts: number[], end: number): Span[] {
  return starts.map((from, at) => ({ from, to: starts[at + 1] ?? end }));
}

/** The lines at which a value clause opens a story. One in a story's own list of criteria does not. */
export function openings(lines: Line[], span: Span): number[] {
  let first: Line | undefined;
  let inPart = false;
  return indexesIn(lines, span, (line) => {
    if (!line.opens) {
      if (PART_NAME.test(line.text)) inPart = !/story|description/i.test(line.text);
      else if (line.kind === 'heading' || line.kind === 'rule') inPart = false;
      return false;
    }
    const nested = first && line.kind === 'item' && line.shape !== first.shape;
    if (nested && (inPart || (first?.kind === 'item' && line.level > first.level))) return false;
    first ??= line;
    inPart = false;
    return true;
  });
}

/** A story with a title of its own starts there, and not at its clause. */
function titleAbove(lines: Line[], at: number): number {
  const above = lines[at - 1]?.kind === 'blank' ? at - 2 : at - 1;
  const [line, clause] = [lines[above], lines[at]];
  if (!line || !clause || line.opens || !hasText(line) || line.kind === 'code' || !isTitle(line.text))
    return at;
  const holdsClause = line.kind === 'item' && line.level < clause.level && clause.kind === 'plain';
  const startsBlock = !hasText(lines[above - 1] ?? { ...line, kind: 'blank' });
  const touches = above === at - 1 && startsBlock && clause.kind === 'plain' && !lines[at + 1]?.opens;
  return (isLabelled(line) && !isLabelled(clause)) || holdsClause || touches ? above : at;
}

/** Splits text without headings at its clauses, and at the lines that stand in one list with them. */
export function splitAtClauses(lines: Line[], span: Span, clauses: number[]): Span[] {
  const starts = new Set(clauses.map((at) => Math.max(span.from, titleAbove(lines, at))));
  const model = lines[clauses[0] ?? 0];
  const untitled = clauses.every((at) => starts.has(at));
  const storyALine = clauses.length >= indexesIn(lines, span, hasText).length * 0.6;
  let inPart = false;
  for (const [offset, line] of lines.slice(span.from, span.to).entries()) {
    const at = span.from + offset;
    inPart = !line.opens && (inPart || PART_NAME.test(line.text));
    const listed = line.kind === 'item' || (line.key !== undefined && model?.key !== undefined);
    if (!untitled || !hasText(line) || line.kind === 'code' || line.shape !== model?.shape || inPart)
      continue;
    const sentence = /^\P{Ll}/u.test(line.text) && !CARRIES_ON.test(line.text);
    if (listed || (storyALine && at > (clauses[0] ?? 0) && (sentence || /^as\b/i.test(line.text))))
      starts.add(at);
  }
  const sorted = [...starts].sort((a, b) => a - b);
  return cutAt(sorted, span.to);
}

/** The sections under the highest headings within `span`. */
function sectionsOf(lines: Line[], span: Span): Span[] {
  let level = Infinity;
  const starts = indexesIn(lines, span, (line) => {
    if (line.kind !== 'heading' || line.level > level) return false;
    level = line.level;
    return true;
  });
  return cutAt(starts, span.to);
}

function splitSection(lines: Line[], span: Span, clauses: number[]): Span[] {
  const head = lines[span.from]?.kind === 'heading' ? lines[span.from] : undefined;
  const body = { from: span.from + (head && !head.opens ? 1 : 0), to: span.to };
  const sections = sectionsOf(lines, { ...span, from: span.from + (head ? 1 : 0) });
  const headings = sections.flatMap(({ from }) => lines[from] ?? []);
  const named = headings.filter(({ text }) => !PART_NAME.test(text));
  const listsStories = head && BACKLOG_TITLE.test(head.text) && !head.opens;
  const several =
    clauses.length > 1 ||
    headings.filter(isLabelled).length > 1 ||
    (named.length > 1 && (listsStories || (!head && named.every(({ level }) => level === 1))));
  if (!several && (head || sections.length !== 1 || clauses.some((at) => at < (sections[0]?.from ?? 0)))) {
    const listed = indexesIn(lines, body, (line) => line.key !== undefined);
    const wholeList = listed.length > 1 && listed.length === indexesIn(lines, body, hasText).length;
    return wholeList && clauses.length === 0 ? cutAt(listed, span.to) : [span];
  }

  const within = ({ from, to }: Span): number[] => clauses.filter((at) => at >= from && at < to);
  const lead = { ...body, to: sections[0]?.from ?? span.to };
  const spans = within(lead).length > 0 ? splitAtClauses(lines, lead, within(lead)) : [];
  if (!several && sections[0]) {
    const inner = splitSection(lines, sections[0], clauses);
    return inner.length > 1 ? inner : [span];
  }
  for (const section of sections) {
    const last = spans.at(-1);
    const isPart = PART_NAME.test(lines[section.from]?.text ?? '') && within(section).length === 0;
    if (!isPart) spans.push(...splitSection(lines, section, within(section)));
    else if (last) last.to = section.to;
  }
  return spans;
}

/** Text that is ruled off into blocks with at most one clause each has a story in each block. */
function splitAtRules(lines: Line[], whole: Span, clauses: number[]): Span[] | undefined {
  const blocks = cutAt([0, ...indexesIn(lines, whole, ({ kind }) => kind === 'rule')], whole.to);
  const opening = new Set(clauses);
  const counts = blocks.map((block) => indexesIn(lines, block, (_line, at) => opening.has(at)).length);
  const plain = lines.every(({ kind }) => kind !== 'heading');
  return plain && clauses.length > 1 && counts.every((count) => count <= 1) ? blocks : undefined;
}

export function storySpans(lines: Line[], mode: SplitMode): Span[] {
  const whole = { from: Math.max(0, lines.findIndex(hasText)), to: lines.length };
  const before = (at: number): Line['kind'] => lines[at - 1]?.kind ?? 'blank';
  switch (mode) {
    case 'none':
      return [whole];
    case 'lines':
      return indexesIn(lines, whole, (line) => hasText(line) && line.kind !== 'heading').map((from) => ({
        from,
        to: from + 1,
      }));
    case 'paragraphs':
      return cutAt(
        indexesIn(lines, whole, (line, at) => hasText(line) && ['blank', 'rule'].includes(before(at))),
        whole.to,
      );
    case 'headings': {
      const [only, ...others] = sectionsOf(lines, whole);
      const below = only && others.length === 0 ? sectionsOf(lines, { ...only, from: only.from + 1 }) : [];
      return below.length > 0 ? below : [only ?? whole, ...others];
    }
    case 'auto': {
      const clauses = openings(lines, whole);
      return splitAtRules(lines, whole, clauses) ?? splitSection(lines, whole, clauses);
    }
  }
}

/** Without the empty lines and rules at either end; undefined if nothing else is left. */
export function trimmed(lines: Line[], span: Span): Span | undefined {
  const filled = indexesIn(lines, span, hasText);
  return filled[0] === undefined ? undefined : { from: filled[0], to: (filled.at(-1) ?? 0) + 1 };
}
