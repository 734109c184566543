import { Failure } from '../../shared/contract/failure';
import { listItems, proposalsOf } from '../../shared/story/describe-item';
import type { StoryView } from '../../shared/story/view';
import { call, type Report } from '../action';
import { holds, locate } from './locate';
import { standingOf } from './status';

async function itemsByStory(words: string[], all?: boolean): Promise<Map<string, string[]>> {
  const chosen = new Map<string, string[]>();
  if (all) {
    for (const reference of words) {
      const { story } = await call('story.get', { story: reference });
      chosen.set(
        story.id,
        proposalsOf(story).flatMap(({ id, alone }) => (alone ? [] : id)),
      );
    }
    return chosen;
  }
  const { view: first, rest } = await locate(words);
  for (const item of rest) {
    const { story }: StoryView = holds(first, item) ? first : await call('story.holding', { item });
    if (!listItems(story).some(({ id }) => id === item))
      throw new Failure('usage', `${item} is no proposal. Settle it with “amigos answer ${item}”.`);
    chosen.set(story.id, [...(chosen.get(story.id) ?? []), item]);
  }
  return chosen;
}

/** Finds every id before it changes anything. */
export async function decide(
  type: 'accept' | 'reject',
  words: string[],
  { all, as, reason }: { all?: boolean; as?: string; reason?: string },
): Promise<Report> {
  const decided: { id: string; story: string; state: string }[] = [];
  const lines: string[] = [];
  for (const [story, items] of await itemsByStory(words, all)) {
    const edit = type === 'accept' ? { type, items } : { type, items, why: reason };
    const view = await call('story.edit', { story, as, edits: [edit] });
    for (const { id, noun, text } of listItems(view.story).filter((item) => items.includes(item.id))) {
      decided.push({ id, story, state: `${type}ed` });
      lines.push(`${type === 'accept' ? 'Accepted' : 'Rejected'} ${id}  ${noun}: ${text}`);
    }
    lines.push(`${items.length === 0 ? `No proposal to ${type}. ` : ''}${standingOf(view)}`);
  }
  return { json: { items: decided }, text: lines.join('\n') };
}
