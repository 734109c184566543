import type { z } from 'zod';
import type { workspaceCommands } from '../workspace/commands';
import type { storyCommands } from '../story/commands';
import type { tablesCommands } from '../tables/commands';
import type { lockCommands } from '../lock/commands';
import type { guardCommands } from '../guard/commands';
import type { personasCommands } from '../personas/commands';
import type { checksCommands } from '../checks/commands';
import type { backlogCommands } from '../backlog/commands';
import type { briefsCommands } from '../briefs/commands';
import type { gitCommands } from '../git/commands';
import type { evidenceCommands } from '../evidence/commands';
import type { reportCommands } from '../report/commands';
import type { OutputOf, ProgressOf } from './command';

/** Every command of every host. A name starts with its domain, such as `story.edit`. */
type Commands = typeof workspaceCommands &
  typeof storyCommands &
  typeof tablesCommands &
  typeof lockCommands &
  typeof guardCommands &
  typeof personasCommands &
  typeof checksCommands &
  typeof backlogCommands &
  typeof briefsCommands &
  typeof gitCommands &
  typeof evidenceCommands &
  typeof reportCommands;

export type CommandName = keyof Commands;
export type Input<N extends CommandName> = z.input<Commands[N]['input']>;
export type Output<N extends CommandName> = OutputOf<Commands[N]>;
export type Progress<N extends CommandName> = ProgressOf<Commands[N]>;

export interface CallOptions<P = unknown> {
  signal?: AbortSignal;
  onProgress?: (progress: P) => void;
}

/** Runs a command, and throws a `Failure` when it fails. */
export type Call = <N extends CommandName>(
  name: N,
  input: Input<N>,
  options?: CallOptions<Progress<N>>,
) => Promise<Output<N>>;
