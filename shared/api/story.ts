import { z } from 'zod';
import { command, noInput } from '../contract/command';
import { editSchema } from '../editing/edits';
import type { Placing, StoryList, StoryView } from '../status/view';
import { idSchema } from '../story/item';

/** A story's id, the start of it, its title or one of its tags. */
export const storyRef = z.string().min(1);

const history = command<{ story: string | null }>()(noInput);

export const storyCommands = {
  /** Reports stories as it reads them, so a long backlog shows before the last is read. */
  'story.list': command<StoryList, StoryList>()(z.object({ only: z.array(idSchema).optional() })),
  'story.get': command<StoryView>()(z.object({ story: storyRef })),
  /** The story that holds an item or an unspecified column. */
  'story.holding': command<StoryView>()(z.object({ item: z.string() })),
  /** Whether the repository's gate script is too old to read a story that this version saves. */
  'story.oldScript': command<boolean>()(noInput),
  'story.placing': command<Placing>()(z.object({ story: storyRef })),
  'story.create': command<StoryView>()(
    z.object({ title: z.string().default(''), draft: z.string().default('') }),
  ),
  'story.edit': command<StoryView>()(
    z.object({ story: storyRef, edits: z.array(editSchema), as: z.string().optional() }),
  ),
  'story.undo': history,
  'story.redo': history,
};
