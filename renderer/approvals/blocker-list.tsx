import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Blocker } from '../../shared/story/blocker';
import { goToBlocker } from '../client/navigation';
import { Badge, type Tone } from '../ui/badge';
import { Button } from '../ui/button';
import { Rows } from '../ui/lists';

const LOOKS: Record<Blocker['kind'], { tone: Tone; label: string; action: string }> = {
  clause: { tone: 'yellow', label: 'Story', action: 'Complete' },
  scenario: { tone: 'green', label: 'Scenario', action: 'Go to the map' },
  finding: { tone: 'red', label: 'Error', action: 'Fix' },
  stale: { tone: 'orange', label: 'Stale', action: 'Review' },
  question: { tone: 'red', label: 'Question', action: 'Answer' },
  brief: { tone: 'purple', label: 'Brief', action: 'Open' },
  conflict: { tone: 'orange', label: 'Conflict', action: 'Settle' },
  unspecified: { tone: 'orange', label: 'Not specified', action: 'Decide' },
};

export function BlockerList({ story, blockers }: { story: string; blockers: Blocker[] }): ReactNode {
  return (
    <Rows>
      {blockers.map((blocker, at) => {
        const { tone, label, action } = LOOKS[blocker.kind];
        return (
          <li key={at} className="row wrap">
            <span className="rows-kind">
              <Badge tone={tone}>{label}</Badge>
            </span>
            <span className="grow verbatim">{blocker.message}</span>
            {blocker.waitsFor === 'developer' && <span className="muted small">Waits for a developer</span>}
            <Button
              small
              icon={ArrowRight}
              aria-label={`${action}: ${blocker.message}`}
              onClick={() => goToBlocker(story, blocker)}
            >
              {action}
            </Button>
          </li>
        );
      })}
    </Rows>
  );
}
