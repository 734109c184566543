import path from 'node:path';
import { Failure } from '../../shared/contract/failure';
import { blocks, inline } from '../../shared/markdown/print';
import { FILE_LIMITS } from '../../shared/sources/limits';
import { plural } from '../../shared/text/plural';
import type { TicketsFile } from '../../shared/trackers/read-tickets';
import { withoutSecrets } from '../sources/secrets';
import { isFault } from './faults';
import { sortComments } from './signature';
import type { Comment, LinkedFile, LiveTicket, Tracker } from './tracker';

type Source = TicketsFile['tickets'][number]['sources'][number];

const COMMENTS_FILE = 'Ticket comments.md';
const NEVER_READABLE = /\.(?:zip|gz|tgz|7z|rar|mp4|mov|webm|avi|mp3|exe|dmg|pptx?)$/i;

/** Sources are committed, so what the tracker shows to only some people stays there. */
export function commentsSource(
  all: Comment[],
  note: (text: string) => void,
): { sources: Source[]; files: LinkedFile[] } {
  const { others } = sortComments(all);
  const open = others.filter(({ restricted }) => !restricted);
  const hidden = others.length - open.length;
  if (hidden > 0)
    note(`${plural(hidden, 'comment')} with restricted visibility stayed out of the repository.`);
  if (open.length === 0) return { sources: [], files: [] };
  const parts = open.flatMap(({ author, at, text }) => [
    `## ${inline(author.name)}, ${at.slice(0, 10)}`,
    text.trim(),
  ]);
  const base64 = Buffer.from(`${withoutSecrets(blocks(...parts))}\n`).toString('base64');
  return { sources: [{ name: COMMENTS_FILE, base64 }], files: open.flatMap(({ files }) => files) };
}

/** Each file once, and each under a name of its own. */
function distinct(files: LinkedFile[]): LinkedFile[] {
  const byPlace = new Map(files.map((file) => [file.url.replace(/\?.*/, ''), file]));
  const names = new Set([COMMENTS_FILE]);
  return [...byPlace.values()].map((file) => {
    const { name: stem, ext } = path.win32.parse(file.name);
    let name = stem + ext;
    for (let count = 2; names.has(name); count++) name = `${stem} (${count})${ext}`;
    names.add(name);
    return { ...file, name };
  });
}

/** Fetches attachments until the room in one import is used up. Each one that stays behind gets a note. */
export class Downloads {
  constructor(
    /** In characters of base64. */
    private room: number,
    private readonly note: (text: string) => void,
  ) {}

  async of(tracker: Tracker, { key }: LiveTicket, files: LinkedFile[]): Promise<Source[]> {
    const sources: Source[] = [];
    for (const file of distinct(files)) {
      try {
        sources.push(await this.fetch(tracker, file, sources.length));
      } catch (error) {
        if (!(error instanceof Failure) || isFault(error, 'rate-limit')) throw error;
        const cause = isFault(error, 'not-found')
          ? 'It was deleted, or a token cannot read it.'
          : error.message;
        this.note(`${key}: “${file.name}” is left out. ${cause}`);
      }
    }
    return sources;
  }

  private async fetch(tracker: Tracker, file: LinkedFile, before: number): Promise<Source> {
    const { name, bytes = 0 } = file;
    const limit = Math.floor((this.room * 3) / 4);
    const noRoom = new Failure(
      'too-large',
      'This pull has no room for it. Pull fewer tickets, or attach it to the story yourself.',
    );
    if (NEVER_READABLE.test(name)) throw new Failure('invalid-file', 'This kind of file cannot be a source.');
    if (before + 1 >= FILE_LIMITS.attachments)
      throw new Failure('too-large', `A story can have at most ${FILE_LIMITS.attachments} attachments.`);
    if (bytes >= limit) throw noRoom;
    const content = await tracker.download(file, limit).catch((error: unknown) => {
      throw isFault(error, 'too-large') ? noRoom : error;
    });
    const base64 = content.toString('base64');
    this.room -= base64.length;
    return { name, base64 };
  }
}
