import { partGround } from '../draft/draft-parts';
import { decisionsOf, type Decision } from '../story/decisions';
import { notRejected, type Ground, type Origin } from '../story/item';
import type { Story, StoryItem } from '../story/story';
import { ITEM_LISTS, type ItemList } from '../story/item-kinds';
import { columnGround } from '../tables/column-ground';
import { scenarioFor } from '../tables/table-scenarios';
import { quoted } from '../text/plain-text';
import { claimGround, clauseGround, decisionGround, partsQuoted } from './grounds';

/** Stood for who rejected an item, when a change to the draft did. */
const THE_DRAFT = 'the draft';

/** Whether an answer is what gave something this origin. */
function gave({ resolution: { by, at, source } }: Decision, origin: Origin | undefined): boolean {
  if (origin?.kind === 'answered') return origin.by === by && origin.at === at;
  return origin?.kind === 'cited' && JSON.stringify(origin) === JSON.stringify(source);
}

function decisionsBehind(story: Story, { id, origin }: StoryItem): Ground[] {
  const why = origin.kind === 'proposed' ? (origin.why ?? '') : '';
  // What a brief's answer added has an id that was derived from it.
  const isFromBrief = /^b[0-9a-f]{9}$/.test(id);
  return decisionsOf(story)
    .filter(
      (decision) =>
        why === `From the answer ${quoted(decision.resolution.text)} to ${quoted(decision.text)}` ||
        (isFromBrief &&
          (gave(decision, origin) || why === `It follows from the answer to “${decision.text}”`)),
    )
    .map(decisionGround);
}

function columnsBehind(story: Story, item: StoryItem): Ground[] {
  const decision = decisionsOf(story).find((candidate) => candidate === item);
  const covers = 'gherkin' in item ? item.covers : undefined;
  return notRejected(story.tables).flatMap((table) =>
    table.rules
      .filter(({ id, origin }) =>
        decision
          ? /^b[0-9a-f]{9}$/.test(decision.id) && gave(decision, origin)
          : covers?.table === table.id && covers.rules.includes(id),
      )
      .map((rule) => columnGround(table, rule)),
  );
}

function upgradeItem(story: Story, list: ItemList, item: StoryItem): void {
  const { origin, decided, state } = item;
  const parts = origin.kind === 'stated' ? partsQuoted(story, origin.quote, list).map(partGround) : [];
  const claim = 'gherkin' in item ? notRejected(story.claims).find(({ id }) => id === item.claim) : undefined;
  const columns = columnsBehind(story, item);
  const basis = [
    ...parts,
    ...('options' in item ? [] : decisionsBehind(story, item)),
    ...(claim ? [claimGround(claim)] : []),
    ...columns,
    ...('part' in item ? [clauseGround(story, item.part)] : []),
  ];
  if (basis.length > 0) item.basis = basis;

  // Format 1 did not record who had touched what, so this is the one time that text is compared to tell.
  if ('gherkin' in item && item.covers && columns.length === 1 && scenarioFor(story, item) === item.gherkin)
    item.covers.written = true;
  const isUntouched =
    'options' in item
      ? columns.length > 0
      : 'gherkin' in item && item.covers
        ? item.covers.written
        : !('rules' in item) && (origin.kind === 'stated' || (state === 'proposed' && !('revises' in item)));
  if (basis.length > 0 && isUntouched && !decided && state !== 'rejected') item.follows = true;
  // What the draft had stopped saying is offered anew once it says so again.
  if (decided?.by === THE_DRAFT && origin.kind === 'stated')
    Object.assign(item, {
      follows: true,
      basis: [{ on: 'draft', text: origin.quote, under: 'An earlier draft' }],
    });
}

/**
 * Gives a story of format 1 what that format lacked, in place. Each item rests on what it can be traced to, as that
 * reads now, so that nothing is stale to begin with.
 */
export function upgradeStory(story: Story): Story {
  for (const { resolution } of story.questions) if (resolution) resolution.inherited = true;
  if (story.adopted) return story;
  for (const list of ITEM_LISTS) for (const item of story[list]) upgradeItem(story, list, item);
  return story;
}
