import type { ReactNode } from 'react';
import { go } from '../client/navigation';
import { useCoreQuery } from '../client/queries';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';

/** Said before a story is saved in a format that the team's script cannot read. */
export function OldScript(): ReactNode {
  return (
    useCoreQuery('story.oldScript', {}).data && (
      <div className="story-trouble">
        <Notice
          tone="orange"
          title="Update the hooks before you edit"
          actions={
            <Button small onClick={() => go({ screen: 'gate' })}>
              Go to Locks
            </Button>
          }
        >
          Their script is from version 0.1.0. It still checks the locks, but a coding agent cannot ask about a
          story that you have edited here.
        </Notice>
      </div>
    )
  );
}
