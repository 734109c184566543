import { useState, type ReactNode } from 'react';
import type { BriefView } from '../../shared/briefs/view';
import { plural } from '../../shared/text/plural';
import type { Replies, TicketReply } from '../../shared/trackers/views';
import { useReply } from '../briefs/reply-store';
import { useCoreQuery } from '../client/queries';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { TimeAgo } from '../ui/time-ago';
import { CommentDialog } from './comment-dialog';
import { TicketLine, TicketLink, useConnected } from './ticket-line';
import { TrackerFailure } from './tracker-failure';

/** Using a reply only fills in the brief's own form. The person still reads it and answers. */
function Reply({ reply, view }: { reply: TicketReply; view: BriefView }): ReactNode {
  const { author, at, text, restricted, answer } = reply;
  const [draft, change] = useReply(view);
  const use = (): void =>
    change({ choice: answer.option ?? 'answered', text: answer.text ?? draft.text, why: answer.why });
  return (
    <li className="ticket-reply stack tight">
      <div className="row wrap">
        <strong>{author}</strong>
        <span className="grow muted small">
          <TimeAgo at={at} />
        </span>
        {restricted && (
          <Badge tone="orange" title="An answer is saved in the repository">
            Restricted in the tracker
          </Badge>
        )}
        {draft.why === answer.why ? (
          <span className="muted small" role="status">
            Filled in below. Check it, then answer.
          </span>
        ) : (
          <Button small onClick={use}>
            Use as the answer
          </Button>
        )}
      </div>
      <p className="verbatim" tabIndex={0}>
        {text}
      </p>
    </li>
  );
}

function Standing({ found: { ticket, postedAt, replies } }: { found: Replies }): ReactNode {
  const link = <TicketLink ticket={ticket} />;
  if (!postedAt) return <>Somebody without the app, such as legal, can answer on {link}.</>;
  return (
    <>
      Asked on {link} <TimeAgo at={postedAt} />.{' '}
      {replies[0] ? plural(replies.length, 'comment') : 'No comment'} since.
    </>
  );
}

/** Shows nothing unless the brief's story has a ticket in one of the user's trackers. */
export function BriefOnTicket({ view }: { view: BriefView }): ReactNode {
  const { id: brief, story } = view.brief;
  const ticket = useCoreQuery('story.get', { story }).data?.story.ticket;
  const isConnected = useConnected(ticket);
  const asked = isConnected ? { brief } : null;
  const {
    data: found,
    failure,
    reload,
  } = useCoreQuery('trackers.replies', asked, { refetchOnWindowFocus: true });
  const [isOpen, setOpen] = useState(false);
  if (!found && !failure) return null;
  const action = (
    <Button small onClick={found?.postedAt ? reload : () => setOpen(true)}>
      {found?.postedAt ? 'Check for replies' : 'Ask on the ticket…'}
    </Button>
  );
  return (
    <section aria-label="Ticket">
      <TrackerFailure failure={failure} onRetry={reload} />
      {found && (
        <div className="ticket-line stack tight">
          <TicketLine actions={action}>
            <Standing found={found} />
          </TicketLine>
          {found.replies[0] && (
            <ul className="plain-list stack tight">
              {found.replies.map((reply) => (
                <Reply key={reply.id} reply={reply} view={view} />
              ))}
            </ul>
          )}
        </div>
      )}
      {isOpen && <CommentDialog about={{ brief }} onClose={() => setOpen(false)} />}
    </section>
  );
}
