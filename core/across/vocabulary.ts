import { describeTerm, lookAlikes, termsOf, type Term } from '../../shared/across/vocabulary';
import type { Vocabulary } from '../../shared/across/views';
import { stemsOf } from '../../shared/text/words';
import type { Workspace } from '../workspace/workspace';
import { Backlog } from './backlog';

export function vocabularyOf({ tables, names, unreadable }: Backlog): Vocabulary {
  const terms = termsOf(tables, names);
  return { terms, namings: names.namings, lookAlikes: lookAlikes(terms, names), unreadable };
}

const MOST_CHARACTERS = 4000;

/** The vocabulary for a model's request, or '' when there is none. Of a large one, the names that `about` uses come first. */
export function describeVocabulary(workspace: Workspace, about = ''): string {
  const { tables, names } = Backlog.glance(workspace);
  const said = stemsOf(about);
  const share = ({ name, otherNames }: Term): number =>
    Math.max(
      ...[name, ...otherNames].map((one) => {
        const words = [...stemsOf(one)];
        return words.filter((word) => said.has(word)).length / (words.length || 1);
      }),
    );
  const ranked = termsOf(tables, names)
    .map((term) => ({ term, share: share(term), line: `- ${describeTerm(term)}` }))
    .sort((a, b) => b.share - a.share);
  let room = MOST_CHARACTERS;
  const shown = ranked.filter(({ line }) => line.length < room && (room -= line.length + 1) >= 0);
  const section = (heading: string, role: Term['role']): string[] => {
    const lines = shown.flatMap(({ term, line }) => (term.role === role ? line : []));
    return lines.length > 0 ? [heading, ...lines] : [];
  };
  const rest =
    ranked.length > shown.length ? [`${ranked.length - shown.length} more names are not shown.`] : [];
  return [...section('Outcomes:', 'outcome'), ...section('Conditions:', 'condition'), ...rest].join('\n');
}
