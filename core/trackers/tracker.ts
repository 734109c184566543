import { Failure } from '../../shared/contract/failure';
import { LIMITS } from '../../shared/import/limits';
import type { Block } from '../../shared/trackers/markup';
import type { Exported } from '../../shared/trackers/read-tickets';
import type { TicketNow } from '../../shared/trackers/views';

export interface Account {
  id: string;
  name: string;
}

export interface LinkedFile {
  name: string;
  url: string;
  bytes?: number;
}

export interface Comment {
  id: string;
  author: Account;
  at: string;
  /** As Markdown. */
  text: string;
  /** As the tracker has it, where the way to Markdown can add or drop words. */
  markup?: string;
  files: LinkedFile[];
  /** Fewer people can see it than can see the ticket. */
  restricted?: boolean;
}

/** A ticket that was just read, and what can be done with it. Nothing here can change its fields. */
export interface LiveTicket extends TicketNow {
  id: string;
  exported: Exported;
  files: LinkedFile[];
  /** Oldest first, as they were when the ticket was read, or later. */
  comments(): Promise<Comment[]>;
  addComment(body: string): Promise<void>;
  editComment(id: string, body: string): Promise<void>;
}

/** All that the product needs of a tracker. */
export interface Tracker {
  account(): Promise<Account>;
  /** Fails unless the token can read the tickets at the connection's address. */
  check(): Promise<void>;
  search(query: string): AsyncIterable<LiveTicket[]>;
  /** By its id, or by a key that it has or once had. */
  ticket(reference: string): Promise<LiveTicket>;
  /** `limit` is in bytes. */
  download(file: LinkedFile, limit: number): Promise<Buffer>;
  print(blocks: Block[]): string;
  /** In characters, as printed. */
  longestComment: number;
}

const MOST_PAGES = 1000;

/** Everything on the pages, each once. `onPage` may throw to stop. */
export async function readPages<T extends { id: string }>(
  pages: AsyncIterable<T[]>,
  onPage?: (count: number) => void,
): Promise<T[]> {
  const found = new Map<string, T>();
  let count = 0;
  for await (const page of pages) {
    const before = found.size;
    for (const each of page) found.set(each.id, each);
    if ((page.length > 1 && found.size === before) || ++count > MOST_PAGES)
      throw incomplete('The tracker’s pages repeat or never end.');
    onPage?.(found.size);
  }
  return [...found.values()];
}

export function incomplete(cause: string): Failure {
  return new Failure(
    'tracker-paging',
    `${cause} Part of the list would be missing, so none of it was used. Try again.`,
  );
}

export function tooManyTickets(): Failure {
  const limit = LIMITS.stories.toLocaleString('en');
  return new Failure('too-large', `This query finds more than the limit of ${limit} tickets. Narrow it.`);
}
