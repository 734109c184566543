import { decisionGround, groundsEchoedBy, partsQuoted } from '../basis/grounds';
import { freeParts } from '../basis/unused';
import { keyOf, partGround, type DraftPart } from '../draft/draft-parts';
import { decisionsOf } from '../story/decisions';
import { newId } from '../story/ids';
import { BUILT_IN, isWithdrawn, type Ground, type Item } from '../story/item';
import { personaOf } from '../story/personas';
import { ITEM_LISTS, type ItemList } from '../story/item-kinds';
import { itemsOf, type Story, type StoryItem } from '../story/story';
import type { Turn } from '../story/turn';
import { quoted } from '../text/plain-text';
import { plural } from '../text/plural';
import { QuotableText } from '../text/quotable-text';
import { PROPOSALS_PER_TURN, type TurnRequest } from './allowance';
import { digest, meaningKey } from './memory';
import { NOT_FOUND, type Verdict } from './quotation';
import type { Sourced } from './review';

export interface TurnContext extends TurnRequest, Pick<Turn, 'saw' | 'tokens' | 'notes'> {
  /** Somebody has approved the story, so nothing joins it unasked. */
  approved: boolean;
}

function whyUnsure({ under }: DraftPart): string {
  return under
    ? `The draft has this under ${quoted(under)}, so only you can say what it is for.`
    : 'The draft says this in running text, so only you can say what it is for.';
}

/** Lets one review's items into a story, and keeps count of what it turned away. */
export class Intake {
  readonly draft: QuotableText;
  readonly byRules: boolean;
  readonly added: StoryItem[] = [];
  readonly notes: string[] = [];
  private readonly byKey = new Map<string, StoryItem>();
  /** The keys of the parts of the draft that nothing was made of before this turn. */
  private readonly free: Set<string>;
  /** The items that are the draft's own words, accepted or not. */
  private readonly drafted = new Set<string>();
  private readonly withdrawn: Set<string>;
  private readonly doubted = new Set<string>();
  private readonly proposals = new Map<ItemList, number>();
  private repeats = 0;
  private surplus = 0;

  constructor(
    readonly story: Story,
    readonly request: TurnContext,
    withdrawn: StoryItem[],
  ) {
    this.withdrawn = new Set(withdrawn.map((item) => this.keyOf(item)));
    this.draft = new QuotableText(story.draft);
    this.byRules = request.reviewer === BUILT_IN;
    this.free = new Set(freeParts(story).map(({ key }) => key));
    const items = new Map(itemsOf(story).map((item) => [item.id, item]));
    for (const turn of story.conversation) {
      turn.offered?.split(' ').forEach((key, at) => {
        const item = items.get(turn.items[at] ?? '');
        // An item of the draft is known by its basis, and its first words may come again as another's.
        if (item && !item.basis?.some(({ on }) => on === 'draft')) this.byKey.set(key, item);
      });
    }
    for (const item of items.values()) this.byKey.set(this.keyOf(item), item);
  }

  keyOf(item: StoryItem): string {
    return digest(meaningKey(item, this.story.language));
  }

  proposal(why?: string, basis: Ground[] = []): Item {
    const { seat, reviewer } = this.request;
    const origin = { persona: personaOf(seat), reviewer, why: why?.trim() || undefined };
    const item: Item = {
      id: newId(),
      state: 'proposed',
      origin: { kind: 'proposed', ...origin },
      follows: true,
    };
    return basis.length > 0 ? { ...item, basis } : item;
  }

  /** `doubt` says why the draft's own words are only proposed. */
  private fromDraft(quote: string, parts: DraftPart[], doubt?: string): Item {
    const why = this.request.approved ? 'The draft says this, and the approval does not.' : doubt;
    const item = this.proposal(why, parts.map(partGround));
    this.drafted.add(item.id);
    return why ? item : { ...item, state: 'accepted', origin: { kind: 'stated', quote } };
  }

  private decisionsBehind({ decision, partly }: Sourced, words: string): Ground[] {
    const named = decisionsOf(this.story).find(({ id }) => id === decision);
    if (named) return [{ ...decisionGround(named), ...(partly && { partly }) }];
    return this.byRules ? [] : groundsEchoedBy(this.story, words).filter(({ on }) => on === 'decision');
  }

  /** Stated where the draft marks it, or a model's quotation passes `check`; or else a proposal. */
  sourced(list: ItemList, offered: Sourced, words: string, check = (): Verdict => NOT_FOUND): Item {
    const { quote, read, why } = offered;
    if (read) return this.fromDraft(read.quote, [read], read.marked ? undefined : whyUnsure(read));
    if (!quote?.trim()) return this.proposal(why, this.decisionsBehind(offered, words));
    const verdict = this.draft.find(quote).length === 0 ? NOT_FOUND : check();
    const parts = partsQuoted(this.story, 'quote' in verdict ? verdict.quote : quote, list);
    // A quotation proves the words, and not what they are for.
    const unsure = parts.find(({ under, kind, marked }) => under && !(marked && kind === list));
    if ('quote' in verdict) return this.fromDraft(verdict.quote, parts, unsure && whyUnsure(unsure));
    const basis = [...parts.map(partGround), ...this.decisionsBehind(offered, words)];
    const item = this.proposal([why?.trim(), verdict.doubt].filter(Boolean).join(' '), basis);
    this.doubted.add(item.id);
    return item;
  }

  /** The draft has come to say what the story had already. */
  private restate(known: StoryItem, item: StoryItem): void {
    if ('revises' in known && known.revises) return;
    const grounds = (item.basis ?? []).filter((ground) => this.free.delete(keyOf(ground)));
    if (grounds.length > 0) known.basis = [...(known.basis ?? []), ...grounds];
    if (known.state === 'proposed' && item.origin.kind === 'stated')
      Object.assign(known, { state: 'accepted', origin: item.origin });
  }

  /** Returns the item that stands for it in the story: itself, the one that it repeats, or none. */
  add<List extends ItemList>(list: List, item: Story[List][number], repeated?: StoryItem): StoryItem | null {
    const key = this.keyOf(item);
    const isDrafted = this.drafted.has(item.id);
    const known = this.byKey.get(key) ?? repeated;
    // Somebody has reworded, refiled or rejected what this passage gave, or has yet to settle its change.
    const isTaken = isDrafted && item.basis?.every((ground) => !this.free.has(keyOf(ground)));
    // What was withdrawn with its basis comes back only on a new one.
    const isGone = this.withdrawn.has(key) && !item.basis;
    if (known || isTaken || isGone) {
      this.repeats++;
      if (known && isDrafted) this.restate(known, item);
      return known ?? null;
    }
    const proposed = this.proposals.get(list) ?? 0;
    if (item.state === 'proposed' && !isDrafted && proposed >= PROPOSALS_PER_TURN) {
      this.surplus++;
      return null;
    }
    if (item.state === 'proposed' && !isDrafted) this.proposals.set(list, proposed + 1);
    this.byKey.set(key, item);
    (this.story[list] as StoryItem[]).push(item);
    this.added.push(item);
    return item;
  }

  /** Puts what was let in into the story as it is stored, in the place of any withdrawn item that said the same. */
  addTo(whole: Story): void {
    const added = new Set(this.added);
    const isReplaced = (item: StoryItem): boolean => {
      const twin = isWithdrawn(item) && this.byKey.get(this.keyOf(item));
      return Boolean(twin && added.has(twin));
    };
    for (const list of ITEM_LISTS) {
      const [old, now]: StoryItem[][] = [whole[list], this.story[list]];
      const items = [
        ...(old ?? []).filter((item) => !isReplaced(item)),
        ...(now ?? []).filter((item) => added.has(item)),
      ];
      Object.assign(whole, { [list]: items });
    }
  }

  isKnown(item: StoryItem): boolean {
    return this.byKey.has(this.keyOf(item));
  }

  /** What code did with the answer, for the person to read. */
  report(): string[] {
    const doubted = this.added.filter(({ id }) => this.doubted.has(id)).length;
    const counts = [
      doubted > 0 &&
        `${plural(doubted, 'item')} that it called stated ${doubted === 1 ? 'is a proposal' : 'are proposals'}, because the draft does not say so.`,
      this.repeats > 0 &&
        !this.byRules &&
        `Left out ${plural(this.repeats, 'item')} that the story has had before.`,
      this.surplus > 0 && `Held back ${plural(this.surplus, 'more proposal')}. Decide these, then ask again.`,
    ];
    return [...counts.filter((note) => note !== false), ...this.notes];
  }
}
