import type { PullInput } from '../../shared/api/trackers';
import type { Upload } from '../../shared/contract/command';
import { Failure } from '../../shared/contract/failure';
import { LIMITS } from '../../shared/import/limits';
import type { Ticket } from '../../shared/story/ticket';
import { plural } from '../../shared/text/plural';
import { connectionFor, parseUrl, SERVICES, siteOf, type Connection } from '../../shared/trackers/connection';
import { connectionAt, queryInLink, ticketNamed, wordsOf } from '../../shared/trackers/links';
import { TICKETS_FORMAT, type TicketsFile } from '../../shared/trackers/read-tickets';
import type { PullProgress } from '../../shared/trackers/views';
import { describeWait } from '../models/faults';
import type { Context } from '../session/handle';
import type { Session } from '../session/session';
import { readStories } from '../story/story-store';
import { isFault } from './faults';
import { idOf, movedNotice, readTicket } from './linked-ticket';
import { chooseConnection, connectionsOf, howToConnect, openTracker } from './settings';
import { commentsSource, Downloads } from './ticket-sources';
import { readPages, tooManyTickets, type LinkedFile, type LiveTicket, type Tracker } from './tracker';

const ROOM = LIMITS.megabytes * 2 ** 20;
const ROOM_FOR_NOTES = 2 ** 19;

type Wanted = { connection: Connection } & ({ query: string } | { reference: string; name: string });

interface Pulled {
  connection: Connection;
  tracker: Tracker;
  live: LiveTicket;
  sources: TicketsFile['tickets'][number]['sources'];
  files: LinkedFile[];
}

function wantedByLink(session: Session, url: URL): Wanted {
  const connection = connectionAt(url.href, connectionsOf(session));
  const place = url.origin + url.pathname;
  if (!connection)
    throw new Failure(
      'no-tracker',
      `${place} is in none of your trackers, so nothing was sent there. ${howToConnect(session)}`,
    );
  const reference = ticketNamed(url.href, connection);
  if (reference) return { connection, reference, name: place };
  const query = queryInLink(url, connection);
  if (query) return { connection, query };
  throw new Failure('invalid-input', `${place} is not the link of a ticket or of a query.`);
}

function wantedBy(session: Session, { from, tracker }: PullInput): Wanted[] {
  const links = from.split(/,?\s+/).map((word) => parseUrl(word));
  if (links.every((url) => url !== undefined)) return links.map((url) => wantedByLink(session, url));
  const connection = chooseConnection(session, tracker);
  const words = wordsOf(from);
  const named = words.flatMap((name) => {
    const [url, reference] = [parseUrl(name), ticketNamed(name, connection)];
    return url
      ? [() => wantedByLink(session, url)]
      : reference
        ? [() => ({ connection, reference, name })]
        : [];
  });
  return named.length === words.length ? named.map((wanted) => wanted()) : [{ connection, query: from }];
}

function wantedAgain(session: Session, { tracker }: PullInput, tickets: Ticket[], notes: string[]): Wanted[] {
  const connections = tracker ? [chooseConnection(session, tracker)] : connectionsOf(session);
  const wanted = tickets.flatMap((ticket) => {
    const connection = connectionFor(ticket, connections);
    if (!connection && !tracker)
      notes.push(`${ticket.key} is left out: ${ticket.site} is not one of your trackers.`);
    return connection ? { connection, reference: idOf(ticket), name: ticket.key } : [];
  });
  if (wanted.length > 0) return wanted;
  throw new Failure('no-stories', 'No story here came from your trackers. Give a query, or a ticket’s link.');
}

function nameOf(pulled: Pulled[]): string {
  const services = new Set(pulled.map(({ connection }) => SERVICES[connection.service].name));
  return `${pulled.length === 1 ? pulled[0]?.live.key : plural(pulled.length, 'ticket')} from ${[...services].join(' and ')}`;
}

function fileOf(pulled: Pulled[], notes: string[]): Buffer {
  const tickets = pulled.map(({ connection, live: { id, key, url, exported }, sources }) => ({
    ticket: { site: siteOf(connection), id, key, url },
    exported,
    sources,
  }));
  const file = Buffer.from(JSON.stringify({ format: TICKETS_FORMAT, tickets, notes } satisfies TicketsFile));
  if (file.length <= ROOM) return file;
  throw new Failure(
    'too-large',
    `These tickets hold more than the limit of ${LIMITS.megabytes} MB. Pull fewer at a time.`,
  );
}

/** Reads tickets into a file for the import. It asks one thing at a time, as GitHub's and Jira's limits want. */
export async function pull(
  request: PullInput,
  { session, signal, progress }: Context<PullProgress>,
): Promise<Upload> {
  const stories = readStories(session.workspace).stories;
  const known = new Map(
    stories.flatMap(({ ticket }) => (ticket ? [[`${ticket.site} ${ticket.id}`, ticket]] : [])),
  );
  const current = stories.flatMap(({ ticket, archived }) => (ticket && !archived ? ticket : []));
  const notes: string[] = [];
  const wanted = request.from ? wantedBy(session, request) : wantedAgain(session, request, current, notes);
  const onWait = (ms: number): void =>
    progress({ message: `Waiting ${describeWait(ms)}, as the tracker asks` });

  const trackers = new Map<string, Tracker>();
  const found = new Map<string, Pulled>();
  const onPage = (count: number): void => {
    if (found.size + count > LIMITS.stories) throw tooManyTickets();
    progress({ message: `Read ${plural(found.size + count, 'ticket')}` });
  };
  for (const each of wanted) {
    const { connection } = each;
    const tracker =
      trackers.get(connection.name) ?? (await openTracker(session, connection, { signal, onWait }));
    trackers.set(connection.name, tracker);
    try {
      const tickets =
        'query' in each
          ? await readPages(tracker.search(each.query), onPage)
          : [await readTicket(tracker, each.reference, each.name)];
      for (const live of tickets) {
        const place = `${siteOf(connection)} ${live.id}`;
        if (!found.has(place)) notes.push(...movedNotice(known.get(place), live));
        found.set(place, { connection, tracker, live, sources: [], files: live.files });
      }
      onPage(0);
    } catch (error) {
      if (!isFault(error, 'gone')) throw error;
      notes.push(`${error.message} Nothing here was changed for it.`);
    }
  }
  const pulled = [...found.values()];
  if (pulled.length === 0)
    throw new Failure(
      notes[0] ? 'tracker-gone' : 'no-stories',
      notes.slice(0, 5).join('\n') || 'No ticket matches this query.',
    );
  if (request.sources) await addSources(pulled, notes, progress);
  return { name: nameOf(pulled), base64: fileOf(pulled, notes).toString('base64') };
}

/** Comments come first, so that attachments get the room that is left. */
async function addSources(
  pulled: Pulled[],
  notes: string[],
  progress: (progress: PullProgress) => void,
): Promise<void> {
  for (const [at, each] of pulled.entries()) {
    const { key } = each.live;
    if (at % 10 === 0) progress({ message: `Reading comments: ticket ${at + 1} of ${pulled.length}` });
    try {
      const { sources, files } = commentsSource(await each.live.comments(), (text) =>
        notes.push(`${key}: ${text}`),
      );
      Object.assign(each, { sources, files: [...each.files, ...files] });
    } catch (error) {
      if (!isFault(error, 'not-found')) throw error;
      notes.push(`${key}: its comments cannot be found. It may have just been deleted.`);
    }
  }
  const downloads = new Downloads(ROOM - ROOM_FOR_NOTES - fileOf(pulled, notes).length, (text) =>
    notes.push(text),
  );
  for (const { tracker, live, sources, files } of pulled) {
    if (files.length > 0) progress({ message: `Fetching the attachments of ${live.key}` });
    sources.push(...(await downloads.of(tracker, live, files)));
  }
}
