import type { CommandName } from '../../shared/api/commands';

/** An approval is not among them: it is always signed by whoever is at the keyboard. */
const DECIDING: CommandName[] = [
  'story.edit',
  'tables.edit',
  'tables.import',
  'tables.settle',
  'tables.ofClaims',
  'tables.scenarios',
  'across.name',
  'across.settle',
  'across.addValues',
  'briefs.raise',
  'briefs.answer',
];

let decider: string | undefined;

/** Records decisions under this name, as in a meeting. Without one, they are the user's again. */
export function decideAs(name?: string): void {
  decider = name;
}

export function withDecider<Input>(command: CommandName, input: Input): Input {
  return decider && DECIDING.includes(command) ? { as: decider, ...input } : input;
}
