import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { goToStory } from '../client/navigation';
import { useRounds } from '../personas/rounds-store';
import { Button } from '../ui/button';

/** Leads on from the round table, once it has left something to decide. */
export function AfterRound({ view: { story, status, blockers, proposals } }: { view: StoryView }): ReactNode {
  const running = useRounds((rounds) => rounds[story.id]?.controller);
  const isOpen = status !== 'retired' && blockers.length + proposals.length > 0;
  if (running || !isOpen || story.conversation.length === 0) return null;
  return (
    <div className="after-round row">
      <span className="muted">Next</span>
      <Button className="grow" icon={ListChecks} onClick={() => goToStory(story.id, 'decide')}>
        One decision at a time
      </Button>
    </div>
  );
}
