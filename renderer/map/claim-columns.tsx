import { Plus, X } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { claimAbove } from '../../shared/editing/places';
import type { StoryView } from '../../shared/status/view';
import { scenariosByClaim } from '../../shared/story/by-claim';
import { notRejected } from '../../shared/story/item';
import { isOpen, ranked } from '../../shared/story/question';
import type { Scenario, Statement } from '../../shared/story/story';
import { useCoreQuery } from '../client/queries';
import { editStory, toastUndo } from '../story/story-actions';
import { Button, IconButton } from '../ui/button';
import { Backgrounds } from './backgrounds';
import { UNSHOWN_CLAIM } from './card';
import { ClaimColumn, QuestionsLink, UnclaimedTarget } from './claim-column';
import { ScenarioCard } from './scenario-card';
import { StatementCard, withAmendments } from './statement-card';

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
  const claims = notRejected(view.story.claims);
  const groups = scenariosByClaim(claims, notRejected(view.story.scenarios));
  const proposals = view.story.scenarios.some(({ state }) => state === 'proposed');
  const { data: newSteps } = useCoreQuery('sources.newSteps', proposals ? { story: view.story.id } : null);
  const scenariosOf = (id?: string): Scenario[] =>
    groups.find(({ claim }) => claim?.id === id)?.scenarios ?? [];

  const claimCard = (claim: Statement): ReactNode => (
    <StatementCard
      view={view}
      item={claim}
      noun="Claim"
      tone="blue"
      examples={scenariosOf(claim.id).flatMap(({ id, state, revises }) =>
        state === 'proposed' && !revises ? id : [],
      )}
      onAddBackground={() => onEditBackground(claim.id)}
    />
  );
  const scenarioCards = (claim?: string): ReactNode =>
    scenariosOf(claim).map((scenario) => (
      <ScenarioCard
        key={scenario.id}
        view={view}
        item={scenario}
        newSteps={scenario.state === 'proposed' ? newSteps?.[scenario.id] : undefined}
        onEdit={() => onEditScenario(scenario)}
      />
    ));
  const asked = ranked(view.story.questions.filter(isOpen)).map((question) => ({
    question,
    above: claimAbove(view.story, question),
  }));
  return (
    <>
      <div className="map-grid">
        {withAmendments(claims).map(({ item, amendments }) => (
          <ClaimColumn key={item.id} claim={item.id}>
            {claimCard(item)}
            {amendments.map((amendment) => (
              <Fragment key={amendment.id}>
                {claimCard(amendment)}
                {scenarioCards(amendment.id)}
              </Fragment>
            ))}
            <Backgrounds view={view} claim={item.id} onEdit={onEditBackground} />
            {scenarioCards(item.id)}
            <QuestionsLink
              story={view.story.id}
              questions={asked.flatMap(({ question, above }) => (above === item.id ? question : []))}
            />
            <AddScenario view={view} claim={item.id} onAdd={() => onAddScenario(item.id)} />
          </ClaimColumn>
        ))}
        {scenariosOf().length > 0 && (
          <ClaimColumn claim={null}>
            {claims.length > 0 && <p className="map-unclaimed muted">Under no claim</p>}
            {scenarioCards()}
            <AddScenario view={view} onAdd={() => onAddScenario()} />
          </ClaimColumn>
        )}
      </div>
      {scenariosOf().length === 0 && <UnclaimedTarget />}
    </>
  );
}
