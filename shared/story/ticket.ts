import { z } from 'zod';
import { stored } from './stored';

/** Work that is not told as somebody's wish, and so needs no value clause. */
export const storyKindSchema = z.enum(['bug', 'task']);
export type StoryKind = z.infer<typeof storyKindSchema>;

/** Where a story is kept in a live tracker. */
export const ticketSchema = stored({
  /** The tracker's address. It is matched and shown; requests go only to addresses in the user's settings. */
  site: z.string(),
  /** Stays the same when the ticket is moved and its key changes. */
  id: z.string(),
  key: z.string(),
  url: z.string(),
});
export type Ticket = z.infer<typeof ticketSchema>;
