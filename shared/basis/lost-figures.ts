import { keyOf, partsOf } from '../draft/draft-parts';
import { decisionsOf, isInPlace } from '../story/decisions';
import { accepted, KEPT, notRejected, type Ground } from '../story/item';
import { isUrgent } from '../story/question';
import { itemsOf, type Story, type StoryItem } from '../story/story';
import { digest } from '../tables/digest';
import { differingFigures, figuresIn, isAmong, type Figure } from '../text/figures';
import { Present } from './changes';
import { dependsOn, figuresOf, figuresSetBy, repeatsFigure } from './item-figures';
import { wordsOf } from './item-words';

/** A figure that one step took out of the draft or, with an id, out of that answer or item. */
interface Loss {
  figure: Figure;
  id?: string;
  /** Tells the draft's passages apart, whatever their digits. */
  digest?: string;
  /** A stale rule only caught up with its basis, so the owner may have looked at other items since. */
  isLate?: boolean;
}

function lostByDraft(before: Story, story: Story): Loss[] {
  // A sentence that is still being typed has set nothing.
  const grounds = notRejected(itemsOf(before)).flatMap(({ basis = [] }) => basis);
  const used = new Set(grounds.filter(({ on }) => on === 'draft').map(keyOf));
  const standing = figuresSetBy(story);
  return partsOf(before).flatMap(({ kind, key, text }) =>
    (kind !== 'scenarios' && used.has(key) ? figuresIn(text) : [])
      .filter((figure) => !isAmong(standing, figure))
      .map((figure) => ({ figure, digest: digest(key.replace(/[\d.,:]/g, '')) })),
  );
}

function lostByAnswers(before: Story, story: Story): Loss[] {
  return decisionsOf(before).flatMap((question) => {
    const { id } = question;
    const said = isInPlace(question) ? [] : figuresSetBy(before, id);
    if (said.length === 0) return [];
    // The story's side of a contradiction stands or falls with the next answer.
    const standing = [...figuresSetBy(story, id), ...(isUrgent(question) ? figuresSetBy(story) : [])];
    return said.flatMap((figure) => (isAmong(standing, figure) ? [] : { figure, id }));
  });
}

function lostByRules(before: Story, story: Story, reworded: Set<StoryItem>): Loss[] {
  const earlier = new Map(accepted([...before.claims, ...before.tables]).map((one) => [one.id, one]));
  return accepted([...story.claims, ...story.tables]).flatMap((rule) => {
    const was = reworded.has(rule) && earlier.get(rule.id);
    const replaced = was ? differingFigures(figuresOf(before, was), figuresOf(story, rule)) : [];
    if (!was || replaced.length === 0) return [];
    const isLate = new Present(before).changesUnder(was).length > 0;
    return replaced.map((figure) => ({ figure, id: rule.id, isLate }));
  });
}

/** It hears of the change through its column or its claim, or is stale over what stood in that figure's place before. */
function isTold(story: Story, item: StoryItem, loss: Loss): boolean {
  const { figure } = loss;
  const says = ({ text }: Ground): boolean => isAmong(figuresIn(text), figure);
  const isAlike = (ground: Ground): boolean =>
    ground.on === 'figure' &&
    ground.id === loss.id &&
    ground.digest === loss.digest &&
    figuresIn(ground.text)[0]?.unit === figure.unit &&
    !isAmong(figuresOf(story, item), figure);
  return (
    (item.basis ?? []).some((ground) => ground.on === 'column' || (ground.on === 'claim' && says(ground))) ||
    new Present(story).changesUnder(item).some(({ was }) => was.on === 'dispute' || says(was) || isAlike(was))
  );
}

function isAffected(story: Story, item: StoryItem, loss: Loss): boolean {
  const { figure, isLate } = loss;
  const depends = isLate
    ? item.decided?.why !== KEPT && isAmong(figuresOf(story, item), figure)
    : dependsOn(story, item, figure);
  return depends && !isTold(story, item, loss);
}

/** New words settle the matter, unless they still have the very figure. */
function forgetSettled(story: Story, item: StoryItem): void {
  const basis = item.basis?.filter((ground) => ground.on !== 'figure' || repeatsFigure(story, item, ground));
  if (basis?.length !== item.basis?.length) item.basis = basis?.length ? basis : undefined;
}

/**
 * A figure is often repeated far from where it was set. When a step changes it there, each item that the step left
 * alone and that depends on it comes to rest on it, and so is stale. Changes `story` in place.
 */
export function noteLostFigures(before: Story, story: Story): void {
  const earlier = new Map(itemsOf(before).map((item) => [item.id, wordsOf(item)]));
  const items = notRejected(itemsOf(story));
  const reworded = new Set(items.filter((item) => earlier.get(item.id) !== wordsOf(item)));
  const all = [
    ...lostByDraft(before, story),
    ...lostByAnswers(before, story),
    ...lostByRules(before, story, reworded),
  ];
  // A claim that follows the draft loses the same figure, and that is one change.
  const losses = all.filter((loss) => all.find(({ figure }) => isAmong([figure], loss.figure)) === loss);
  for (const item of items) {
    if (reworded.has(item)) forgetSettled(story, item);
    else
      for (const loss of losses)
        if (isAffected(story, item, loss))
          item.basis = [
            ...(item.basis ?? []),
            { on: 'figure', id: loss.id, text: loss.figure.text, digest: loss.digest },
          ];
  }
}
