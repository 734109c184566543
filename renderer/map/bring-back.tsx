import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { proposedClaim } from '../../shared/story/by-claim';
import type { Story } from '../../shared/story/story';
import { editAndTell } from '../story/story-actions';
import { Button } from '../ui/button';

/** A rejected question comes back to be answered. Anything else comes back accepted, which the button must say. */
export function BringBack({
  story,
  item,
  quiet,
}: {
  story: Story;
  item: string;
  quiet?: boolean;
}): ReactNode {
  const isQuestion = story.questions.some(({ id }) => id === item);
  const claim = proposedClaim(story, story.scenarios.find(({ id }) => id === item)?.claim);
  const items = [item];
  const bringBack = (): Promise<boolean> =>
    isQuestion
      ? // Accepting a suggested default would answer it.
        editAndTell(story.id, 'Brought it back.', { type: 'bring-forward', items }, { type: 'accept', items })
      : editAndTell(story.id, 'Accepted.', { type: 'accept', items });
  return (
    <Button small variant={quiet ? 'quiet' : undefined} icon={RotateCcw} onClick={() => void bringBack()}>
      {isQuestion ? 'Bring it back' : `Accept it${claim ? ' and its claim' : ''} after all`}
    </Button>
  );
}
