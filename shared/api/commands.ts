import type { z } from 'zod';
import type { OutputOf, ProgressOf } from '../contract/command';
import type { acrossCommands } from './across';
import type { briefsCommands } from './briefs';
import type { checksCommands } from './checks';
import type { evidenceCommands } from './evidence';
import type { hooksCommands } from './hooks';
import type { importCommands } from './import';
import type { lockCommands } from './lock';
import type { personasCommands } from './personas';
import type { reportCommands } from './report';
import type { sharingCommands } from './sharing';
import type { sourcesCommands } from './sources';
import type { storyCommands } from './story';
import type { tablesCommands } from './tables';
import type { trackersCommands } from './trackers';
import type { workspaceCommands } from './workspace';

/** Every command of every host. A name starts with its domain, such as `story.edit`. */
type Commands = typeof workspaceCommands &
  typeof storyCommands &
  typeof tablesCommands &
  typeof lockCommands &
  typeof hooksCommands &
  typeof personasCommands &
  typeof sourcesCommands &
  typeof acrossCommands &
  typeof checksCommands &
  typeof importCommands &
  typeof trackersCommands &
  typeof briefsCommands &
  typeof sharingCommands &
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
