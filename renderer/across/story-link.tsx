import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { STANDING_NAMES } from '../../shared/across/print';
import type { TableRef } from '../../shared/across/story-table';
import { goToStory } from '../client/navigation';
import { Badge } from '../ui/badge';

/** A story's title, which leads to its table, and whether that is approved. */
export function StoryLink({ to: { story, title, table, standing } }: { to: TableRef }): ReactNode {
  return (
    <span className="row wrap">
      <button className="link" onClick={() => goToStory(story, 'tables', table)}>
        {title}
      </button>
      {standing === 'approved' ? (
        <Badge tone="green" icon={Lock}>
          {STANDING_NAMES.approved}
        </Badge>
      ) : (
        <Badge>{STANDING_NAMES[standing]}</Badge>
      )}
    </span>
  );
}
