import { Failure } from '../../shared/contract/failure';
import type { StoryView } from '../../shared/status/view';
import { proposedClaim } from '../../shared/story/by-claim';
import { listItems, proposalsOf } from '../../shared/story/describe-item';
import { changeLines } from '../../shared/tables/table-changes';
import { call, type Report } from '../host/action';
import { holds, locate } from './locate';
import { statusLine } from './status';

async function itemsByStory(words: string[], { all, update }: DecideOptions): Promise<Map<string, string[]>> {
  const chosen = new Map<string, string[]>();
  if (all) {
    for (const reference of words) {
      const { story, stale } = await call('story.get', { story: reference });
      chosen.set(
        story.id,
        update
          ? stale.flatMap((one) => (one.update === null ? [] : one.item))
          : proposalsOf(story).flatMap(({ id, alone }) => (alone ? [] : id)),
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

export interface DecideOptions {
  all?: boolean;
  update?: boolean;
  as?: string;
  reason?: string;
}

/** Finds every id before it changes anything. */
export async function decide(
  type: 'accept' | 'reject',
  words: string[],
  options: DecideOptions,
): Promise<Report> {
  const { update, as, reason } = options;
  const decided: { id: string; story: string; state: string }[] = [];
  const lines: string[] = [];
  for (const [story, items] of await itemsByStory(words, options)) {
    const before = await call('story.get', { story });
    const stale = new Map(before.stale.map((one) => [one.item, one]));
    const fresh = update && items.find((item) => !stale.has(item));
    if (fresh) throw new Failure('usage', `${fresh} is not stale, so there is nothing to update.`);
    const edit =
      type === 'reject' ? { type, items, why: reason } : { type: update ? ('update' as const) : type, items };
    const view = await call('story.edit', { story, as, edits: [edit] });
    const claims = before.story.scenarios.flatMap(({ id, claim }) =>
      edit.type === 'accept' && items.includes(id) ? (proposedClaim(before.story, claim)?.id ?? []) : [],
    );
    // A rewording that is accepted swaps words with its claim, so those are read from before.
    const along = listItems(before.story).filter(({ id }) => claims.includes(id) && !items.includes(id));
    const named = listItems(view.story).filter(({ id }) => items.includes(id));
    for (const { id, noun, text } of [...named, ...along]) {
      const [ofProposal, ofStale] =
        type === 'reject' ? ['Rejected', 'Withdrew'] : ['Accepted', update ? 'Updated' : 'Kept'];
      decided.push({ id, story, state: `${type}ed` });
      lines.push(`${stale.has(id) ? ofStale : ofProposal} ${id}  ${noun}: ${text}`);
      if (update) lines.push(...changeLines(stale.get(id)?.columns).map((line) => `  ${line}`));
    }
    const none = update ? 'Nothing can be updated. ' : `No proposal to ${type}. `;
    lines.push(`${items.length === 0 ? none : ''}${statusLine(view)}`);
  }
  return { json: { items: decided }, text: lines.join('\n') };
}
