import type { BacklogEntry, EntryParts } from '../../shared/import/entry';
import type { Imported } from '../../shared/story/imported';
import type { Story } from '../../shared/story/story';
import { sha256 } from '../files/sha256';

/** An entry, and where it is from: a tracker, `file:` and a name, or `paste`. */
export interface Arrival {
  entry: BacklogEntry;
  source: string;
}

export const PASTE_SOURCE = 'paste';

/** The columns that a draft is put together from, besides the title. */
export const DRAFT_PARTS = ['actor', 'capability', 'benefit', 'description', 'criteria'] as const;

export function digestOf(text: string): string {
  return sha256(text).slice(0, 16);
}

/** Empty for an empty cell. */
export function partDigest(text: string | undefined): string {
  return text?.trim() ? digestOf(text.trim()) : '';
}

export function partDigests(parts: EntryParts): Record<string, string> {
  const present = DRAFT_PARTS.filter((part) => parts[part] !== undefined);
  return Object.fromEntries(present.map((part) => [part, partDigest(parts[part])]));
}

/** What a story remembers of its import. The digests tell later whether its draft or title was changed here. */
export function importRecord({ entry, source }: Arrival): Imported {
  return {
    key: `${source}#${entry.key ?? ''}`,
    digest: `${digestOf(entry.draft)}:${digestOf(entry.title)}`,
    ...(entry.parts && { parts: partDigests(entry.parts) }),
    ...(entry.kind && { kind: entry.kind }),
  };
}

export function readRecord({ imported }: Story): {
  source: string;
  key: string;
  draft?: string;
  title?: string;
} {
  const [, source = '', key = ''] = /^(.*)#([^#]*)$/s.exec(imported?.key ?? '') ?? [];
  const [draft, title] = imported?.digest.split(':') ?? [];
  return { source, key, draft, title };
}
