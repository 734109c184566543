import type { Backlog, BacklogEntry, BacklogNote, SplitMode } from './entry';
import { storySpans, trimmed, type Span } from './story-spans';
import { isLabelled, isTitle, PART_NAME, backlogLines, withoutLabel, type Line } from './text-lines';

function titleIn(story: Line[]): string {
  const [first] = story;
  if (!first || first.opens || first.kind === 'code') return '';
  const title = withoutLabel(first.text).replace(/\s#+$/, '');
  if (PART_NAME.test(title)) return '';
  const standsAbove = isLabelled(first) || story.length === 1 || story.slice(1, 3).some(({ opens }) => opens);
  return first.kind === 'heading' || (standsAbove && isTitle(title)) ? title : '';
}

function entryOf(lines: Line[], { from, to }: Span): BacklogEntry {
  const story = lines.slice(from, to);
  const key = story[0]?.key ?? story.find(({ opens }) => opens)?.key;
  const draft = story.map(({ raw }) => raw).join('\n');
  return {
    title: titleIn(story),
    draft: draft.trimEnd(),
    line: from + 1,
    verbatim: true,
    ...(key && { key }),
  };
}

function leftOut(lines: Line[], gap: Span): BacklogNote[] {
  const span = trimmed(lines, gap);
  if (!span) return [];
  const start = lines[span.from]?.raw.trim().slice(0, 60);
  const rest = span.to - span.from > 1 ? ` and what follows, to line ${span.to},` : '';
  return [{ line: span.from + 1, message: `“${start}”${rest} belongs to no story and is left out.` }];
}

/** Reads plain text or Markdown with Unix line endings. Every line ends up in a draft or in a note. */
export function readText(text: string, split: SplitMode = 'auto'): Backlog {
  const lines = backlogLines(text);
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
