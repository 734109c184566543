import type { Backlog, BacklogNote, SplitMode } from './entry';
import { readDocument } from './read-document';
import { storySpans, trimmed, type Span } from './story-spans';
import { entryOf } from './text-entry';
import { backlogLines, type Line } from './text-lines';

function leftOut(lines: Line[], gap: Span): BacklogNote[] {
  const span = trimmed(lines, gap);
  if (!span) return [];
  const start = lines[span.from]?.raw.trim().slice(0, 60);
  const rest = span.to - span.from > 1 ? ` and what follows, to line ${span.to},` : '';
  return [{ line: span.from + 1, message: `“${start}”${rest} belongs to no story and is left out.` }];
}

/** Reads plain text or Markdown with Unix line endings. Every line ends up in a draft, a source or a note. */
export function readText(text: string, file: string, split: SplitMode = 'auto'): Backlog {
  const lines = backlogLines(text);
  const document = split === 'auto' ? readDocument(lines, file) : undefined;
  if (document) return document;
  const spans = storySpans(lines, split).flatMap((span) => trimmed(lines, span) ?? []);
  const gaps = [...spans, { from: lines.length }].map(({ from }, at) => ({
    from: spans[at - 1]?.to ?? 0,
    to: from,
  }));
  return {
    format: 'text',
    entries: spans.map((span) => entryOf(lines, span)),
    notes: gaps.flatMap((gap) => leftOut(lines, gap)),
  };
}
