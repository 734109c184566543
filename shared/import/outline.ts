import { sectionNamed } from './sections';
import type { Span } from './story-spans';
import { isLabelled, isTitle, type Line } from './text-lines';

/** A heading with all that stands under it. The root has no heading. */
export interface Chapter extends Span {
  head?: Line;
  /** Its own lines, between its heading and its first child. */
  body: Span;
  children: Chapter[];
}

const DEEPEST = 7;

/** Word documents without styles have bold lines for headings, and show their depth by numbering alone. */
function boldLevel(line: Line): number | undefined {
  const [, number] = /^\*\*((?:\d+\.?)*)[^*]+\*\*$/.exec(line.raw.trim()) ?? [];
  if (number === undefined || line.kind === 'code' || line.opens || !isTitle(line.text)) return undefined;
  if (isLabelled(line)) return DEEPEST - 1;
  if (sectionNamed(line.text)?.section === 'story' && /story/i.test(line.text)) return DEEPEST;
  return number ? Math.min(1 + number.split('.').filter(Boolean).length, DEEPEST - 2) : DEEPEST - 1;
}

export function outlineOf(lines: Line[], from: number): Chapter {
  const to = lines.length;
  const root: Chapter = { from, to, body: { from, to }, children: [] };
  const hasHeadings = lines.filter(({ kind }) => kind === 'heading').length > 1;
  const open = [{ chapter: root, level: 0 }];
  for (const [at, head] of lines.entries()) {
    const level = head.kind === 'heading' ? head.level : hasHeadings ? undefined : boldLevel(head);
    if (level === undefined || at < from) continue;
    for (const { chapter } of open) chapter.body.to = Math.min(chapter.body.to, at);
    while ((open.at(-1)?.level ?? 0) >= level) Object.assign(open.pop()?.chapter ?? {}, { to: at });
    const chapter = { head, from: at, to, body: { from: at + 1, to }, children: [] };
    open.at(-1)?.chapter.children.push(chapter);
    open.push({ chapter, level });
  }
  return root;
}

export function chaptersIn({ children }: Chapter): Chapter[] {
  return children.flatMap((child) => [child, ...chaptersIn(child)]);
}

/** The first line after a block of YAML at the top. */
export function afterFrontMatter(lines: Line[]): number {
  if (lines[0]?.raw.trim() !== '---' || !/^[\w-]+:/.test(lines[1]?.raw ?? '')) return 0;
  const end = lines.findIndex(({ raw }, at) => at > 0 && raw.trim() === '---');
  return lines.slice(0, Math.max(end, 0)).some(({ opens }) => opens) ? 0 : end + 1;
}
