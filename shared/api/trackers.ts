import { z } from 'zod';
import { command, noInput, type Upload } from '../contract/command';
import { connectionNameSchema, serviceSchema } from '../trackers/connection';
import type { CommentPreview, Posted, PullProgress, Replies, Tested, Trackers } from '../trackers/views';
import { storyRef } from './story';

const words = z.string().trim().min(1);
const oneTracker = z.object({ tracker: words });

const subjectSchema = z.union([
  z.object({ story: storyRef }),
  z.object({ brief: words, audience: z.string().trim().max(200).optional() }),
]);
export type CommentSubject = z.infer<typeof subjectSchema>;

/** `asNew` leaves the comment that is there alone, where somebody else wrote or edited it. */
const commentSchema = z.object({ about: subjectSchema, asNew: z.boolean().default(false) });
export type CommentRequest = z.output<typeof commentSchema>;

const newTrackerSchema = z.object({
  service: serviceSchema,
  address: words,
  name: connectionNameSchema.optional(),
  email: words.optional(),
  token: words.optional(),
});
export type NewTracker = z.output<typeof newTrackerSchema>;

const pullSchema = z.object({
  tracker: words.optional(),
  /** A query, or tickets' links or keys. Without it, the tickets that the stories came from. */
  from: z.string().trim().max(100_000).default(''),
  sources: z.boolean().default(true),
});
export type PullInput = z.output<typeof pullSchema>;

// Whatever spends a token is a person's to call.
export const trackersCommands = {
  'trackers.list': command<Trackers>('anyone', 'Lists the user’s trackers, without their tokens.')(noInput),
  'trackers.add': command<{ name: string }>(
    'person',
    'Saves a tracker and its token, or changes the one at that address.',
  )(newTrackerSchema),
  'trackers.connect': command<Tested>(
    'person',
    'Tests a tracker and its token, and saves them only if they work.',
  )(newTrackerSchema),
  'trackers.remove': command<null>('person', 'Forgets a tracker and its token.')(oneTracker),
  'trackers.test': command<Tested>(
    'person',
    'Asks a tracker whose the token is, and whether it can read tickets.',
  )(oneTracker),
  'trackers.pull': command<Upload, PullProgress>(
    'person',
    'Reads tickets, and gives them as a file to import. Writes nothing.',
  )(pullSchema),
  'trackers.preview': command<CommentPreview>(
    'person',
    'Shows the comment that a story or a brief would get on its ticket. Posts nothing.',
  )(commentSchema),
  'trackers.post': command<Posted>(
    'person',
    'Adds or updates a comment, exactly as it was previewed.',
  )(commentSchema.extend({ digest: words })),
  'trackers.replies': command<Replies>(
    'person',
    'Reads the comments that followed a brief on its ticket. Records nothing.',
  )(z.object({ brief: words })),
};
