import { itemsOf, type Statement, type Story, type StoryItem } from '../story/story';
import { claimGround } from './grounds';

/** What hangs under the claim `from`, or is about it, now rests on `to` as it reads. */
export function repoint(
  story: Story,
  from: string,
  to: Statement,
  only: (item: StoryItem) => boolean = () => true,
): void {
  for (const item of itemsOf(story).filter((one) => one !== to && one.state !== 'rejected' && only(one))) {
    if ('claim' in item && item.claim === from) item.claim = to.id;
    if ('about' in item && item.about === from) item.about = to.id;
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
