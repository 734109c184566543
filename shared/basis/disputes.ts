import { keyOf, partsOf } from '../draft/draft-parts';
import { outcomeOf } from '../story/decisions';
import { isNarrowed, notRejected, type Ground, type Item } from '../story/item';
import type { Question } from '../story/question';
import { sideOf } from '../story/sides';
import type { Statement, Story } from '../story/story';
import type { Rule } from '../story/table';
import { describeColumn } from '../tables/describe-column';
import { isAny } from '../tables/read-cell';
import { differingFigures, figuresIn, isAmong, type Figure } from '../text/figures';
import { hasWords } from '../text/quotable-text';
import { partsQuoted } from './grounds';
import { figuresOf } from './item-figures';

/** A contradiction whose answer does not keep the story's side, or may not. */
export interface Dispute {
  question: Question;
  answer: string;
  /** The answer is known to give that side up. */
  isLost: boolean;
  /** The keys of the parts of the draft that hold the contradicted words, and of those that did before an edit. */
  quoted: Set<string>;
  edited: Set<string>;
  /** The id of the contradicted column. */
  column?: string;
  /** The figures in the contradicted words that the answer overrules. */
  figures: Figure[];
}

/** How an item rests on contradicted words: it says them, it may say them, or its claim or column does. */
export type Bearing = 'says' | 'may-say' | 'follows';

/** Those for which the answer has others, or else all that it gives up. */
function overruledFigures(says: string, answer: string, isLost: boolean): Figure[] {
  const [said, answered] = [figuresIn(says), figuresIn(answer)];
  const replaced = differingFigures(said, answered);
  return replaced.length > 0 || !isLost ? replaced : said.filter((one) => !isAmong(answered, one));
}

export function disputesIn(story: Story): Dispute[] {
  return story.questions.flatMap((question): Dispute | [] => {
    const side = sideOf(question);
    const { about, says = '', basis = [] } = question;
    // A clash with an answer replaces that answer, and what rests on it follows from there.
    if (!side || side === 'kept' || story.questions.some(({ id }) => id === about)) return [];
    const table = story.tables.find(({ id }) => id === about);
    const asked = new Set(basis.flatMap((ground) => (ground.on === 'draft' ? keyOf(ground) : [])));
    const lying = says
      ? [...partsQuoted(story, says, 'claims'), ...partsQuoted(story, says, 'scenarios')]
      : [];
    const [answer, isLost] = [outcomeOf(question) ?? '', side === 'given-up'];
    return {
      ...{ question, answer, isLost },
      // A table's other columns share their thresholds with the contradicted one.
      figures: table ? [] : overruledFigures(says, answer, isLost),
      quoted: new Set(lying.map(({ key }) => key)),
      edited: new Set(partsOf(story).flatMap(({ key }) => (asked.has(key) ? key : []))),
      column: table?.rules.find((rule) => describeColumn(table, rule) === says)?.id,
    };
  });
}

/** A contradiction knows its column by its words, so those follow when a row is renamed or moved. */
export function followRenamedRows(before: Story, story: Story): void {
  const cellsOf = ({ when, then }: Rule): string =>
    [...when, ...then]
      .filter((cell) => !isAny(cell))
      .sort()
      .join('\n');
  for (const question of story.questions) {
    const [old, table] = [before, story].map(({ tables }) => tables.find(({ id }) => id === question.about));
    const was = old?.rules.find((rule) => describeColumn(old, rule) === question.says);
    const rule = table?.rules.find(({ id }) => id === was?.id);
    if (table && was && rule && cellsOf(was) === cellsOf(rule)) question.says = describeColumn(table, rule);
  }
}

/** It was written from the answer, or a person has kept it with that answer in view. */
function hasHeard({ basis = [] }: Item, { question, answer }: Dispute): boolean {
  return basis.some(
    ({ on, id, text }) => id === question.id && (on === 'decision' || (on === 'dispute' && text === answer)),
  );
}

/** It states an overruled figure, and no person wrote it since the answer. */
function holdsFigure(story: Story, item: Item, { question, figures }: Dispute): boolean {
  if (figures.length === 0) return false;
  const { origin } = item;
  if (origin.kind === 'answered' && !isNarrowed(item) && origin.at > (question.resolution?.at ?? ''))
    return false;
  return figuresOf(story, item).some((one) => isAmong(figures, one));
}

/** One passage can give several claims. Where another has the contradicted words, this one's own may be beyond dispute. */
function bearingOnPassage(story: Story, item: Item, { question, quoted }: Dispute): Bearing | undefined {
  const isOnPassage = ({ basis = [] }: Item): boolean =>
    basis.some((ground) => ground.on === 'draft' && quoted.has(keyOf(ground)));
  if (!isOnPassage(item)) return undefined;
  const { says = '' } = question;
  const isQuoted = ({ origin, text }: Statement): boolean => {
    const own = origin.kind === 'stated' ? origin.quote : text;
    return hasWords(own, says) || hasWords(says, own);
  };
  const claims = story.claims.filter(isOnPassage);
  const claim = claims.find(({ id }) => id === item.id);
  if (!claim || isQuoted(claim) || !claims.some(isQuoted)) return 'says';
  return claim.origin.kind === 'stated' ? undefined : 'may-say';
}

export function bearingOf(story: Story, item: Item, dispute: Dispute): Bearing | undefined {
  // A question says nothing, and a rewording or a retirement may be the very cure.
  if ('options' in item || (item.revises ?? item.retires) || hasHeard(item, dispute)) return undefined;
  const { basis = [] } = item;
  const keys = basis.flatMap((ground) => (ground.on === 'draft' ? keyOf(ground) : []));
  const isNamed = item.id === dispute.question.about;
  const direct = isNamed && !('rules' in item) ? 'says' : bearingOnPassage(story, item, dispute);
  if (direct) return direct;
  const isEdited = keys.some((key) => dispute.edited.has(key) && !dispute.quoted.has(key));
  if (isEdited || (isNamed && dispute.column)) return 'may-say';
  const bears = (one: Item | undefined): boolean => Boolean(one && bearingOf(story, one, dispute));
  const claimOf = (id?: string): Item | undefined => notRejected(story.claims).find((one) => one.id === id);
  const isDisputed = ({ on, id, table: owner }: Ground): boolean => {
    if (on === 'claim') return bears(claimOf(id));
    const table = on === 'column' ? story.tables.find((one) => one.id === owner) : undefined;
    if (!table || hasHeard(table, dispute)) return false;
    if (id === dispute.column) return true;
    // A claim that was written from a column rests on no other claim.
    return 'gherkin' in item && bears(claimOf(table.rules.find((rule) => rule.id === id)?.claim));
  };
  if (basis.some(isDisputed)) return 'follows';
  // What rests on a column, or on a claim that a person has kept, stands or falls with that.
  const isVouched = basis.some(
    ({ on, id }) => on === 'column' || (on === 'claim' && hasHeard(claimOf(id) ?? item, dispute)),
  );
  return !isVouched && holdsFigure(story, item, dispute) ? 'may-say' : undefined;
}

/** Words that were written with an answer in view rest on it, whichever side it comes to take. */
export function asDecision(ground: Ground): Ground {
  return ground.on === 'dispute' ? { ...ground, on: 'decision', partly: true } : ground;
}
