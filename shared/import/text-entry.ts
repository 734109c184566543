import type { BacklogEntry } from './entry';
import type { Span } from './story-spans';
import { isLabelled, isTitle, kindOf, PART_NAME, withoutLabel, type Line } from './text-lines';

const TITLE_FIELD = /^(?:title|titel|titre|t[ií]tulo|tytuł|标题|標題|タイトル) ?[:：]\s*(\S.*)/i;

function titleIn(story: Line[]): string {
  const [first] = story;
  if (!first || first.opens || first.kind === 'code') return '';
  const title = withoutLabel(first.text.replace(/\s#+$/, ''));
  if (!title) return story.slice(1, 5).flatMap(({ text }) => TITLE_FIELD.exec(text)?.[1] ?? [])[0] ?? '';
  if (PART_NAME.test(title)) return '';
  const standsAbove = isLabelled(first) || story.length === 1 || story.slice(1, 3).some(({ opens }) => opens);
  return first.kind === 'heading' || (standsAbove && isTitle(title)) ? title : '';
}

/** The story that these lines of a text file tell, word for word. */
export function entryOf(lines: Line[], { from, to }: Span): BacklogEntry {
  const story = lines.slice(from, to);
  const key = story[0]?.key ?? story.find(({ opens }) => opens)?.key;
  const kind = kindOf(story);
  const draft = story.map(({ raw }) => raw).join('\n');
  return {
    title: titleIn(story),
    draft: draft.trimEnd(),
    line: from + 1,
    verbatim: true,
    ...(key && { key }),
    ...(kind && { kind }),
  };
}
