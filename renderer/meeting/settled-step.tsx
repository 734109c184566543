import type { ReactNode } from 'react';
import { itemOf, standingClaim } from '../../shared/meeting/agenda';
import type { Visit } from '../../shared/meeting/walk';
import { textOf } from '../../shared/story/describe-item';
import { isWithdrawn, notRejected, REPLACED } from '../../shared/story/item';
import { goToStory } from '../client/navigation';
import { BringBack } from '../map/bring-back';
import { MapTable } from '../map/map-table';
import { SettledQuestion } from '../map/question-card';
import { StoryCard } from '../map/story-card';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { ClaimCards, ItemCard, type CardsProps } from './item-cards';
import { BriefOf } from './step-cards';

/** What has become of a step that is no longer open, with the ways to change that. */
export function SettledStep({ visit, ...props }: CardsProps & { visit: Visit }): ReactNode {
  const { story, blockers } = props.view;
  const item = itemOf(story, visit.item);
  const table = notRejected(story.tables).find(({ id }) => id === visit.table);
  const parkedAs = blockers.find(({ about }) => about && about === visit.item);
  const brief = visit.kind === 'brief' ? visit.item : parkedAs?.item;
  if (brief) return <BriefOf story={story} id={brief} />;
  if (visit.kind === 'clause') return <StoryCard view={props.view} />;
  if (visit.kind === 'claim' && standingClaim(story, visit.item))
    return <ClaimCards claim={visit.item} {...props} />;
  if (item?.state === 'rejected' && item.decided?.why !== REPLACED && !item.retires) {
    return (
      <Notice
        title={isWithdrawn(item) ? 'Withdrawn, since what it rested on is gone' : 'Rejected'}
        actions={<BringBack story={story} item={item.id} />}
      >
        <span className="verbatim">{textOf(item, story.language)}</span>
      </Notice>
    );
  }
  if (item && 'options' in item && item.resolution)
    return (
      <ul className="plain-list panel walk-decision">
        <SettledQuestion story={story.id} item={item} />
      </ul>
    );
  const standing = itemOf(story, item?.revises) ?? item;
  if (standing && standing.state !== 'rejected') return <ItemCard item={standing} {...props} />;
  return (
    <>
      <Notice
        title="No longer open"
        actions={
          !table && (
            <Button small onClick={() => goToStory(story.id, 'map')}>
              Go to the map
            </Button>
          )
        }
      >
        <span className="verbatim">{visit.title}</span>
      </Notice>
      {table && <MapTable view={props.view} item={table} />}
    </>
  );
}
