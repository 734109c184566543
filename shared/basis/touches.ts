import { isInPlace, outcomeOf } from '../story/decisions';
import { isNarrowed, notRejected, type Ground, type Item } from '../story/item';
import { itemsOf, type Story, type StoryItem } from '../story/story';
import { differingFigures, figuresIn, isAmong } from '../text/figures';
import { rememberDraftGrounds, restoreDraftGrounds } from './approved-grounds';
import { isDispute, needsAPerson, Present, rebase, type Change } from './changes';
import { asDecision } from './disputes';
import { claimGround, clauseGround } from './grounds';
import { wordsOf } from './item-words';

function restOn(item: Item, on: Ground['on'], ground?: Ground): void {
  const basis = [...(item.basis ?? []).filter((other) => other.on !== on), ...(ground ? [ground] : [])];
  item.basis = basis.length > 0 ? basis : undefined;
}

/** The item still states a figure that this change replaced. */
function isLeftBehind(item: StoryItem, { was, now }: Change): boolean {
  const replaced = differingFigures(figuresIn(was.text), figuresIn(now?.text ?? ''));
  return figuresIn(wordsOf(item)).some((one) => isAmong(replaced, one));
}

/** An exception that code added to a claim is no reply to an answer that went against it. */
function noteRewording(item: StoryItem, changes: Change[]): void {
  if (isNarrowed(item))
    return rebase(
      item,
      changes.filter((change) => !needsAPerson(change)),
    );
  rebase(
    item,
    changes.filter((change) => isDispute(change) || !(needsAPerson(change) || isLeftBehind(item, change))),
  );
  item.basis &&= item.basis.map(asDecision);
}

/** Whatever this step decided or reworded is a person's from now on, and they did so with its present basis in view. */
export function noteTouches(before: Story, story: Story, together?: boolean, approval?: string): void {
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

/** A claim that is given the figures of an answer about it agrees with that answer, which therefore stands. */
export function noteAgreements(before: Story, story: Story): void {
  for (const question of story.questions) {
    const [was, claim] = [before, story].map(({ claims }) => claims.find(({ id }) => id === question.about));
    if (!was || !claim || !question.basis?.some(({ on, text }) => on === 'claim' && text === was.text))
      continue;
    const given = differingFigures(figuresIn(claim.text), figuresIn(was.text));
    const answered = figuresIn(outcomeOf(question) ?? '');
    if (given.length > 0 && given.every((one) => isAmong(answered, one)))
      restOn(question, 'claim', claimGround(claim));
  }
}
