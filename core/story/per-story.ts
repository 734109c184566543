import type { Story } from '../../shared/story/story';

/** Remembers what `derive` gives. The store hands out the same object for as long as a story's file is unchanged. */
export function perStory<T extends object>(derive: (story: Story) => T): (story: Story) => T {
  const known = new WeakMap<Story, T>();
  return (story) => {
    const value = known.get(story) ?? derive(story);
    known.set(story, value);
    return value;
  };
}
