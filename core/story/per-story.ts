import type { Story } from '../../shared/story/story';
import { oncePer } from '../workspace/cache';

/** Remembers what `derive` gives. The store hands out the same object for as long as a story's file is unchanged. */
export const perStory: <T>(derive: (story: Story) => T) => (story: Story) => T = oncePer;
