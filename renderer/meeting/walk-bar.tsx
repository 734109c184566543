import { ArrowLeft, ArrowRight, ChevronsRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Step } from '../../shared/meeting/agenda';
import { ahead, previous, progressOf, skip, skipAll, type Walk } from '../../shared/meeting/walk';
import { describeCount } from '../../shared/status/describe-points';
import { REPEATS } from '../ui/act-once';
import { Button, IconButton } from '../ui/button';

interface Props {
  walk: Walk;
  agenda: Step[];
  move: (walk: Walk) => void;
}

/** How far the walk has come, and the ways to move that decide nothing. */
export function WalkBar({ walk, agenda, move }: Props): ReactNode {
  const { passed, total } = progressOf(walk, agenda);
  const blockers = agenda.reduce((sum, step) => sum + step.blockers.length, 0);
  const others = agenda.filter((step) => step.blockers.length === 0).length;
  const before = previous(walk);
  const state = walk.trail.find(({ key }) => key === walk.at)?.state;
  const isAhead = ahead(walk, agenda).some(({ key }) => key === walk.at);
  return (
    <div className="walk-bar row wrap">
      <div className="grow walk-progress">
        <p role="status">
          <strong>{isAhead ? `${passed + 1} of ${total}` : state ? 'Looking back' : 'The approval'}</strong>{' '}
          <span className="muted">
            {blockers > 0 ? describeCount(blockers) : 'Nothing blocks this story'}
            {others > 0 && `, ${others} ${blockers > 0 ? 'more ' : ''}to look at`}
          </span>
        </p>
        <progress aria-label="Progress" max={total || 1} value={total ? passed : 1} />
      </div>
      <div className="row">
        <Button
          icon={ArrowLeft}
          aria-keyshortcuts="K"
          disabled={!before}
          onClick={() => move({ ...walk, at: before?.key })}
          {...REPEATS}
        >
          Back <kbd aria-hidden>K</kbd>
        </Button>
        <Button
          icon={ArrowRight}
          aria-keyshortcuts="J"
          disabled={!state}
          onClick={() => move(skip(walk, agenda))}
          {...REPEATS}
        >
          {state === 'settled' ? 'Next' : 'Skip'} <kbd aria-hidden>J</kbd>
        </Button>
        <IconButton
          icon={ChevronsRight}
          label="Skip to the approval"
          disabled={!state}
          onClick={() => move(skipAll(walk, agenda))}
        />
      </div>
    </div>
  );
}
