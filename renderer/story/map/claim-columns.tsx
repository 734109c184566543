import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { scenariosByClaim } from '../../../shared/story/by-claim';
import { standing } from '../../../shared/story/item';
import type { StoryView } from '../../../shared/story/view';
import { Button } from '../../ui/button';
import { ScenarioCard } from './scenario-card';
import { StatementCard } from './statement-card';

interface ClaimColumnsProps {
  view: StoryView;
  onAddScenario: (claim?: string) => void;
}

/** Each claim with its scenarios beneath it. */
export function ClaimColumns({ view, onAddScenario }: ClaimColumnsProps): ReactNode {
  const columns = scenariosByClaim(standing(view.story.claims), standing(view.story.scenarios));
  return (
    <div className="map-grid">
      {columns.map(({ claim, scenarios }) => (
        <div key={claim?.id ?? ''} className="map-column">
          {claim ? (
            <StatementCard view={view} item={claim} noun="Claim" tone="blue" />
          ) : (
            columns.length > 1 && <p className="map-unclaimed muted">Under no claim</p>
          )}
          {scenarios.map((scenario) => (
            <ScenarioCard key={scenario.id} view={view} item={scenario} />
          ))}
          <Button small variant="quiet" icon={Plus} onClick={() => onAddScenario(claim?.id)}>
            Scenario
          </Button>
        </div>
      ))}
    </div>
  );
}
