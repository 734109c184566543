import { capitalised, SENTENCE_END, shortened } from '../text/plain-text';
import { UNSPACED_WORDINGS } from './clause-unspaced';
import { CLAUSE_WORDINGS } from './clause-wording';
import { accepted } from './item';
import { readClause, type Clause } from './read-clause';
import { clausePartSchema, type ClausePart, type Story } from './story';

/** In a bug or a task, “we need to” is a remark: only a clause that names who and what is one. */
export function draftClause({ draft, kind }: Pick<Story, 'draft' | 'kind'>): Clause {
  const clause = readClause(draft);
  return kind && !(clause.actor && clause.capability) ? readClause('') : clause;
}

/** What the draft says, except where somebody accepted other words. */
export function clauseOf(story: Story): Clause {
  const clause = draftClause(story);
  for (const { part, text } of accepted(story.clause)) clause[part] = text;
  return clause;
}

/** The words that stand before a part. */
export function clauseLead(part: ClausePart, text: string, language: string): string {
  const wording = [...CLAUSE_WORDINGS, ...UNSPACED_WORDINGS].find(
    (candidate) => candidate.language === language,
  );
  if (wording && language !== 'en') return wording.says[clausePartSchema.options.indexOf(part)] ?? '';
  if (part !== 'actor') return part === 'capability' ? 'I want' : 'So that';
  if (/^(an?|the|my|our|any|every|some\w+)\b/i.test(text)) return 'As';
  return /^([aeio]|un(?!i)|up)/i.test(text) ? 'As an' : 'As a';
}

/** The parts that there are, as one sentence. */
export function clauseSentence(clause: Clause, language: string): string {
  const parts = clausePartSchema.options.flatMap((part) => {
    const text = clause[part];
    return text ? `${clauseLead(part, text, language)} ${text}` : [];
  });
  return parts.length > 0 ? `${parts.join(', ').replace(', So that ', ', so that ')}.` : '';
}

const SHORT_TITLE = 80;
// Only a text without any sentence end gets this far.
const TITLE_LENGTH = 300;

/** A story that nobody has named goes by what it asks for, or else by its first sentence. */
export function titleOf(story: Pick<Story, 'title' | 'draft'> & Partial<Pick<Story, 'clause'>>): string {
  if (story.title.trim()) return story.title.trim();
  const answered = accepted(story.clause ?? []).find(({ part, follows }) => part === 'capability' && follows);
  const want = (answered?.text ?? readClause(story.draft).capability)?.replace(/^to (be able to )?/i, '');
  const line = (want ?? story.draft.trim().split('\n')[0] ?? '').replace(/^#+\s*/, '').replace(/\s+/g, ' ');
  const end = line.length > SHORT_TITLE ? SENTENCE_END.exec(line)?.index : undefined;
  return capitalised(shortened(line.slice(0, end), TITLE_LENGTH)) || 'Untitled story';
}
