import { CheckCheck, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeCount } from '../../shared/status/describe-points';
import type { StoryView } from '../../shared/status/view';
import { proposalsOf } from '../../shared/story/describe-item';
import { ITEM_KINDS, NOTE_LISTS } from '../../shared/story/item-kinds';
import { plural } from '../../shared/text/plural';
import { goToStory } from '../client/navigation';
import { editStory, toastUndo } from '../story/story-actions';
import { Button } from '../ui/button';
import { Keys } from '../ui/keys';
import { Menu } from '../ui/menu';

const ADDABLE = ['claims', 'scenarios', 'backgrounds', 'questions', ...NOTE_LISTS] as const;
export type Addable = (typeof ADDABLE)[number];

export function MapToolbar({ view, onAdd }: { view: StoryView; onAdd: (list: Addable) => void }): ReactNode {
  const { story, blockers } = view;
  const proposals = proposalsOf(story);
  const plain = proposals.filter(({ alone }) => !alone).map(({ id }) => id);
  const acceptAll = async (): Promise<void> => {
    if (await editStory(story.id, { type: 'accept', items: plain }))
      toastUndo(`Accepted ${plural(plain.length, 'proposal')}.`);
  };
  return (
    <div className="row wrap">
      <p className="grow muted" role="status">
        {blockers.length + proposals.length > 0 ? (
          <>
            {blockers.length > 0
              ? describeCount(blockers.length)
              : 'Nothing blocks this story. Its proposals wait for you.'}
            <span className="map-keys small">
              <Keys keys="J" /> next <Keys keys="A" /> accept <Keys keys="R" /> reject
            </span>
          </>
        ) : (
          'Nothing blocks this story.'
        )}
      </p>
      {plain.length > 1 && (
        <Button small icon={CheckCheck} onClick={() => void acceptAll()}>
          Accept all proposals
        </Button>
      )}
      <Menu
        trigger={
          <Button small icon={Plus}>
            Add
          </Button>
        }
        items={[
          ...ADDABLE.map((list) => ({ label: ITEM_KINDS[list].noun, onSelect: () => onAdd(list) })),
          { label: ITEM_KINDS.tables.noun, onSelect: () => goToStory(story.id, 'tables') },
        ]}
      />
    </div>
  );
}
