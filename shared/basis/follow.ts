import { partAnswered } from '../story/clause-answers';
import { outcomeOf } from '../story/decisions';
import { isWithdrawn, type Ground, type Item, type Stamp } from '../story/item';
import { type Story, type StoryItem } from '../story/story';
import { ITEM_LISTS, type ItemList } from '../story/item-kinds';
import { digest } from '../tables/digest';
import { rewriteScenarios } from '../tables/table-scenarios';
import { carryOver } from './carry-over';
import { needsAPerson, Present, rebase, type Change } from './changes';
import { followsClaims, joinClaimsAndColumns, tidyTablesOfClaims } from './column-claims';
import { followRenamedRows } from './disputes';
import { clauseGround, decisionGround } from './grounds';
import { wordsOf } from './item-words';
import { noteLostFigures } from './lost-figures';
import { detach } from './stale';
import { noteAgreements, noteTouches } from './touches';
import { updateOf } from './updates';

export interface Following {
  stamp: Stamp;
  /** The story has an approval. A person then stands behind each accepted item, so the draft moves none of them. */
  approved: boolean;
  /** The digest of that approval. */
  approval?: string;
  /** The items were set as one piece, from an approval or a feature file, and so agree with each other. */
  together?: boolean;
}

const WHY_WITHDRAWN: Record<Ground['on'], string> = {
  draft: 'The draft no longer says this',
  clause: 'The draft’s value clause has changed',
  decision: 'The answer that it came from has changed',
  dispute: 'The answer to a contradiction went against it',
  figure: 'A figure in it has changed',
  claim: 'Its claim has changed',
  column: 'Its column has changed',
  scenario: 'Its scenario has changed',
  source: 'Its source has changed',
};

// What an item rests on comes before it.
const ORDER: ItemList[] = ['claims', 'tables', 'questions', 'scenarios'];
const LISTS = [...ORDER, ...ITEM_LISTS.filter((list) => !ORDER.includes(list))];

/** An answer to who, what or why fills that part of the value clause at once. */
function fillClause(before: Story, story: Story): void {
  for (const question of story.questions) {
    const answered = partAnswered(question, story.language);
    const was = answered && before.questions.find(({ id }) => id === question.id);
    if (!answered || (was && outcomeOf(was) === outcomeOf(question))) continue;
    // Its id follows from the question's, so that two clones which take in one answer write the same lines.
    const id = `c${digest(question.id)}`;
    const basis = [decisionGround(question), clauseGround(story, answered.part)];
    const isReplaced = (item: Story['clause'][number]): boolean =>
      item.id === id || (item.part === answered.part && item.state === 'accepted');
    story.clause = [
      ...story.clause.filter((item) => !isReplaced(item)),
      { id, state: 'accepted', ...answered, basis, follows: true },
    ];
  }
}

/** The state that it had before it was withdrawn. */
function formerState(story: Story, item: StoryItem): Item['state'] {
  if ('options' in item) return item.resolution ? 'accepted' : 'proposed';
  if ('part' in item && story.clause.some(({ part, state }) => part === item.part && state === 'accepted'))
    return 'proposed';
  return item.origin.kind === 'stated' || ('part' in item && item.origin.kind !== 'proposed')
    ? 'accepted'
    : 'proposed';
}

function follow(story: Story, list: ItemList, item: StoryItem, all: Change[], how: Following): void {
  const withdraw = ({ was }: Change): void => {
    if (item.state !== 'rejected')
      Object.assign(item, { state: 'rejected', decided: { ...how.stamp, why: WHY_WITHDRAWN[was.on] } });
  };
  const lost = all.find(({ withdraws }) => withdraws);
  if (lost && !(how.approved && item.state === 'accepted')) return withdraw(lost);
  const changes = all.filter((change) => !needsAPerson(change));
  const [first] = changes;
  const revive = (): void => {
    if (!isWithdrawn(item)) return;
    const state = how.approved && item.origin.kind === 'stated' ? 'proposed' : formerState(story, item);
    Object.assign(item, { state, decided: undefined });
  };
  if (!first) return revive();
  const isAccepted = item.state === 'accepted' && (!('options' in item) || item.origin.kind === 'stated');
  const isDraft = ({ was }: Change): boolean => was.on === 'draft' || was.on === 'clause';
  if (isAccepted && how.approved && changes.some(isDraft)) return;

  const update = updateOf(story, list, item, changes);
  if (update?.certain) {
    const words = wordsOf(item);
    Object.assign(item, update.fields, 'gherkin' in item && { doingNothing: undefined });
    // New words answer a change in its claim only if they make the same edit.
    const isAnswered = ({ was, now }: Change): boolean =>
      was.on !== 'claim' ||
      !now ||
      !isAccepted ||
      (carryOver(words, was.text, now.text) !== undefined &&
        carryOver(wordsOf(item), was.text, now.text) === undefined);
    detach(story, item, changes);
    rebase(item, changes.filter(isAnswered), true);
    return revive();
  }
  // The draft or a table still says it, whatever became of the claim that it was filed under.
  const isSaid = item.basis?.some(({ on }) => on === 'draft' || on === 'column');
  if (isSaid && changes.every(({ was }) => was.on === 'claim')) {
    revive();
    if (first.now) return;
    detach(story, item, changes);
    return rebase(item, changes);
  }
  // Its words live on in a form that code cannot vouch for, so a person is asked.
  const isUnsure = isAccepted && changes.every((change) => isDraft(change) && change.now);
  if (!isUnsure) withdraw(first);
}

/**
 * Carries one step, from `before` to `story`, through to what rests on it. An item that no person has touched follows
 * its basis, or is withdrawn; any other is left as it is, and so shows as stale. Changes `story` in place.
 */
export function followChanges(before: Story, story: Story, how: Following): void {
  followRenamedRows(before, story);
  noteTouches(before, story, how.together, how.approval);
  noteAgreements(before, story);
  if (!how.together) fillClause(before, story);
  if (!how.together) joinClaimsAndColumns(before, story, how.stamp);
  for (const list of LISTS) {
    const items: StoryItem[] = story[list].filter((item) => item.follows ?? followsClaims(item));
    if (items.length === 0) continue;
    const present = new Present(story);
    const changes = items.map((item) => present.changesUnder(item));
    items.forEach((item, at) => follow(story, list, item, changes[at] ?? [], how));
  }
  if (!how.together) rewriteScenarios(before, story, how.stamp);
  tidyTablesOfClaims(before, story);
  if (!how.together) noteLostFigures(before, story);
}
