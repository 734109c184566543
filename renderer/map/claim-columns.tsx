import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { scenariosByClaim } from '../../shared/story/by-claim';
import { notRejected } from '../../shared/story/item';
import type { Scenario } from '../../shared/story/story';
import { editStory, toastUndo } from '../story/story-actions';
import { Button, IconButton } from '../ui/button';
import { Backgrounds } from './backgrounds';
import { UNSHOWN_CLAIM } from './card';
import { ScenarioCard } from './scenario-card';
import { StatementCard } from './statement-card';

interface ClaimColumnsProps {
  view: StoryView;
  onAddScenario: (claim?: string) => void;
  onEditScenario: (scenario: Scenario) => void;
  onEditBackground: (claim?: string) => void;
}

/** A claim that no scenario shows has an empty card where the first would be. */
function AddScenario(props: { view: StoryView; claim?: string; onAdd: () => void }): ReactNode {
  const { view, claim, onAdd } = props;
  const finding = view.findings.find(({ check, item }) => check === UNSHOWN_CLAIM && item === claim)?.key;
  const add = (
    <Button small variant="quiet" icon={Plus} onClick={onAdd}>
      Scenario
    </Button>
  );
  if (!finding) return add;
  const dismiss = async (): Promise<void> => {
    if (await editStory(view.story.id, { type: 'dismiss', finding })) toastUndo('Dismissed.');
  };
  return (
    <div className="map-gap row">
      <span className="grow">No accepted scenario shows this yet.</span>
      {add}
      <IconButton small icon={X} label="Dismiss: it needs none" onClick={() => void dismiss()} />
    </div>
  );
}

/** Each claim with its scenarios beneath it. */
export function ClaimColumns({
  view,
  onAddScenario,
  onEditScenario,
  onEditBackground,
}: ClaimColumnsProps): ReactNode {
  const columns = scenariosByClaim(notRejected(view.story.claims), notRejected(view.story.scenarios));
  return (
    <div className="map-grid">
      {columns.map(({ claim, scenarios }) => (
        <div key={claim?.id ?? ''} className="map-column">
          {claim ? (
            <>
              <StatementCard
                view={view}
                item={claim}
                noun="Claim"
                tone="blue"
                onAddBackground={() => onEditBackground(claim.id)}
              />
              <Backgrounds view={view} claim={claim.id} onEdit={onEditBackground} />
            </>
          ) : (
            columns.length > 1 && <p className="map-unclaimed muted">Under no claim</p>
          )}
          {scenarios.map((scenario) => (
            <ScenarioCard
              key={scenario.id}
              view={view}
              item={scenario}
              onEdit={() => onEditScenario(scenario)}
            />
          ))}
          <AddScenario view={view} claim={claim?.id} onAdd={() => onAddScenario(claim?.id)} />
        </div>
      ))}
    </div>
  );
}
