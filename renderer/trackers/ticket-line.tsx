import { Ticket as TicketIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Ticket } from '../../shared/story/ticket';
import { connectionFor } from '../../shared/trackers/connection';
import type { TicketNow } from '../../shared/trackers/views';
import { useCoreQuery } from '../client/queries';
import './trackers.css';

/** Whether the user can reach a ticket's tracker. Undefined until that is known. */
export function useConnected(ticket: Ticket | undefined): boolean | undefined {
  const { data } = useCoreQuery('trackers.list', ticket ? {} : null);
  return ticket && data && (connectionFor(ticket, data.trackers)?.token ?? 'none') !== 'none';
}

/** Its address is built from the user's settings, never taken from the repository. */
export function TicketLink({ ticket: { key, title, url } }: { ticket: TicketNow }): ReactNode {
  return (
    <a href={url} target="_blank" rel="noreferrer" title={title}>
      {key}
    </a>
  );
}

export function TicketLine({ actions, children }: { actions?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="row wrap">
      <TicketIcon className="muted" />
      <p className="grow">{children}</p>
      {actions}
    </div>
  );
}
