import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { proposedClaim } from '../../shared/story/by-claim';
import { listItems } from '../../shared/story/describe-item';
import type { Story } from '../../shared/story/story';
import { editStory } from '../story/story-actions';
import { OriginLabel } from '../ui/badge';
import { Button } from '../ui/button';

export function RejectedItems({ story }: { story: Story }): ReactNode {
  const rejected = listItems(story).filter(({ state }) => state === 'rejected');
  if (rejected.length === 0) return null;
  const bringsClaim = (id: string): boolean =>
    story.scenarios.some((scenario) => scenario.id === id && proposedClaim(story, scenario.claim));
  return (
    <details>
      <summary className="muted">Rejected, removed or withdrawn ({rejected.length})</summary>
      <ul className="plain-list">
        {rejected.map(({ id, noun, text, origin, decided }) => (
          <li key={id} className="map-row" data-item={id} tabIndex={-1}>
            <div className="grow">
              <p className="verbatim">
                <span className="muted">{noun}: </span>
                {text}
              </p>
              {decided?.why ? <p className="muted small">{decided.why}</p> : <OriginLabel origin={origin} />}
            </div>
            <Button
              small
              variant="quiet"
              icon={RotateCcw}
              onClick={() => void editStory(story.id, { type: 'accept', items: [id] })}
            >
              Bring back{bringsClaim(id) && ' with its claim'}
            </Button>
          </li>
        ))}
      </ul>
    </details>
  );
}
