import { passageUses, type PassageUse } from '../basis/passage-uses';
import { unescaped } from '../markdown/parse';
import { cellsOf, isDivider } from '../markdown/table-row';
import type { Story } from '../story/story';
import { itemOf, type Step } from './agenda';

/** A line or more of the draft, cut into runs of which the marked ones are in question. */
export type Excerpt = { text: string; marked: boolean }[];

/** The passages that a step goes back to. Failing any, those of what it is about. */
export function passagesUnder(story: Story, { kind, title, item, proposals, blockers }: Step): PassageUse[] {
  const passages = passageUses(story);
  if (kind === 'unused') return passages.filter(({ quote }) => quote === title);
  const under = (...ids: (string | undefined)[]): PassageUse[] =>
    passages.filter(({ items }) => items.some((id) => ids.includes(id)));
  const own = under(item, ...proposals, blockers[0]?.table);
  const found = itemOf(story, item);
  return own.length > 0 ? own : under(found && 'options' in found ? found.about : found?.revises);
}

/** The lines of the draft that hold these passages, which are in order. */
export function excerptsOf(draft: string, passages: Pick<PassageUse, 'start' | 'end'>[]): Excerpt[] {
  const excerpts: Excerpt[] = [];
  let done = 0;
  const add = (end: number, marked: boolean): void => {
    if (end > done) excerpts.at(-1)?.push({ text: draft.slice(done, end), marked });
    done = end;
  };
  const endOfLine = (): number => done + draft.slice(done).search(/\r?\n|$/);
  for (const { start, end } of passages) {
    if (excerpts.length === 0 || start > endOfLine()) {
      add(endOfLine(), false);
      done = draft.slice(0, start).lastIndexOf('\n') + 1;
      excerpts.push([]);
    }
    add(start, false);
    add(end, true);
  }
  add(endOfLine(), false);
  return excerpts;
}

/** Its cells, if it is a table or some rows of one. */
export function tableIn(excerpt: Excerpt): { headings?: string[]; rows: string[][] } | undefined {
  const lines = excerpt
    .map(({ text }) => text)
    .join('')
    .trim()
    .split(/\r?\n/);
  const hasHeadings = isDivider(lines[1] ?? '');
  if (!lines.every((line) => (hasHeadings ? line.includes('|') : line.trim().startsWith('|'))))
    return undefined;
  const rows = lines.flatMap((line, at) => (hasHeadings && at === 1 ? [] : [cellsOf(line).map(unescaped)]));
  return hasHeadings ? { headings: rows[0], rows: rows.slice(1) } : { rows };
}
