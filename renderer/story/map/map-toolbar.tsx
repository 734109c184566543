import type { ReactNode } from 'react';
import { ITEM_NOUNS, proposalsOf } from '../../../shared/story/describe-item';
import { isOpen } from '../../../shared/story/question';
import type { Story } from '../../../shared/story/story';
import { plural } from '../../../shared/text/plural';
import { Keys } from '../../app/keys';
import { goToStory } from '../../app/navigation';
import { Button } from '../../ui/button';
import { CheckCheck, Plus } from '../../ui/icons';
import { Menu } from '../../ui/menu';
import { editStory, toastUndo } from '../story-store';

const ADDABLE = ['claims', 'scenarios', 'questions', 'outOfScope', 'invariants', 'setupNotes'] as const;
export type Addable = (typeof ADDABLE)[number];

export function MapToolbar({ story, onAdd }: { story: Story; onAdd: (list: Addable) => void }): ReactNode {
  const proposals = proposalsOf(story);
  const waiting = proposals.length + story.questions.filter(isOpen).length;
  const plain = proposals.filter(({ alone }) => !alone).map(({ id }) => id);
  const acceptAll = async (): Promise<void> => {
    if (await editStory(story.id, { type: 'accept', items: plain }))
      toastUndo(`Accepted ${plural(plain.length, 'proposal')}.`);
  };
  return (
    <div className="row wrap">
      <p className="grow muted" role="status">
        {waiting > 0 ? (
          <>
            {waiting} to decide
            <span className="map-keys small">
              <Keys keys="J" /> next <Keys keys="A" /> accept <Keys keys="R" /> reject
            </span>
          </>
        ) : (
          'Nothing on the map waits for you.'
        )}
      </p>
      {plain.length > 1 && (
        <Button small icon={CheckCheck} onClick={() => void acceptAll()}>
          Accept {plain.length} proposals
        </Button>
      )}
      <Menu
        trigger={
          <Button small icon={Plus}>
            Add
          </Button>
        }
        items={[
          ...ADDABLE.map((list) => ({ label: ITEM_NOUNS[list], onSelect: () => onAdd(list) })),
          { label: ITEM_NOUNS.tables, onSelect: () => goToStory(story.id, 'tables') },
        ]}
      />
    </div>
  );
}
