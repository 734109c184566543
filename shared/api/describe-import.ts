import { plural } from '../text/plural';
import type { ImportedStory, ImportAction, UndoneImport } from './import';

const WORDS: [ImportAction, string][] = [
  ['added', 'new'],
  ['updated', 'updated'],
  ['unchanged', 'unchanged'],
  ['kept', 'kept as written here'],
];

/** Such as "5 stories: 3 new, 2 unchanged". */
export function describeImport(stories: Pick<ImportedStory, 'outcome'>[]): string {
  const counts = WORDS.flatMap(([outcome, word]) => {
    const count = stories.filter((story) => story.outcome === outcome).length;
    return count > 0 ? `${count.toLocaleString('en')} ${word}` : [];
  });
  return [plural(stories.length, 'story', 'stories'), ...(counts[0] ? [counts.join(', ')] : [])].join(': ');
}

export function describeUndo({ stories }: UndoneImport): string {
  const words = { removed: 'removed', restored: 'put back', left: 'left with later work' };
  const counts = Object.entries(words).flatMap(([outcome, word]) => {
    const count = stories.filter((story) => story.outcome === outcome).length;
    return count > 0 ? `${plural(count, 'story', 'stories')} ${word}` : [];
  });
  return `Undid the import${counts[0] ? `: ${counts.join(', ')}` : ''}.`;
}

/** The stories that an import brings something for. The app's button and its message both count these. */
export function withNews<T extends Pick<ImportedStory, 'outcome' | 'conflict'>>(stories: T[]): T[] {
  return stories.filter(({ outcome, conflict }) => outcome === 'added' || outcome === 'updated' || conflict);
}
