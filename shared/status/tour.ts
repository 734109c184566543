import { isDecision } from '../story/decisions';
import { notRejected } from '../story/item';
import type { StoryView } from './view';

/** What the tour visits in `templates/example`. */
export const TOUR = {
  story: 'credit',
  table: 'hpepqx3h',
  contradiction: 'yde64qt7',
  answered: { question: 'q5mnth3c', text: 'An integrator gets at most 3 credits a month.' },
  locked: 'disable',
  approval: 'specs/locks/disable/e0ebf77e1baa.approval.json',
  tampering: {
    file: 'features/disable-an-endpoint-that-keeps-failing.feature',
    before: '| 5        | disabled |',
    after: '| 6        | disabled |',
  },
};

export interface TourStep {
  name: 'gap' | 'contradiction' | 'change' | 'tamper';
  /** `reopened` and `stale` are the middle of a change, and `caught` of the tampering. */
  stage: 'open' | 'reopened' | 'stale' | 'caught' | 'done';
  story: string;
  /** The item to go to. */
  item?: string;
}

export interface Tour {
  hidden: boolean;
  /** Without those whose story or item the user has removed. */
  steps: TourStep[];
}

export function creditSteps({ story, blockers, deferred, stale }: StoryView): TourStep[] {
  const steps: TourStep[] = [];
  const add = (name: TourStep['name'], stage: TourStep['stage'], item?: string): void =>
    void steps.push({ name, stage, story: story.id, item });
  const [contradiction, answered] = [TOUR.contradiction, TOUR.answered.question].map((id) =>
    notRejected(story.questions).find((question) => question.id === id),
  );

  const table = notRejected(story.tables).find(({ id }) => id === TOUR.table);
  // A gap that was put to a developer is still undecided.
  const gap = [...blockers, ...deferred].find(
    (blocker) =>
      (blocker.kind === 'unspecified' && blocker.table === TOUR.table) ||
      (blocker.about !== undefined && !story.questions.some(({ id }) => id === blocker.about)),
  );
  if (table) add('gap', gap ? 'open' : 'done', gap?.about ?? gap?.item ?? table.id);
  if (contradiction) add('contradiction', isDecision(contradiction) ? 'done' : 'open', contradiction.id);
  if (!answered) return steps;
  if (!isDecision(answered)) add('change', 'reopened', answered.id);
  else if (answered.resolution.text === TOUR.answered.text) add('change', 'open', answered.id);
  else add('change', stale[0] ? 'stale' : 'done', stale[0]?.item ?? answered.id);
  return steps;
}

export function tamperStep({ story, status }: StoryView, wasCaught: boolean): TourStep[] {
  if (status === 'retired') return [];
  return [
    { name: 'tamper', stage: status === 'drifted' ? 'caught' : wasCaught ? 'done' : 'open', story: story.id },
  ];
}
