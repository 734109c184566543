import type { Comment } from '../story/comments';
import { newId } from '../story/ids';
import { findItem, REPLACED, type Stamp } from '../story/item';
import { itemsOf, type Story } from '../story/story';

export function addComment(story: Story, item: string, text: string, stamp: Stamp): void {
  findItem(itemsOf(story), item);
  story.comments = [...(story.comments ?? []), { id: newId(), item, text, ...stamp }];
}

export function removeComment(story: Story, id: string): void {
  const others = story.comments?.filter((comment) => comment.id !== id);
  story.comments = others?.length ? others : undefined;
}

/** What was said on a card, oldest first, and on the rewordings that went into it. */
export function commentsOn(story: Story, id: string): Comment[] {
  if (!story.comments) return [];
  const merged = itemsOf(story).filter(({ revises, decided }) => revises === id && decided?.why === REPLACED);
  return story.comments
    .filter(({ item }) => item === id || merged.some((one) => one.id === item))
    .sort((one, other) => one.at.localeCompare(other.at));
}
