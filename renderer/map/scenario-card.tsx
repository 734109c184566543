import { Lock, Mail, Table2, TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { parseScenario, scenarioName } from '../../shared/gherkin/parse-scenario';
import type { StoryView } from '../../shared/status/view';
import { proposedClaim } from '../../shared/story/by-claim';
import { reviewerName } from '../../shared/story/item';
import type { Scenario } from '../../shared/story/story';
import { RaiseBriefDialog } from '../briefs/raise-brief-dialog';
import { OutlineTable } from '../tables/outline-table';
import { Dialog } from '../ui/dialog';
import { GherkinText } from '../ui/gherkin-text';
import { Card } from './card';

function DoingNothing({ verdict }: { verdict: NonNullable<Scenario['doingNothing']> }): ReactNode {
  const judge = `Tester (${reviewerName(verdict.reviewer)})`;
  return verdict.passes ? (
    <p className="card-remark warning small">
      <TriangleAlert />
      <span>
        {judge}: a product that does nothing would pass. {verdict.why}
      </span>
    </p>
  ) : (
    <p className="card-remark muted small" title={verdict.why}>
      {judge}: doing nothing would fail.
    </p>
  );
}

interface ScenarioCardProps {
  view: StoryView;
  item: Scenario;
  /** The lines of its steps that the repository does not have yet. */
  newSteps?: number[];
  /** The map holds the editor, since a card is made anew when it moves to another claim. */
  onEdit: () => void;
}

export function ScenarioCard({ view, item, newSteps, onEdit }: ScenarioCardProps): ReactNode {
  const { story, lock } = view;
  const [dialog, setDialog] = useState<'brief' | 'table'>();
  const close = (): void => setDialog(undefined);
  const name = scenarioName(item.gherkin);
  const revised = story.scenarios.find(({ id }) => id === item.revises);
  const isOutline =
    item.gherkin.includes('|') && parseScenario(item.gherkin, story.language).scenario?.examples[0];
  return (
    <>
      <Card
        view={view}
        item={item}
        label={`Scenario: ${name}`}
        tone="green"
        claim={proposedClaim(story, item.claim)}
        onEdit={onEdit}
        menu={[
          { label: 'Ask about it by brief…', icon: Mail, onSelect: () => setDialog('brief') },
          Boolean(isOutline) && {
            label: 'View as a table',
            icon: Table2,
            onSelect: () => setDialog('table'),
          },
        ]}
      >
        {revised && <p className="card-kicker">Would replace “{scenarioName(revised.gherkin)}”</p>}
        {lock.scenarios.includes(item.id) && (
          <span className="card-lock" title="Approved: a change to it needs an amendment">
            <Lock role="img" aria-label="Approved" />
          </span>
        )}
        <GherkinText text={item.gherkin} language={story.language} newSteps={newSteps} />
        {item.doingNothing && <DoingNothing verdict={item.doingNothing} />}
      </Card>
      {dialog === 'brief' && (
        <RaiseBriefDialog view={view} about={{ kind: 'scenario', id: item.id }} onClose={close} />
      )}
      {dialog === 'table' && (
        <Dialog wide title={name} description="Its examples as a decision table" onClose={close}>
          <OutlineTable view={view} scenario={item.id} />
        </Dialog>
      )}
    </>
  );
}
