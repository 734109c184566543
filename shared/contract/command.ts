import { z } from 'zod';

export interface Command<Input extends z.ZodType = z.ZodType, Output = unknown, Progress = unknown> {
  input: Input;
  /** Never set: it carries the types of what comes back. */
  returns?: { output: Output; progress: Progress };
}

/** Declares a command as `command<Output, Progress>()(inputSchema)`. */
export function command<Output, Progress = never>() {
  return <Input extends z.ZodType>(input: Input): Command<Input, Output, Progress> => ({ input });
}

export type OutputOf<C extends Command> = NonNullable<C['returns']>['output'];
export type ProgressOf<C extends Command> = NonNullable<C['returns']>['progress'];

export const noInput = z.object({});

/** A file that the user chose. It travels as content, so no page can make core read a path. */
export const uploadSchema = z.object({ name: z.string(), base64: z.string() });
export type Upload = z.infer<typeof uploadSchema>;
