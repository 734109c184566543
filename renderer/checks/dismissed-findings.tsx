import type { ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { capitalised } from '../../shared/text/plain-text';
import { editStory } from '../story/story-actions';
import { Button } from '../ui/button';
import './checks.css';

/** Who dismissed which check and why, with a way back. Shows nothing when nothing is dismissed. */
export function DismissedFindings({ view: { story } }: { view: StoryView }): ReactNode {
  if (story.dismissed.length === 0) return null;
  return (
    <details className="dismissed-findings">
      <summary className="muted small">Dismissed findings ({story.dismissed.length})</summary>
      <ul className="findings plain-list">
        {story.dismissed.map(({ finding, reason, by }) => {
          const [check = ''] = finding.split(':');
          return (
            <li key={finding} className="finding">
              <p className="grow">
                {capitalised(check.replaceAll('-', ' '))} <span className="muted">by {by}</span>
                {reason && `: ${reason}`}
              </p>
              <Button
                small
                variant="quiet"
                aria-label={`Bring back ${check}`}
                onClick={() => void editStory(story.id, { type: 'undismiss', finding })}
              >
                Bring back
              </Button>
            </li>
          );
        })}
      </ul>
    </details>
  );
}
