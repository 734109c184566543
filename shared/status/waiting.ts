import type { BriefView } from '../briefs/view';
import type { Blocker } from '../story/blocker';
import type { StorySummary } from './view';

export interface Waiting {
  /** One for each story, though a story may ask several. */
  questions: StorySummary[];
  questionCount: number;
  briefs: BriefView[];
  stale: StorySummary[];
  amendments: StorySummary[];
}

/** An archived or retired story asks nothing of anybody. */
export const hasQuestions = ({ archived, status, questions }: StorySummary): boolean =>
  !archived && status !== 'retired' && questions !== undefined;
export const isStale = ({ archived, stale }: StorySummary): boolean => !archived && stale > 0;
export const isAmending = ({ archived, status }: StorySummary): boolean => !archived && status === 'amending';

/** Whom a story waits for. An amendment waits for the owner's approval, even when nothing blocks it. */
export function awaited(story: StorySummary): Blocker['waitsFor'][] {
  return isAmending(story) ? [...new Set(['owner' as const, ...story.waitsFor])] : story.waitsFor;
}

/** What waits for somebody in this role, across the backlog. Only a brief can wait for a developer. */
export function waitingFor(role: Blocker['waitsFor'], stories: StorySummary[], briefs: BriefView[]): Waiting {
  const own = role === 'owner' ? stories : [];
  const questions = own.filter(hasQuestions);
  return {
    questions,
    questionCount: questions.reduce((sum, story) => sum + (story.questions?.count ?? 0), 0),
    briefs: briefs.filter(({ waitsFor }) => waitsFor === role),
    stale: own.filter(isStale),
    amendments: own.filter(isAmending),
  };
}
