import { Failure } from '../../shared/contract/failure';
import type { Story } from '../../shared/story/story';
import type { Ticket } from '../../shared/story/ticket';
import { connectionFor } from '../../shared/trackers/connection';
import type { Session } from '../session/session';
import { isFault, TrackerFault } from './faults';
import { connectionsOf, howToConnect, openTracker } from './settings';
import type { LiveTicket, Tracker } from './tracker';

/** A story's file is anybody's to write, and this id becomes part of a request's path. */
export function idOf({ id, key }: Ticket): string {
  if (/^\d{1,18}$/.test(id)) return id;
  throw new Failure(
    'invalid-file',
    `The id of the ticket ${key} in its story’s file is not a number. Pull it again by its link.`,
  );
}

export async function readTicket(tracker: Tracker, reference: string, name: string): Promise<LiveTicket> {
  try {
    return await tracker.ticket(reference);
  } catch (error) {
    if (!isFault(error, 'not-found')) throw error;
    throw new TrackerFault('gone', `${name} cannot be found. It was deleted, or this token may not see it.`);
  }
}

export function movedNotice(known: Ticket | undefined, now: LiveTicket): string[] {
  const hasMoved = known && known.url.toLowerCase() !== now.url.toLowerCase();
  return hasMoved ? [`${known.key} has moved to ${now.url}.`] : [];
}

/** The tracker of a story's ticket, and a way to read that ticket afresh. */
export async function linkedTicket(
  session: Session,
  { ticket }: Story,
  signal: AbortSignal,
): Promise<{ tracker: Tracker; known: Ticket; read: () => Promise<LiveTicket> }> {
  if (!ticket) throw new Failure('no-ticket', 'This story has no ticket. Pull the ticket by its link first.');
  const connection = connectionFor(ticket, connectionsOf(session));
  if (!connection)
    throw new Failure(
      'no-tracker',
      `${ticket.key} is kept at ${ticket.site}, which is not one of your trackers, so nothing was sent there. ${howToConnect(session)}`,
    );
  const tracker = await openTracker(session, connection, { signal });
  return { tracker, known: ticket, read: () => readTicket(tracker, idOf(ticket), ticket.key) };
}
