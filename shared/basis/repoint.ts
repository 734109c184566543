import { notRejected } from '../story/item';
import { itemsOf, type Statement, type Story, type StoryItem } from '../story/story';
import { claimGround } from './grounds';

/** What is about the claim `from` now rests on `to` as it reads, and with `examples` so does all that hangs under it. */
export function repoint(story: Story, from: string, to: Statement, examples: boolean): void {
  const items: StoryItem[] = examples ? itemsOf(story) : story.questions;
  for (const item of notRejected(items).filter((one) => one !== to)) {
    // Same figures prove too little for an accepted column: "over" may have become "at least".
    if ('rules' in item && item.state === 'accepted' && from === to.id) continue;
    if ('claim' in item && item.claim === from) item.claim = to.id;
    if ('about' in item && item.about === from) item.about = to.id;
    for (const rule of 'rules' in item ? item.rules : []) if (rule.claim === from) rule.claim = to.id;
    item.basis &&= item.basis.map((ground) =>
      ground.on === 'claim' && ground.id === from ? claimGround(to) : ground,
    );
  }
}

/** New words for a claim leave its examples standing, unless they come from a decision or a source, or have other figures. */
export function isSameRule(earlier: Statement, { text, basis = [] }: Statement): boolean {
  const figures = (words: string): string => [...new Set(words.match(/\d+/g))].sort().join(' ');
  return (
    figures(text) === figures(earlier.text) && !basis.some(({ on }) => on === 'decision' || on === 'source')
  );
}
