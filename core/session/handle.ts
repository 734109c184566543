import type { z } from 'zod';
import type { Command, OutputOf, ProgressOf } from '../../shared/contract/command';
import type { Session } from './session';

export interface Context<Progress = never> {
  session: Session;
  signal: AbortSignal;
  progress(progress: Progress): void;
}

type Handler<C extends Command> = (
  input: z.output<C['input']>,
  context: Context<ProgressOf<C>>,
) => OutputOf<C> | Promise<OutputOf<C>>;

export type Handlers<Table extends Record<string, Command>> = { [Name in keyof Table]: Handler<Table[Name]> };

export interface Domain {
  commands: Record<string, Command>;
  handlers: Record<string, (input: unknown, context: Context<unknown>) => unknown>;
}

/** Pairs a domain's commands with their handlers; a missing or mistyped one does not compile. */
export function handle<Table extends Record<string, Command>>(
  commands: Table,
  handlers: Handlers<Table>,
): Domain {
  return { commands, handlers: handlers as unknown as Domain['handlers'] };
}
