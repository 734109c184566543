import { closestTo } from '../../shared/basis/changes';
import type { SourceChange } from '../../shared/basis/stale';
import { oneLine } from '../../shared/markdown/print';
import { quotePattern } from '../../shared/sources/find-quotation';
import { accepted, notRejected } from '../../shared/story/item';
import { itemsOf, type Story, type StoryItem } from '../../shared/story/story';
import { SENTENCE_END } from '../../shared/text/plain-text';
import type { Workspace } from '../workspace/workspace';
import { CONVERTED, digestOfDocument } from './formats/kinds';
import { passagesNow } from './source-changed';

interface Cited {
  file: string;
  quote: string;
  digest?: string;
}

const UNCHECKED = 'This file has changed since it was quoted.\nCheck that it still says this.';

function citationsOf(item: StoryItem): Cited[] {
  const source = 'options' in item ? item.resolution?.source : undefined;
  const grounds = (item.basis ?? []).flatMap(({ on, id, text, digest }) =>
    on === 'source' && id ? { file: id, quote: text, digest } : [],
  );
  const all = [...(source?.kind === 'cited' ? [source] : []), ...grounds];
  return [...new Map(all.map((each) => [`${each.file}\n${each.quote}`, each])).values()];
}

function digestNow(workspace: Workspace, file: string): string | undefined {
  try {
    const bytes = workspace.readBytes(file);
    return bytes ? digestOfDocument(bytes, file) : undefined;
  } catch {
    return undefined;
  }
}

/** A PDF or a Word file is too slow to search at each look at a story, so what cites one rests on its digest. */
export function pinCitedDocuments(workspace: Workspace, story: Story): void {
  for (const item of notRejected(itemsOf(story))) {
    for (const { file, quote, digest: pinned } of citationsOf(item)) {
      const digest = !pinned && CONVERTED.test(file) && digestNow(workspace, file);
      if (!digest) continue;
      const others = (item.basis ?? []).filter(({ id, text }) => id !== file || text !== quote);
      item.basis = [...others, { on: 'source', id: file, text: quote, digest }];
    }
  }
}

/** Undefined while the file holds the quotation. Otherwise the words that are most like it, or null. */
function wordsInstead(workspace: Workspace, { file, quote, digest }: Cited): string | null | undefined {
  if (CONVERTED.test(file)) {
    const now = digestNow(workspace, file);
    return !now ? null : digest && digest !== now ? UNCHECKED : undefined;
  }
  try {
    const now = passagesNow(workspace, file);
    if (quotePattern(quote)?.test(now.text) ?? now.text.includes(quote)) return undefined;
    const parts = now.passages.flatMap(({ text }) => [
      text,
      ...text.split('\n'),
      ...text.split(SENTENCE_END),
    ]);
    return (
      closestTo(
        quote,
        parts.map((part) => ({ text: oneLine(part) })),
      )?.text ?? null
    );
  } catch {
    return null;
  }
}

/**
 * What has changed in the sources under a story's accepted items, for `staleItems`. Moving or rewrapping a quotation is
 * no change. `known` are the changes that its briefs have reported, which are returned too and not told twice.
 */
export function citedChanges(workspace: Workspace, story: Story, known: SourceChange[] = []): SourceChange[] {
  const nameOf = (file: string): string =>
    story.attachments?.find((attachment) => (attachment.text ?? attachment.file) === file)?.name ?? file;
  const others = accepted(itemsOf(story)).filter(({ id }) => !known.some(({ item }) => item === id));
  const changes = others.flatMap((item) =>
    citationsOf(item).flatMap((cited): SourceChange | [] => {
      const after = wordsInstead(workspace, cited);
      return after === undefined
        ? []
        : { item: item.id, what: nameOf(cited.file), before: cited.quote, after };
    }),
  );
  return [...known, ...changes];
}
