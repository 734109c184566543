import { failureOf, type FailureData } from '../contract/failure';
import type { StorySummary } from '../status/view';
import type { Call, Input } from './commands';
import type { Round, RoundProgress } from './personas';

export type RoundResult = { story: string } & ({ round: Round } | { failure: FailureData });

export interface BatchListener {
  signal: AbortSignal;
  onProgress(story: string, progress: RoundProgress): void;
  onOutcome(outcome: RoundResult): void;
}

// Any other failure, such as a bad key, would meet every story that follows.
const ONE_STORY_ONLY = new Set([
  ...['model-refused', 'model-too-long', 'model-truncated', 'model-invalid-answer'],
  ...['empty-story', 'not-found', 'ambiguous', 'invalid-file'],
]);

/**
 * Refines the stories in turn, and returns the failure that stopped it, if one did.
 * Running it again resumes, since a seat that is up to date is not asked.
 */
export async function refineMany(
  call: Call,
  stories: string[],
  options: Omit<Input<'personas.refine'>, 'story'>,
  { signal, onProgress, onOutcome }: BatchListener,
): Promise<FailureData | undefined> {
  for (const story of stories) {
    try {
      const listening = { signal, onProgress: (progress: RoundProgress) => onProgress(story, progress) };
      onOutcome({ story, round: await call('personas.refine', { ...options, story }, listening) });
    } catch (error) {
      const failure = failureOf(error);
      if (!ONE_STORY_ONLY.has(failure.code)) return failure;
      onOutcome({ story, failure });
    }
  }
  return undefined;
}

/** What "all stories" means: those that are still being worked on. */
export function canRefineInBulk({ archived, status }: StorySummary): boolean {
  return !archived && ['draft', 'refining', 'ready'].includes(status);
}
