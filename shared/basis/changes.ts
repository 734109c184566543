import { keyOf, partGround, partsOf, type DraftPart } from '../draft/draft-parts';
import { isWithdrawn, notRejected, type Ground, type Item } from '../story/item';
import { clausePartSchema, itemsOf, type Story } from '../story/story';
import { columnGround } from '../tables/column-ground';
import { plainly } from '../text/plain-text';
import { wordsIn } from '../text/quotable-text';
import { bearingOf, disputesIn, type Dispute } from './disputes';
import { claimGround, clauseGround, decisionGround, scenarioGround } from './grounds';
import { hasLostFigure } from './item-figures';

/** A ground that no longer reads as it did. */
export interface Change {
  was: Ground;
  /** Missing where it is gone. */
  now?: Ground;
  /** What the draft has in its place. */
  part?: DraftPart;
  /** An answer went against the item's words so surely that it is withdrawn, unless a person has touched it. */
  withdraws?: boolean;
  /** `now` is an answer, and `was` the words that it goes against, or may. */
  against?: 'goes' | 'may go';
}

export const isDispute = ({ was }: Change): boolean => was.on === 'dispute';

/** No new words follow from it, so a person has to look. */
export const needsAPerson = (change: Change): boolean => isDispute(change) || change.was.on === 'figure';

// Half of their words in common, and two passages are taken for one that was edited.
const ALIKE = 0.5;
// Past this many pairs the draft was replaced, not edited.
const MOST_PAIRS = 250_000;

function likeness(one: Set<string>, other: Set<string>): number {
  let shared = 0;
  for (const word of one) if (other.has(word)) shared++;
  return (2 * shared) / (one.size + other.size || 1);
}

/** The candidate that is most likely to be `text` after an edit, if any is. */
export function closestTo<T extends { text: string }>(text: string, candidates: T[]): T | undefined {
  const own = new Set(wordsIn(text));
  const scored = candidates.map((one) => ({ one, score: likeness(own, new Set(wordsIn(one.text))) }));
  return scored.filter(({ score }) => score >= ALIKE).sort((a, b) => b.score - a.score)[0]?.one;
}

/** Pairs each passage that is gone with the part that took its place: the closest first, and each part once. */
function successorsOf(lost: Ground[], free: DraftPart[]): Map<string, DraftPart> {
  const successors = new Map<string, DraftPart>();
  if (lost.length * free.length > MOST_PAIRS) return successors;
  const words = free.map(({ text }) => new Set(wordsIn(text)));
  const isExample = (text: string): boolean => text.includes('\n');
  const pairs = lost.flatMap((ground) => {
    const [own, key] = [new Set(wordsIn(ground.text)), keyOf(ground)];
    return free.flatMap((part, at) => {
      const fits = isExample(ground.text) === isExample(part.text);
      const score = fits ? likeness(own, words[at] ?? new Set()) : 0;
      return score >= ALIKE ? { key, part, score } : [];
    });
  });
  const taken = new Set<DraftPart>();
  for (const { key, part } of pairs.sort((a, b) => b.score - a.score)) {
    if (successors.has(key) || taken.has(part)) continue;
    successors.set(key, part);
    taken.add(part);
  }
  return successors;
}

const inDraft = (items: Item[]): Ground[] =>
  items.flatMap(({ basis = [] }) => basis).filter(({ on }) => on === 'draft');

/** How the things that a story's items rest on read now. Make it anew after changing the story. */
export class Present {
  private draft?: { keys: Set<string>; successors: Map<string, DraftPart> };
  private disputes?: Dispute[];
  private readonly claims: Map<string, Story['claims'][number]>;
  private readonly columns = new Map<string, Map<string, Story['tables'][number]['rules'][number]>>();

  constructor(private readonly story: Story) {
    this.claims = new Map(notRejected(story.claims).map((claim) => [claim.id, claim]));
    for (const { id, rules } of notRejected(story.tables))
      this.columns.set(id, new Map(rules.map((rule) => [rule.id, rule])));
  }

  private readDraft(): NonNullable<Present['draft']> {
    if (this.draft) return this.draft;
    const parts = partsOf(this.story);
    const items = itemsOf(this.story);
    const keys = new Set(parts.map(({ key }) => key));
    // A question about a sentence is not what was made of it.
    const owners = items.filter((item) => !isWithdrawn(item) && !('about' in item && item.about));
    const held = new Set(inDraft(owners).flatMap((ground) => (ground.partly ? [] : keyOf(ground))));
    const waiting = inDraft(items.filter((item) => item.state !== 'rejected' || item.follows));
    const lost = waiting.filter((ground) => !keys.has(keyOf(ground)));
    const free = lost.length > 0 ? parts.filter(({ key }) => !held.has(key)) : [];
    return (this.draft = { keys, successors: successorsOf(lost, free) });
  }

  private reading({ on, id = '', table }: Ground): Ground | undefined {
    const { story } = this;
    switch (on) {
      case 'clause': {
        const part = clausePartSchema.safeParse(id).data;
        return part && clauseGround(story, part);
      }
      case 'decision': {
        const question = story.questions.find((candidate) => candidate.id === id);
        return question && decisionGround(question);
      }
      case 'claim': {
        const claim = this.claims.get(id);
        return claim && claimGround(claim);
      }
      case 'column': {
        const owner = story.tables.find((candidate) => candidate.id === table);
        const rule = this.columns.get(table ?? '')?.get(id);
        return owner && rule && columnGround(owner, rule);
      }
      case 'scenario': {
        const scenario = notRejected(story.scenarios).find((candidate) => candidate.id === id);
        return scenario && scenarioGround(scenario);
      }
      case 'draft':
      case 'dispute':
      case 'figure':
      case 'source':
        return undefined;
    }
  }

  private changeOf(was: Ground, item: Item): Change | [] {
    if (was.on === 'figure') return hasLostFigure(this.story, item, was) ? { was } : [];
    if (was.on === 'draft') {
      const { keys, successors } = this.readDraft();
      const part = successors.get(keyOf(was));
      return keys.has(keyOf(was)) ? [] : { was, now: part && partGround(part), part };
    }
    // Only core can read a source, and a dispute is looked for whether or not the item has met it.
    if (was.on === 'source' || was.on === 'dispute') return [];
    const now = this.reading(was);
    const holds = now && (was.digest ? now.digest === was.digest : plainly(now.text) === plainly(was.text));
    return holds ? [] : { was, now };
  }

  private changeBy(dispute: Dispute, item: Item): Change | [] {
    const bearing = bearingOf(this.story, item, dispute);
    if (!bearing) return [];
    const { question, answer, isLost } = dispute;
    const was: Ground = { on: 'dispute', id: question.id, text: question.says ?? question.text };
    // A table says much else, and so loses a column only with that column's claim.
    const isSure = bearing === 'says' || (bearing === 'follows' && item.state !== 'accepted');
    const withdraws = isLost && isSure && !('rules' in item);
    return { was, now: { ...was, text: answer }, withdraws, against: isLost ? 'goes' : 'may go' };
  }

  changesUnder(item: Item): Change[] {
    const disputes = (this.disputes ??= disputesIn(this.story));
    // An answer outlives the claim that it went against.
    const isAgainst = disputes.some(({ question }) => question.id === item.id);
    const basis = (item.basis ?? []).filter(({ on }) => !isAgainst || on !== 'claim');
    return [
      ...basis.flatMap((ground) => this.changeOf(ground, item)),
      ...disputes.flatMap((dispute) => this.changeBy(dispute, item)),
    ];
  }
}

/** Rests an item on these grounds as they read now. `reworded`: its words follow the change, so it still says all of a decision. */
export function rebase(item: Item, changes: Change[], reworded = false): void {
  const heard = changes.filter(isDispute).flatMap(({ now }) => now ?? []);
  const basis = (item.basis ?? []).flatMap((ground): Ground | [] => {
    if (ground.on === 'dispute' && heard.some(({ id }) => id === ground.id)) return [];
    const change = changes.find(({ was }) => was === ground);
    if (!change) return ground;
    const partly = ground.partly ?? (ground.on === 'decision' && !reworded ? true : undefined);
    return change.now ? { ...change.now, ...(partly && { partly }) } : [];
  });
  basis.push(...heard);
  item.basis = basis.length > 0 ? basis : undefined;
}
