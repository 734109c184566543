import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Conflict } from '../../shared/api/import';
import { draftFrom, sideSchema, type Side } from '../../shared/import/take-side';
import { Button } from '../ui/button';
import { DiffView } from '../ui/diff-view';

export const SIDE_NAMES: Record<Side, string> = {
  mine: 'Keep mine',
  theirs: 'Take theirs',
  both: 'Keep both',
};

interface SideChoiceProps {
  conflict: Conflict;
  side?: Side;
  onChoose: (side: Side | undefined) => void;
}

/** The difference between two drafts, and what the chosen side would make of them. */
export function SideChoice({ conflict: { mine, theirs }, side, onChoose }: SideChoiceProps): ReactNode {
  return (
    <>
      <div className="row wrap" role="group" aria-label="Which draft to keep">
        {sideSchema.options.map((each) => (
          <Button
            key={each}
            small
            icon={each === side ? Check : undefined}
            aria-pressed={each === side}
            onClick={() => onChoose(each === side ? undefined : each)}
          >
            {SIDE_NAMES[each]}
          </Button>
        ))}
      </div>
      <p className="muted small">Mine is marked −, and theirs +.</p>
      <DiffView label="Mine and theirs" before={mine.trimEnd()} after={theirs} />
      {side && (
        <>
          <p className="muted small">The draft will read:</p>
          <p className="verbatim">{draftFrom(side, mine, theirs)}</p>
        </>
      )}
    </>
  );
}
