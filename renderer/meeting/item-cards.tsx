import type { ReactNode } from 'react';
import { standingClaim } from '../../shared/meeting/agenda';
import type { StoryView } from '../../shared/status/view';
import { notRejected } from '../../shared/story/item';
import { ITEM_KINDS, ITEM_LISTS } from '../../shared/story/item-kinds';
import type { StoryItem } from '../../shared/story/story';
import { Backgrounds } from '../map/backgrounds';
import { MapTable } from '../map/map-table';
import { QuestionCard } from '../map/question-card';
import { ScenarioCard } from '../map/scenario-card';
import { SplitCard } from '../map/split-card';
import { StatementCard } from '../map/statement-card';

/** What a card asks the view to open an editor for. */
export type Editing = { scenario?: string; claim?: string; decision?: string; background?: true };

export interface CardsProps {
  view: StoryView;
  onEdit: (editing: Editing) => void;
}

/** The card that the example map has for this item. */
export function ItemCard({ view, item, onEdit }: CardsProps & { item: StoryItem }): ReactNode {
  const { story } = view;
  if ('gherkin' in item)
    return <ScenarioCard view={view} item={item} onEdit={() => onEdit({ scenario: item.id })} />;
  if ('background' in item)
    return (
      <Backgrounds view={view} claim={item.claim} onEdit={(claim) => onEdit({ claim, background: true })} />
    );
  if ('rules' in item) return <MapTable view={view} item={item} />;
  if ('parts' in item) return <SplitCard view={view} item={item} />;
  if ('options' in item) return <QuestionCard view={view} item={item} />;
  const list = ITEM_LISTS.find((name) => story[name].some(({ id }) => id === item.id)) ?? 'claims';
  const examples = story.scenarios.filter(
    ({ claim, state, revises }) => claim === item.id && state === 'proposed' && !revises,
  );
  return (
    <StatementCard
      view={view}
      item={item}
      noun={ITEM_KINDS[list].noun}
      tone={list === 'claims' ? 'blue' : 'neutral'}
      examples={examples.map(({ id }) => id)}
    />
  );
}

/** A claim, and what would reword or retire it, beside their examples. */
export function ClaimCards({ claim, ...props }: CardsProps & { claim?: string }): ReactNode {
  const { story } = props.view;
  const isOurs = (id?: string): boolean => standingClaim(story, id)?.id === claim;
  const card = (item: StoryItem): ReactNode => <ItemCard key={item.id} item={item} {...props} />;
  const scenarios = notRejected(story.scenarios).filter((one) => isOurs(one.claim));
  const background = story.backgrounds.find((one) => one.state === 'proposed' && isOurs(one.claim));
  return (
    <div className="walk-claim">
      <div className="stack tight">
        {notRejected(story.claims)
          .filter(({ id }) => isOurs(id))
          .map(card)}
      </div>
      <div className="stack tight">
        {background && card(background)}
        {scenarios.map(card)}
        {scenarios.length === 0 && <p className="map-unclaimed muted">No example shows this yet.</p>}
      </div>
    </div>
  );
}
