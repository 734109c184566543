import { z } from 'zod';
import type { MarkedDraft } from '../basis/passage-uses';
import { command, noInput } from '../contract/command';
import { editSchema } from '../editing/edits';
import type { Placing, StoryList, StoryView } from '../status/view';
import { idSchema } from '../story/item';

/** A story's id, the start of it, its title or one of its tags. */
export const storyRef = z.string().min(1);

export interface TakenBack {
  /** The story that changed, or null when there was nothing to take back. */
  story: string | null;
  /** What was taken back, in words that follow “the”. */
  step?: string;
  /** Of the story, if the step was about that one alone. */
  title?: string;
}

/** By default the latest step of all. */
const stepChoice = z.object({
  /** That very step, whatever has been done since. */
  step: z.number().optional(),
  /** The latest step of this story, or among `orSteps`. */
  story: idSchema.optional(),
  orSteps: z.array(z.number()).optional(),
});
export type StepChoice = z.infer<typeof stepChoice>;

export const storyCommands = {
  /** Reports stories as it reads them, so a long backlog shows before the last is read. */
  'story.list': command<StoryList, StoryList>(
    'anyone',
    'Lists the stories.',
  )(z.object({ only: z.array(idSchema).optional() })),
  'story.get': command<StoryView>(
    'anyone',
    'Reads a story, with what blocks it.',
  )(z.object({ story: storyRef })),
  'story.passages': command<MarkedDraft>(
    'anyone',
    'Says what came of each passage of a story’s draft.',
  )(z.object({ story: storyRef })),
  'story.holding': command<StoryView>(
    'anyone',
    'Finds the story that holds an item or an unspecified column.',
  )(z.object({ item: z.string() })),
  'story.oldScript': command<boolean>(
    'anyone',
    'Says whether the gate script is too old to read what this version saves.',
  )(noInput),
  'story.placing': command<Placing>(
    'anyone',
    'Suggests a folder and tags for a story.',
  )(z.object({ story: storyRef })),
  'story.create': command<StoryView>(
    'anyone',
    'Adds a story with this draft.',
  )(z.object({ title: z.string().default(''), draft: z.string().default('') })),
  'story.edit': command<StoryView>(
    'person',
    'Edits a story: its draft, its items and the answers to its questions.',
  )(z.object({ story: storyRef, edits: z.array(editSchema), as: z.string().optional() })),
  'story.archive': command<{ changed: number }>(
    'person',
    'Archives or restores stories, all of them or none.',
  )(z.object({ stories: z.array(storyRef), archived: z.boolean() })),
  'story.undo': command<TakenBack>('person', 'Takes back the last edit.')(stepChoice),
  'story.redo': command<TakenBack>('person', 'Makes the last undone edit again.')(stepChoice),
};
