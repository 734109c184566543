import { claimGround } from '../basis/grounds';
import { Failure } from '../contract/failure';
import { backgroundOf, lessBackgrounds, withRuleBackground } from '../story/backgrounds';
import { proposedClaim } from '../story/by-claim';
import { findItem } from '../story/item';
import { rankOf, type Question } from '../story/question';
import type { Scenario, Statement, Story } from '../story/story';
import { quoted } from '../text/plain-text';
import type { Edit } from './edits';
import { cardsAt, claimAbove, listHolding, movableIn, type Movable } from './places';

/** A scenario is exported under its claim, so this move would lock a claim that nobody chose. */
export function refuseProposedClaim(story: Story, item: string, to?: string | null): void {
  const scenario = story.scenarios.find(({ id }) => id === item);
  const claim = proposedClaim(story, to);
  if (scenario?.state !== 'accepted' || !claim || scenario.claim === to) return;
  throw new Failure(
    'invalid-input',
    `Accept the claim ${quoted(claim.text)} first: it is only proposed. Nothing was moved.`,
  );
}

/** Puts a scenario, and any other words that are proposed for it, under a claim or under none. */
export function fileScenario(story: Story, scenario: Scenario, claim: Statement | undefined): void {
  const rewordings = story.scenarios.filter(
    (other) => other.revises === scenario.id && other.state === 'proposed' && other.claim === scenario.claim,
  );
  scenario.gherkin = withRuleBackground(story, scenario);
  for (const moved of [scenario, ...rewordings]) moved.claim = claim?.id;
}

function fileQuestion(story: Story, question: Question, claim: Statement | undefined): void {
  question.claim = claim?.id ?? null;
  if (story.claims.some(({ id }) => id === question.about)) question.about = claim?.id;
  if (!question.basis?.some(({ on }) => on === 'claim')) return;
  const basis = [
    ...question.basis.filter(({ on }) => on !== 'claim'),
    ...(claim ? [claimGround(claim)] : []),
  ];
  Object.assign(question, { basis: basis.length > 0 ? basis : undefined, follows: undefined });
}

/** Moves a card to a claim, to a place among its neighbours, or both. No other item changes its place in the story. */
export function moveItem(story: Story, edit: Extract<Edit, { type: 'move' }>): void {
  const list = listHolding(story, edit.item);
  if (!list)
    throw new Failure('not-found', `This story has no claim, scenario or question with the id ${edit.item}.`);
  const onMap = (cards: Movable[], id: string, what: string): Movable => {
    const card = cards.find((one) => one.id === id);
    if (card) return card;
    throw new Failure('changed-meanwhile', `${what} is no longer there. Nothing was moved.`);
  };
  const item = onMap(movableIn(story, list), edit.item, 'That card');
  if (edit.claim !== undefined && edit.claim !== claimAbove(story, item)) {
    if (list === 'claims') throw new Failure('invalid-input', 'A claim cannot stand under another claim.');
    if (edit.claim) onMap(movableIn(story, 'claims'), edit.claim, 'That claim');
    refuseProposedClaim(story, item.id, edit.claim);
    const claim = edit.claim ? findItem(story.claims, edit.claim) : undefined;
    if ('gherkin' in item) fileScenario(story, item, claim);
    else if ('options' in item) fileQuestion(story, item, claim);
    // Steps that the new rule's Background runs would otherwise run twice.
    if ('gherkin' in item && claim && backgroundOf(story, claim.id))
      item.gherkin = lessBackgrounds(story, item.gherkin, claim.id);
  }
  const beside = edit.before ?? edit.after;
  if (!beside || beside === item.id) return;
  const neighbour = onMap(
    cardsAt(story, list, claimAbove(story, item)),
    beside,
    'The card beside that place',
  );
  const items: Movable[] = story[list];
  items.splice(items.indexOf(item), 1);
  items.splice(items.indexOf(neighbour) + (edit.before ? 0 : 1), 0, item);
  if ('options' in item && 'options' in neighbour && rankOf(item) !== rankOf(neighbour))
    item.rank = rankOf(neighbour);
}
