import { TextSearch } from 'lucide-react';
import { useContext, type ReactNode } from 'react';
import { comesFromDraft } from '../../shared/basis/passage-uses';
import type { Item } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { goToStory } from '../client/navigation';
import { IconButton } from '../ui/button';
import { OnMap } from './arranging';

/** Leads from a card to the sentence that it came from. */
export function DraftLink({ story, item }: { story: Story; item: Item }): ReactNode {
  if (!useContext(OnMap) || !comesFromDraft(story, item)) return null;
  return (
    <IconButton
      small
      icon={TextSearch}
      label="Show its sentence"
      aria-keyshortcuts="S"
      onClick={() => goToStory(story.id, 'draft', item.id)}
    />
  );
}
