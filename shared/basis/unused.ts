import { keyOf, partsOf, type DraftPart } from '../draft/draft-parts';
import { titleOf } from '../story/clause';
import { isWithdrawn, notRejected, OUTDATED } from '../story/item';
import { isUrgent, type Question } from '../story/question';
import { sideOf } from '../story/sides';
import { itemsOf, type Story } from '../story/story';
import { plainly } from '../text/plain-text';
import { hasWords } from '../text/quotable-text';
import { Present } from './changes';

/** A passage of the draft that no item rests on. */
export interface UnusedPassage {
  text: string;
  line: number;
  /** The words that introduce it. */
  under?: string;
  /** An example or a table, which the round table takes in whole. */
  whole?: 'scenarios' | 'tables';
}

/** The parts of the draft that nothing has been made of. */
export function freeParts(story: Story): DraftPart[] {
  // An adopted file's description is locked as it stands.
  if (story.adopted && story.draft === (story.frame?.description ?? '')) return [];
  const items = itemsOf(story).filter(
    (item) => !isWithdrawn(item) && item.decided?.why !== OUTDATED && !('about' in item && item.about),
  );
  const present = new Present(story);
  const used = new Set(
    items.flatMap((item) => [
      ...(item.basis ?? []).flatMap((ground) =>
        ground.on === 'draft' && !ground.partly ? keyOf(ground) : [],
      ),
      // What took the place of a stale item's passage is shown beside that item.
      ...(item.state === 'accepted'
        ? present.changesUnder(item).flatMap(({ was, part }) => (part && !was.partly ? part.key : []))
        : []),
    ]),
  );
  return partsOf(story).filter(({ key }) => !used.has(key));
}

/** The contradiction that quotes all of this part, or some of it and is answered. Its answer says what becomes of the part, unless it is put off. */
export function disputeOver({ questions }: Story, { quote, key }: DraftPart): Question | undefined {
  const isQuoted = (one: Question): boolean =>
    hasWords(one.says ?? '', quote) ||
    Boolean(sideOf(one) && one.basis?.some((ground) => ground.on === 'draft' && keyOf(ground) === key));
  return notRejected(questions).find(
    (one) => isUrgent(one) && one.resolution?.kind !== 'deferred' && isQuoted(one),
  );
}

export function unusedParts(story: Story): DraftPart[] {
  const free = new Set(freeParts(story).filter((part) => !disputeOver(story, part)));
  const title = plainly(titleOf(story));
  const listedAt = new Set(partsOf(story).flatMap((part) => (free.has(part) ? [] : part.start)));
  // A requirement can be a claim and an example at once. Either uses it, and it is listed once.
  const isNew = ({ start }: DraftPart): boolean => !listedAt.has(start) && listedAt.add(start).has(start);
  return [...free].filter(
    (part) => !part.aside && (part.kind ?? plainly(part.text) !== title) && isNew(part),
  );
}

export function unusedPassages(story: Story): UnusedPassage[] {
  let [line, counted] = [1, 0];
  return unusedParts(story).map(({ quote, start, shownUnder: under, kind }) => {
    line += story.draft.slice(counted, start).match(/\r\n?|\n/g)?.length ?? 0;
    counted = start;
    return { text: quote, line, under, whole: kind === 'scenarios' || kind === 'tables' ? kind : undefined };
  });
}
