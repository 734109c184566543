import { diffWordsWithSpace, structuredPatch } from 'diff';
import { withUnixLineEndings } from '../../shared/text/decode-text';

interface DiffRow {
  /** A `gap` stands for lines that are the same and left out. */
  kind: 'same' | 'added' | 'removed' | 'gap';
  /** `marked` parts are the words that differ from the line's counterpart. */
  parts: { text: string; marked?: boolean }[];
}

const KINDS: Record<string, DiffRow['kind']> = { ' ': 'same', '+': 'added', '-': 'removed' };

const textOf = ({ parts }: DiffRow): string => parts.map(({ text }) => text).join('');

function markWords(removed: DiffRow, added: DiffRow): void {
  const words = diffWordsWithSpace(textOf(removed), textOf(added));
  const kept = words.reduce(
    (sum, word) => sum + (word.added || word.removed ? 0 : word.value.trim().length),
    0,
  );
  // Marks help only where most of the line stays.
  if (kept * 2 < textOf(added).trim().length) return;
  removed.parts = words
    .filter((word) => !word.added)
    .map((word) => ({ text: word.value, marked: word.removed }));
  added.parts = words
    .filter((word) => !word.removed)
    .map((word) => ({ text: word.value, marked: word.added }));
}

function markRewordedLines(rows: DiffRow[]): void {
  for (const { index, 1: removed = '', 2: added = '' } of rows
    .map(({ kind }) => kind[0])
    .join('')
    .matchAll(/(r+)(a*)/g)) {
    if (removed.length !== added.length) continue;
    for (let at = index; at < index + removed.length; at++)
      markWords(rows[at] as DiffRow, rows[at + removed.length] as DiffRow);
  }
}

/** The lines that differ, each with `context` unchanged lines around it. */
export function diffRows(before: string, after: string, context: number): DiffRow[] {
  const whole = (text: string): string => text && withUnixLineEndings(text).replace(/\n?$/, '\n');
  const { hunks } = structuredPatch('', '', whole(before), whole(after), '', '', { context });
  const rows = hunks.flatMap(({ lines }, at): DiffRow[] => [
    ...(at > 0 ? [{ kind: 'gap' as const, parts: [] }] : []),
    ...lines.map((line) => ({ kind: KINDS[line.charAt(0)] ?? 'same', parts: [{ text: line.slice(1) }] })),
  ]);
  markRewordedLines(rows);
  return rows;
}
