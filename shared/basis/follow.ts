import { partAnswered } from '../story/clause-answers';
import { isInPlace, outcomeOf } from '../story/decisions';
import { isNarrowed, isWithdrawn, notRejected, type Ground, type Item, type Stamp } from '../story/item';
import { itemsOf, type Story, type StoryItem } from '../story/story';
import { ITEM_LISTS, type ItemList } from '../story/item-kinds';
import { digest } from '../tables/digest';
import { rewriteScenarios } from '../tables/table-scenarios';
import { rememberDraftGrounds, restoreDraftGrounds } from './approved-grounds';
import { carryOver } from './carry-over';
import { isDispute, Present, rebase, type Change } from './changes';
import { followsClaims, joinClaimsAndColumns, tidyTablesOfClaims } from './column-claims';
import { asDecision, followRenamedRows } from './disputes';
import { claimGround, clauseGround, decisionGround } from './grounds';
import { detach } from './stale';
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
  claim: 'Its claim has changed',
  column: 'Its column has changed',
  scenario: 'Its scenario has changed',
  source: 'Its source has changed',
};

// What an item rests on comes before it.
const ORDER: ItemList[] = ['claims', 'tables', 'questions', 'scenarios'];
const LISTS = [...ORDER, ...ITEM_LISTS.filter((list) => !ORDER.includes(list))];

function wordsOf(item: StoryItem): string {
  if ('gherkin' in item) return item.gherkin;
  if ('rules' in item)
    return JSON.stringify([
      item.name,
      item.hitPolicy,
      item.conditions,
      item.outcomes,
      item.rules,
      item.action,
    ]);
  return 'options' in item ? JSON.stringify([item.text, item.resolution]) : 'text' in item ? item.text : '';
}

function restOn(item: Item, on: Ground['on'], ground?: Ground): void {
  const basis = [...(item.basis ?? []).filter((other) => other.on !== on), ...(ground ? [ground] : [])];
  item.basis = basis.length > 0 ? basis : undefined;
}

/** An exception that code added to a claim is no reply to an answer that went against it. */
function noteRewording(item: Item, changes: Change[]): void {
  if (isNarrowed(item))
    return rebase(
      item,
      changes.filter((change) => !isDispute(change)),
    );
  rebase(item, changes);
  item.basis &&= item.basis.map(asDecision);
}

/** Whatever this step decided or reworded is a person's from now on, and they did so with its present basis in view. */
function noteTouches(before: Story, story: Story, { together, approval }: Following): void {
  const earlier = new Map(itemsOf(before).map((item) => [item.id, item]));
  const claims = new Map(notRejected(story.claims).map((claim) => [claim.id, claim]));
  const present = new Present(story);
  const former = new Present(before);
  // What was stale before this step stays so.
  const broughtAbout = (item: Item, was: Item): Change[] => {
    const known = new Set(former.changesUnder(was).map((change) => JSON.stringify(change)));
    return present
      .changesUnder(item)
      .filter((change) => change.was.on !== 'draft' && !known.has(JSON.stringify(change)));
  };
  const isShortened = JSON.stringify(before.frame) !== JSON.stringify(story.frame);
  for (const item of itemsOf(story)) {
    const was = earlier.get(item.id);
    if ('gherkin' in item && (was && 'gherkin' in was ? was.claim : undefined) !== item.claim) {
      const claim = claims.get(item.claim ?? '');
      restOn(item, 'claim', claim && claimGround(claim));
    }
    if ('part' in item && !was) restOn(item, 'clause', clauseGround(story, item.part));
    if (!was) continue;
    // A scenario that only gave its first steps to a Background says what it did.
    const isReworded = wordsOf(was) !== wordsOf(item) && !(isShortened && !together);
    const isDecided = JSON.stringify(was.decided) !== JSON.stringify(item.decided);
    const isRecord = 'options' in item && isInPlace(item) && item.state !== 'rejected';
    if ((isReworded || isDecided) && !isRecord) item.follows = undefined;
    // Editing one cell says nothing about the rest of a table.
    if (isReworded && !together && !('rules' in item)) noteRewording(item, present.changesUnder(item));
    else if (together && item.state === 'accepted' && !isRecord) rebase(item, broughtAbout(item, was));
    if (approval && !together) rememberDraftGrounds(item, was, approval);
    else if (approval && isReworded) restoreDraftGrounds(item, approval);
    // What was made from a discarded answer goes with it.
    if (together && item.state === 'proposed' && broughtAbout(item, was).length > 0) item.follows = true;
    if (isReworded && together && 'gherkin' in item && item.covers) item.covers.written = undefined;
  }
}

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
  // Any other dispute is for a person to look at.
  const changes = all.filter((change) => !isDispute(change));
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
  noteTouches(before, story, how);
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
}
