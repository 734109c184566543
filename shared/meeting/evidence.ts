import { keyOf, partsOf } from '../draft/draft-parts';
import type { Ground } from '../story/item';
import type { Story, StoryItem } from '../story/story';
import { itemOf } from './agenda';

/** A line or more of the draft, cut into runs of which the marked ones are in question. */
export interface Excerpt {
  line: number;
  runs: { text: string; marked: boolean }[];
}

function quotesOf(item: StoryItem): Pick<Ground, 'text' | 'under'>[] {
  const { basis = [], origin } = item;
  const grounds = basis.filter(({ on }) => on === 'draft');
  if (grounds.length > 0) return grounds;
  const words = origin.kind === 'stated' ? origin.quote : 'says' in item ? item.says : undefined;
  return words ? [{ text: words }] : [];
}

/** The draft's words under these items. One that quotes none has those of what it is about. */
export function quotesUnder(story: Story, items: StoryItem[]): Pick<Ground, 'text' | 'under'>[] {
  return items.flatMap((item) => {
    const own = quotesOf(item);
    const claims = (item.basis ?? []).flatMap(({ on, id }) => (on === 'claim' ? id : []));
    const further = ['about' in item ? item.about : undefined, ...claims];
    return own.length > 0 ? own : further.flatMap((id) => itemOf(story, id) ?? []).flatMap(quotesOf);
  });
}

/** The lines of the draft that hold these words. Words that it no longer has are left out. */
export function excerptsOf(story: Story, quotes: Pick<Ground, 'text' | 'under'>[]): Excerpt[] {
  const { draft } = story;
  const parts = partsOf(story);
  const ranges = quotes
    .flatMap((quote) => {
      const part = parts.find(({ key }) => key === keyOf(quote));
      const start = quote.text ? draft.indexOf(quote.text) : -1;
      return part ?? (start < 0 ? [] : { start, end: start + quote.text.length });
    })
    .sort((one, other) => one.start - other.start);

  const excerpts: Excerpt[] = [];
  let done = 0;
  const add = (end: number, marked: boolean): void => {
    if (end > done) excerpts.at(-1)?.runs.push({ text: draft.slice(done, end), marked });
    done = Math.max(done, end);
  };
  const endOfLine = (): number => done + draft.slice(done).search(/\r?\n|$/);
  for (const { start, end } of ranges) {
    if (excerpts.length === 0 || start > endOfLine()) {
      add(endOfLine(), false);
      done = draft.slice(0, start).lastIndexOf('\n') + 1;
      excerpts.push({ line: draft.slice(0, done).split('\n').length, runs: [] });
    }
    add(start, false);
    add(end, true);
  }
  add(endOfLine(), false);
  return excerpts;
}
