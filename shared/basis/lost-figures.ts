import { keyOf, partsOf } from '../draft/draft-parts';
import { decisionsOf, isInPlace } from '../story/decisions';
import { accepted, KEPT, notRejected, type Ground, type Item } from '../story/item';
import { itemsOf, type Story, type StoryItem } from '../story/story';
import { differingFigures, figuresIn, isAmong, type Figure } from '../text/figures';
import { isDispute, Present } from './changes';
import { dependsOn, figuresOf, figuresSetBy, hasLostFigure } from './item-figures';
import { wordsOf } from './item-words';

/** A figure that one step took out of the draft or, with an id, out of that answer or item. */
interface Loss {
  figure: Figure;
  id?: string;
  /** A stale rule only caught up with its basis, so the owner may have looked at other items since. */
  isLate?: boolean;
}

const passagesUnder = (items: Item[]): Set<string> =>
  new Set(items.flatMap(({ basis = [] }) => basis.filter(({ on }) => on === 'draft').map(keyOf)));

const answersOf = (story: Story): Story['questions'] => decisionsOf(story).filter((one) => !isInPlace(one));

/** What the draft's rules and the answers say, apart from those that `item` was made of. */
function standingFigures(story: Story, item?: Item): Figure[] {
  const own = passagesUnder(item ? [item] : []);
  const parts = partsOf(story).filter(({ kind, key }) => kind !== 'scenarios' && !own.has(key));
  const answers = answersOf(story).filter((one) => !item?.basis?.some(({ id }) => id === one.id));
  return figuresIn([...parts, ...answers.map((one) => one.resolution)].map((one) => one?.text).join('\n'));
}

function lostByDraftOrAnswers(before: Story, story: Story): Loss[] {
  // A sentence that is still being typed has set nothing.
  const used = passagesUnder(notRejected(itemsOf(before)));
  const drafted = partsOf(before).filter(({ kind, key }) => kind !== 'scenarios' && used.has(key));
  const standing = standingFigures(story);
  return [
    ...drafted.flatMap(({ text }) => figuresIn(text).map((figure) => ({ figure }))),
    ...answersOf(before).flatMap(({ id }) => figuresSetBy(before, id).map((figure) => ({ figure, id }))),
  ].filter(({ figure }) => !isAmong(standing, figure));
}

function lostByRules(before: Story, story: Story): Loss[] {
  const earlier = new Map(accepted([...before.claims, ...before.tables]).map((one) => [one.id, one]));
  return accepted([...story.claims, ...story.tables]).flatMap((rule) => {
    const was = earlier.get(rule.id);
    const replaced = was ? differingFigures(figuresOf(before, was), figuresOf(story, rule)) : [];
    if (!was || replaced.length === 0) return [];
    const isLate = new Present(before).changesUnder(was).length > 0;
    const standing = standingFigures(story, rule);
    return replaced
      .filter((one) => !isAmong(standing, one))
      .map((figure) => ({ figure, id: rule.id, isLate }));
  });
}

/** It hears of the change through what it rests on, or has been asked about such a figure already. */
function isTold(story: Story, item: StoryItem, figure: Figure): boolean {
  return (item.basis ?? []).some((ground) => {
    const figures = figuresIn(ground.text);
    if (ground.on === 'figure') return figures[0]?.unit === figure.unit && hasLostFigure(story, item, ground);
    const isOwnExample = ground.on === 'draft' && 'gherkin' in item;
    return ground.on === 'column' || (!isOwnExample && isAmong(figures, figure));
  });
}

function isAffected(story: Story, item: StoryItem, { figure, isLate }: Loss): boolean {
  const depends = isLate
    ? item.decided?.why !== KEPT && isAmong(figuresOf(story, item), figure)
    : dependsOn(story, item, figure);
  return depends && !isTold(story, item, figure) && !new Present(story).changesUnder(item).some(isDispute);
}

/** New words settle the matter, unless they still have the very figure. */
function forgetSettled(story: Story, item: StoryItem): void {
  const isKept = ({ on, text }: Ground): boolean =>
    on !== 'figure' || figuresIn(text).some((one) => isAmong(figuresOf(story, item), one));
  const basis = item.basis?.filter(isKept);
  if (basis?.length !== item.basis?.length) item.basis = basis?.length ? basis : undefined;
}

/**
 * A figure is often repeated far from where it was set. When a step changes it there, each item that the step left
 * alone and that depends on it comes to rest on it, and so is stale. Changes `story` in place.
 */
export function noteLostFigures(before: Story, story: Story): void {
  const earlier = new Map(itemsOf(before).map((item) => [item.id, wordsOf(item)]));
  const losses = [...lostByDraftOrAnswers(before, story), ...lostByRules(before, story)];
  for (const item of notRejected(itemsOf(story))) {
    if (earlier.get(item.id) !== wordsOf(item)) forgetSettled(story, item);
    else
      for (const loss of losses)
        if (isAffected(story, item, loss))
          item.basis = [...(item.basis ?? []), { on: 'figure', id: loss.id, text: loss.figure.text }];
  }
}
