import { CircleOff, Lock, Stamp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LockReview } from '../../shared/lock/views';
import { goToStory } from '../client/navigation';
import { Badge } from '../ui/badge';
import { Button, IconButton } from '../ui/button';
import { Section } from '../ui/layout';
import { Rows } from '../ui/lists';

interface Props {
  review: LockReview;
  /** With no scenario, the whole story. */
  onRetire: (scenario?: LockReview['scenarios'][number]) => void;
}

export function ApprovedScenarios({
  review: { story, scenarios, deferred, approval },
  onRetire,
}: Props): ReactNode {
  if (scenarios.length === 0) return null;
  const Icon = approval?.exported ? Lock : Stamp;
  return (
    <>
      <Section
        title="Approved scenarios"
        actions={
          <Button small variant="quiet" onClick={() => onRetire()}>
            Retire the story…
          </Button>
        }
      >
        <Rows>
          {scenarios.map((scenario) => (
            <li key={scenario.id} className="row wrap">
              <Icon />
              <span className="grow">
                <button
                  type="button"
                  className="link rows-name"
                  onClick={() => goToStory(story, 'map', scenario.id)}
                >
                  {scenario.name || 'Unnamed scenario'}
                </button>
              </span>
              {scenario.pending && <Badge tone="yellow">No code yet</Badge>}
              <code className="muted" title={`SHA-256 of its meaning: ${scenario.hash}`}>
                {scenario.hash.replace(/^.*:/, '').slice(0, 8)}
              </code>
              <IconButton
                small
                icon={CircleOff}
                label={`Retire “${scenario.name}”`}
                onClick={() => onRetire(scenario)}
              />
            </li>
          ))}
        </Rows>
      </Section>
      {deferred.length > 0 && (
        <Section title="Deferred">
          <Rows>
            {deferred.map(({ text, reason }, at) => (
              <li key={at}>
                <p className="verbatim">{text}</p>
                <p className="muted small verbatim">{reason}</p>
              </li>
            ))}
          </Rows>
        </Section>
      )}
    </>
  );
}
