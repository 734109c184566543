import type { ReactNode } from 'react';
import type { LockReview } from '../../shared/lock/views';
import type { Caveat } from '../../shared/story/blocker';
import { goToStory } from '../client/navigation';
import { Button } from '../ui/button';
import { firstFew, Sentences } from '../ui/lists';
import { Notice } from '../ui/notice';

const REMEDIES: Record<Caveat['kind'], string> = {
  drafted: 'Go to the map',
  unseen: 'Go to the round table',
  affected: 'Go to the map',
  figures: 'Go to the map',
  otherFigures: 'Go to the map',
  unused: 'Put to use',
  aside: 'Go to the draft',
  waiting: 'Go to the map',
  proposals: 'Go to the map',
  withoutExample: 'Write examples',
  bareClaims: 'Write examples',
};

/** What an approval would leave out. `linked` adds the way to each on the map. */
export function Caveats({ review, linked }: { review: LockReview; linked?: boolean }): ReactNode {
  return review.caveats.map(({ kind, title, lines }) => {
    const focus = kind === 'unused' || kind === 'withoutExample' ? kind : undefined;
    const remedy = (
      <Button small onClick={() => goToStory(review.story, kind === 'aside' ? 'draft' : 'map', focus)}>
        {REMEDIES[kind]}
      </Button>
    );
    return (
      <Notice key={kind} title={title} actions={linked && remedy}>
        <Sentences of={firstFew(lines)} />
      </Notice>
    );
  });
}
