import { plural } from '../text/plural';
import { newId } from '../story/ids';
import { BUILT_IN, type Item } from '../story/item';
import { itemsOf, type ItemList, type Story, type StoryItem } from '../story/story';
import { PROPOSALS_PER_TURN, type Asking } from './allowance';
import { belongsToDraft } from './follow-draft';
import { digest, gistOf } from './memory';
import { personaOf } from './models';
import { Passage } from './passage';
import { NOT_FOUND, type Verdict } from './quotation';
import type { Turn } from './turn';

export interface Taking extends Asking, Pick<Turn, 'saw' | 'tokens' | 'notes'> {
  /** Somebody has approved the story, so what it states stays accepted whatever the draft says now. */
  approved: boolean;
}

/** Lets one review's items into a story, and keeps count of what it turned away. */
export class Intake {
  readonly draft: Passage;
  readonly byRules: boolean;
  readonly added: StoryItem[] = [];
  readonly notes: string[] = [];
  private readonly gists = new Map<string, StoryItem | null>();
  private readonly doubted = new Set<string>();
  private repeats = 0;
  private surplus = 0;

  constructor(
    readonly story: Story,
    readonly asking: Taking,
  ) {
    this.draft = new Passage(story.draft);
    this.byRules = asking.reviewer === BUILT_IN;
    for (const turn of story.conversation) {
      turn.offered?.split(' ').forEach((gist, at) => {
        this.gists.set(gist, itemsOf(story).find(({ id }) => id === turn.items[at]) ?? null);
      });
    }
    for (const item of itemsOf(story)) this.gists.set(this.gist(item), item);
  }

  gist(item: StoryItem): string {
    return digest(gistOf(item, this.story.language));
  }

  proposal(why?: string): Item {
    const { seat, reviewer } = this.asking;
    const origin = { persona: personaOf(seat), reviewer, why: why?.trim() || undefined };
    return { id: newId(), state: 'proposed', origin: { kind: 'proposed', ...origin } };
  }

  /** Stated if the quotation holds, or else a proposal. The rules' rewording is code's own; a model's must pass `check`. */
  sourced({ quote, why }: { quote?: string; why?: string }, check?: () => Verdict): Item {
    if (!quote?.trim()) return this.proposal(why);
    const found = this.draft.find(quote).length > 0;
    const verdict = !found ? NOT_FOUND : this.byRules || !check ? { quote } : check();
    if ('quote' in verdict) return { id: newId(), state: 'accepted', origin: { kind: 'stated', ...verdict } };
    const item = this.proposal([why?.trim(), verdict.doubt].filter(Boolean).join(' '));
    this.doubted.add(item.id);
    return item;
  }

  /** Returns the item that stands for it in the story: itself, the one that it repeats, or none. */
  add<List extends ItemList>(list: List, item: Story[List][number], repeated?: StoryItem): StoryItem | null {
    const gist = this.gist(item);
    if (this.gists.has(gist) || repeated) {
      const known = this.gists.get(gist) ?? repeated ?? null;
      this.repeats++;
      // The draft has come to say what was only proposed.
      if (
        known?.state === 'proposed' &&
        item.origin.kind === 'stated' &&
        !('revises' in known && known.revises)
      )
        Object.assign(known, { state: 'accepted', origin: item.origin });
      return known;
    }
    const items: StoryItem[] = this.story[list];
    const proposed = this.added.filter((other) => other.state === 'proposed' && items.includes(other));
    if (item.state === 'proposed' && proposed.length >= PROPOSALS_PER_TURN) {
      this.surplus++;
      return null;
    }
    this.gists.set(gist, item);
    items.push(item);
    this.added.push(item);
    return item;
  }

  /** A person has a hand in it, so a change to the draft can only propose to replace it. */
  mustStay(item: StoryItem): boolean {
    return item.state === 'accepted' && (this.asking.approved || !belongsToDraft(this.story, item));
  }

  isKnown(item: StoryItem): boolean {
    return this.gists.has(this.gist(item));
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
