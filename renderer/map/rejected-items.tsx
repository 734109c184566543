import type { ReactNode } from 'react';
import { listItems } from '../../shared/story/describe-item';
import type { Story } from '../../shared/story/story';
import { OriginLabel } from '../ui/badge';
import { BringBack } from './bring-back';

export function RejectedItems({ story }: { story: Story }): ReactNode {
  const rejected = listItems(story).filter(({ state }) => state === 'rejected');
  if (rejected.length === 0) return null;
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
            <BringBack quiet story={story} item={id} />
          </li>
        ))}
      </ul>
    </details>
  );
}
