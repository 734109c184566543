import type { Source, SourceExcerpt } from '../../shared/sources/source';
import { splitPassages } from './excerpts';
import { fitting, ranked } from './rank';

/** A source before any of it is chosen. */
export type WholeSource = Omit<Source, 'excerpts' | 'cut'> & { text: string };

const sizeOf = ({ text, heading = '' }: SourceExcerpt): number => text.length + heading.length;
const wordsOf = ({ text, heading = '' }: SourceExcerpt): string => `${heading}\n${text}`;
const inOrder = (excerpts: SourceExcerpt[]): SourceExcerpt[] => excerpts.sort((a, b) => a.line - b.line);

function passagesOf({ file, text }: WholeSource): SourceExcerpt[] {
  return splitPassages(file, text).map(({ line, text, heading }) => ({ line, text, heading }));
}

function whole({ text, ...source }: WholeSource): Source {
  return { ...source, excerpts: [{ line: 1, text: text.trimEnd() }] };
}

function cutTo({ text, ...source }: WholeSource, excerpts: SourceExcerpt[]): Source {
  return { ...source, cut: true, excerpts: inOrder(excerpts) };
}

/** For sources that a person picked. Each gets an equal share, and what a short one leaves goes to the longer. */
export function shareOut(sources: WholeSource[], subject: string, budget: number): Source[] {
  const chosen = new Map<WholeSource, Source>();
  let room = budget;
  for (const source of [...sources].sort((a, b) => a.text.length - b.text.length)) {
    const share = Math.floor(room / (sources.length - chosen.size));
    room -= Math.min(share, source.text.length);
    if (source.text.length <= share) {
      chosen.set(source, whole(source));
      continue;
    }
    const passages = passagesOf(source);
    const best = new Set([...ranked(passages, wordsOf, subject, 1), ...passages]);
    chosen.set(source, cutTo(source, fitting([...best], sizeOf, share)));
  }
  return sources.flatMap((source) => chosen.get(source) ?? []);
}

/** For sources that may have nothing to do with the story: all if they fit, and else the closest passages of any. */
export function closestOf(sources: WholeSource[], subject: string, budget: number): Source[] {
  if (sources.reduce((sum, { text }) => sum + text.length, 0) <= budget) return sources.map(whole);
  const passages = new Map(sources.map((source) => [source, passagesOf(source)]));
  const kept = new Set(fitting(ranked([...passages.values()].flat(), wordsOf, subject), sizeOf, budget));
  return [...passages].flatMap(([source, all]) => {
    const excerpts = all.filter((passage) => kept.has(passage));
    if (excerpts.length === 0) return [];
    return { ...cutTo(source, excerpts), cut: excerpts.length < all.length };
  });
}
