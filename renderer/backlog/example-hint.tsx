import type { ReactNode } from 'react';
import { EXAMPLE_FOLDER } from '../../shared/api/workspace';
import { useApp } from '../client/app-state';
import { openStory } from '../client/navigation';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { useBacklog } from './use-backlog';

/** Shows a newcomer to the example where to begin, until they have locked that story. */
export function ExampleHint(): ReactNode {
  const isExample = useApp(({ state }) => state?.workspace?.name === EXAMPLE_FOLDER);
  const story = useBacklog().stories.find(({ id }) => id === 'retry');
  if (!isExample || !story || story.archived || story.status === 'locked') return null;
  return (
    <div className="backlog-hint">
      <Notice
        tone="accent"
        title="Lock your first story"
        actions={
          <Button variant="primary" onClick={() => openStory(story)}>
            Show me
          </Button>
        }
      >
        “{story.title}” is nearly ready. Settle what is open, approve it and export it. This is your own copy,
        so try anything.
      </Notice>
    </div>
  );
}
