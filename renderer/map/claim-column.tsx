import { CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Question } from '../../shared/story/question';
import { plural } from '../../shared/text/plural';
import { goToStory } from '../client/navigation';
import { useDropMark, useMoving } from './moving';

/** One claim's cards, or those under no claim. A card that is being moved can be put down in it. */
export function ClaimColumn({ claim, children }: { claim: string | null; children: ReactNode }): ReactNode {
  const mark = useDropMark(claim ?? '');
  const isTarget = useMoving(({ move }) => move?.claim === claim);
  return (
    <div className="map-column" data-claim={claim ?? ''} data-drop={isTarget ? 'into' : mark}>
      {children}
    </div>
  );
}

/** Stands in for the column of no claim while there is none, and a card could go there. */
export function UnclaimedTarget(): ReactNode {
  const isWanted = useMoving(({ held }) => Boolean(held?.from.claim));
  return (
    isWanted && (
      <ClaimColumn claim={null}>
        <p className="map-unclaimed muted">Under no claim</p>
      </ClaimColumn>
    )
  );
}

/** Leads from a claim to its open questions, which stand together at the top of the map. */
export function QuestionsLink({ story, questions }: { story: string; questions: Question[] }): ReactNode {
  const [first] = questions;
  if (!first) return null;
  return (
    <button
      type="button"
      className="claim-questions row small tone-red"
      title={questions.map(({ text }) => text).join('\n')}
      onClick={() => goToStory(story, 'map', first.id)}
    >
      <CircleHelp />
      {plural(questions.length, 'question')} to decide
    </button>
  );
}
