import { z } from 'zod';

/** `person`: it decides, signs, shares or changes a setting, so no agent may call it. */
export type Caller = 'person' | 'anyone';

export interface Command<Input extends z.ZodType = z.ZodType, Output = unknown, Progress = unknown> {
  caller: Caller;
  description: string;
  input: Input;
  /** Never set: it carries the types of what comes back. */
  returns?: { output: Output; progress: Progress };
}

/** Declares a command as `command<Output, Progress>(caller, description)(inputSchema)`. */
export function command<Output, Progress = never>(caller: Caller, description: string) {
  return <Input extends z.ZodType>(input: Input): Command<Input, Output, Progress> => ({
    caller,
    description,
    input,
  });
}

export type OutputOf<C extends Command> = NonNullable<C['returns']>['output'];
export type ProgressOf<C extends Command> = NonNullable<C['returns']>['progress'];

export const noInput = z.object({});

/** A file that the user chose. It travels as content, so no page can make core read a path. */
export const uploadSchema = z.object({ name: z.string(), base64: z.string() });
export type Upload = z.infer<typeof uploadSchema>;
