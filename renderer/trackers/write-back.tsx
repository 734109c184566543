import { useState, type ReactNode } from 'react';
import type { Story } from '../../shared/story/story';
import type { CommentPreview } from '../../shared/trackers/views';
import { useCoreQuery } from '../client/queries';
import { Button } from '../ui/button';
import { CommentDialog } from './comment-dialog';
import { TicketLine, TicketLink, useConnected } from './ticket-line';
import { openTrackerSettings, TrackerFailure } from './tracker-failure';

function Standing({ preview: { ticket, action, overwrites } }: { preview: CommentPreview }): ReactNode {
  const link = <TicketLink ticket={ticket} />;
  if (action === 'add') return <>Tell {link} what was approved, in one comment.</>;
  const state = overwrites ? 'was edited there' : action === 'none' ? 'is up to date' : 'is out of date';
  return (
    <>
      The comment on {link} {state}.
    </>
  );
}

/** For an approved story: whether its ticket has the result, and the way to put it there. */
export function WriteBack({ story: { id: story, ticket } }: { story: Story }): ReactNode {
  const isConnected = useConnected(ticket);
  const {
    data: preview,
    failure,
    reload,
  } = useCoreQuery('trackers.preview', isConnected ? { about: { story } } : null);
  const [isOpen, setOpen] = useState(false);
  if (!ticket || isConnected === undefined) return null;
  const action = isConnected ? (
    preview && (
      <Button small onClick={() => setOpen(true)}>
        {{ add: 'Preview the comment…', update: 'Preview the update…', none: 'Show it' }[preview.action]}
      </Button>
    )
  ) : (
    <Button small onClick={openTrackerSettings}>
      Open Settings
    </Button>
  );
  return (
    <section aria-label="Ticket">
      <TrackerFailure failure={failure} onRetry={reload} />
      {!failure && (
        <div className="ticket-line">
          <TicketLine actions={action}>
            {preview ? (
              <Standing preview={preview} />
            ) : isConnected ? (
              `Reading ${ticket.key}…`
            ) : (
              `To post the result on ${ticket.key}, connect its tracker.`
            )}
          </TicketLine>
        </div>
      )}
      {isOpen && <CommentDialog about={{ story }} onClose={() => setOpen(false)} />}
    </section>
  );
}
