import { decisionGround, groundsEchoedBy, partsQuoted } from '../basis/grounds';
import { isSameRule, repoint } from '../basis/repoint';
import { disputeOver, freeParts } from '../basis/unused';
import { keyOf, partGround, type DraftPart } from '../draft/draft-parts';
import type { Source } from '../sources/source';
import { decisionsOf } from '../story/decisions';
import { newId } from '../story/ids';
import { BUILT_IN, isWithdrawn, REPLACED, type Ground, type Item, type Stamp } from '../story/item';
import { personaOf } from '../story/personas';
import { ITEM_LISTS, type ItemList } from '../story/item-kinds';
import { itemsOf, type Story, type StoryItem } from '../story/story';
import type { Turn } from '../story/turn';
import { quoted } from '../text/plain-text';
import { plural } from '../text/plural';
import { QuotableText } from '../text/quotable-text';
import type { TurnRequest } from './allowance';
import { citationIn, pictureNamed } from './citation';
import { digest, meaningKey } from './memory';
import { NOT_FOUND, REWORDED, type Verdict } from './quotation';
import type { Sourced } from './review';

export interface TurnContext
  extends TurnRequest, Pick<Turn, 'saw' | 'tokens' | 'notes' | 'today' | 'read' | 'pasted'> {
  /** Somebody has approved the story, so nothing joins it unasked. */
  approved: boolean;
  /** A coding agent brought the review, and nothing that it brings closes a question. */
  byAgent?: boolean;
  /** What may be quoted. Code is not among it, since it shows what is and never what is right. */
  sources?: Source[];
  pictures?: string[];
  /** The ids behind the labels that the seats have given so far in the same reply. */
  labels?: Map<string, string>;
  /** The items that the earlier turns of this round added. */
  fresh?: string[];
}

function whyUnsure({ shownUnder: under }: DraftPart): string {
  return under
    ? `These are the draft’s words, listed under ${quoted(under)}. Accept it if you meant it this way.`
    : 'The draft says this in running text, so only you can say what it is for.';
}

/** “WHEN … THEN … SHALL …” is a claim and a scenario in the same words, and neither repeats the other. */
function keyFor(item: StoryItem, key: string): string {
  return 'gherkin' in item && !key.startsWith('s:') ? `s:${key}` : key;
}

/** Lets one review's items into a story, and keeps count of what it turned away. */
export class Intake {
  readonly draft: QuotableText;
  readonly byRules: boolean;
  readonly sources: Source[];
  readonly pictures: string[];
  readonly stamp: Stamp;
  readonly added: StoryItem[] = [];
  readonly notes: string[] = [];
  private readonly byKey = new Map<string, StoryItem>();
  /** The keys of the parts of the draft that nothing was made of before this turn. */
  private readonly free: Set<string>;
  /** The items that are the draft's own words, accepted or not. */
  private readonly drafted = new Set<string>();
  private readonly withdrawn: Set<string>;
  private readonly doubted = new Set<string>();
  private readonly labels: Map<string, string>;
  private repeats = 0;

  constructor(
    readonly story: Story,
    readonly request: TurnContext,
    withdrawn: StoryItem[],
  ) {
    this.withdrawn = new Set(withdrawn.map((item) => this.keyOf(item)));
    this.draft = new QuotableText(story.draft);
    this.byRules = request.reviewer === BUILT_IN;
    this.sources = request.sources ?? [];
    this.pictures = request.pictures ?? [];
    this.labels = request.labels ?? new Map<string, string>();
    this.stamp = { by: request.reviewer, at: new Date().toISOString() };
    this.free = new Set(freeParts(story).map(({ key }) => key));
    const items = new Map(itemsOf(story).map((item) => [item.id, item]));
    for (const turn of story.conversation) {
      turn.offered?.split(' ').forEach((key, at) => {
        const item = items.get(turn.items[at] ?? '');
        // An item of the draft is known by its basis, and its first words may come again as another's.
        if (item && !item.basis?.some(({ on }) => on === 'draft')) this.byKey.set(keyFor(item, key), item);
      });
    }
    for (const item of items.values()) this.byKey.set(this.keyOf(item), item);
  }

  keyOf(item: StoryItem): string {
    return keyFor(item, digest(meaningKey(item, this.story.language)));
  }

  label(label: string | undefined, item: StoryItem | null): void {
    if (label?.trim() && item) this.labels.set(label.trim(), item.id);
  }

  /** The id that a reviewer means by an id or a label. */
  idOf(reference = ''): string | undefined {
    return this.labels.get(reference.trim()) ?? (reference.trim() || undefined);
  }

  /** Other words for an item are a proposal, even where they are the draft's. */
  asProposal(source: Item): Item {
    return source.state === 'proposed' ? source : this.proposal('The draft words it this way.', source.basis);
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
    const { draftedBy } = this.story;
    const unconfirmed = draftedBy && `${draftedBy} wrote this in the draft, and no person has confirmed it.`;
    const dispute = parts.map((part) => disputeOver(this.story, part)).find(Boolean);
    const disputed = dispute && `The draft says this, but it is the subject of ${quoted(dispute.text)}`;
    const why = this.request.approved
      ? 'The draft says this, and the approval does not.'
      : (unconfirmed ?? disputed ?? doubt);
    const item = this.proposal(why, parts.map(partGround));
    this.drafted.add(item.id);
    return why ? item : { ...item, state: 'accepted', origin: { kind: 'stated', quote } };
  }

  private decisionsBehind({ decision, partly }: Sourced, words: string): Ground[] {
    const named = decisionsOf(this.story).find(({ id }) => id === this.idOf(decision));
    if (named) return [{ ...decisionGround(named), ...(partly && { partly }) }];
    return this.byRules ? [] : groundsEchoedBy(this.story, words).filter(({ on }) => on === 'decision');
  }

  private fromSource(offered: Sourced, words: string): Item {
    const { source = '', quote = '', why = '' } = offered;
    const citation = citationIn(this.sources, source, quote);
    const picture = pictureNamed(this.pictures, source);
    const remark = citation
      ? `${citation.file}:${citation.line} says ${quoted(citation.quote)}`
      : picture
        ? `It read this from the picture ${picture}, which code cannot check.`
        : `Code did not find ${quoted(quote)} in ${source}.`;
    if (!citation && !picture) this.notes.push(remark);
    const ground: Ground[] = citation ? [{ on: 'source', id: citation.file, text: citation.quote }] : [];
    return this.proposal(`${why} ${remark}`, [...ground, ...this.decisionsBehind(offered, words)]);
  }

  /** Stated where the draft marks it, or a model's quotation passes `check`; or else a proposal. */
  sourced(list: ItemList, offered: Sourced, words: string, check = (): Verdict => NOT_FOUND): Item {
    const { quote, read, why } = offered;
    if (read) return this.fromDraft(read.quote, [read], read.marked ? undefined : whyUnsure(read));
    const isElsewhere = offered.source?.trim() && this.draft.find(quote ?? '').length === 0;
    if (isElsewhere && (quote?.trim() || pictureNamed(this.pictures, offered.source ?? '')))
      return this.fromSource(offered, words);
    if (!quote?.trim()) return this.proposal(why, this.decisionsBehind(offered, words));
    const verdict = this.draft.find(quote).length === 0 ? NOT_FOUND : check();
    const parts = partsQuoted(this.story, 'quote' in verdict ? verdict.quote : quote, list);
    // A quotation proves the words, and not what they are for.
    const unsure = parts.find(({ under, kind, marked }) => under && !(marked && kind === list));
    if ('quote' in verdict) return this.fromDraft(verdict.quote, parts, unsure && whyUnsure(unsure));
    const basis = [...parts.map(partGround), ...this.decisionsBehind(offered, words)];
    // Clean wording for a passage is a proposal that rests on it, and claims no more than that.
    if (verdict === REWORDED && list !== 'scenarios')
      return this.proposal(parts.length > 0 ? why : `${why ?? ''} The draft says ${quoted(quote)}`, basis);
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
    const isDrafted = this.isDrafted(item);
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
    return this.admit(list, item);
  }

  /** Lets in an item that is known to be no repeat. */
  admit<List extends ItemList>(list: List, item: Story[List][number]): StoryItem {
    if (!this.isKnown(item)) this.byKey.set(this.keyOf(item), item);
    (this.story[list] as StoryItem[]).push(item);
    this.added.push(item);
    return item;
  }

  /** Takes a proposal that nobody has touched off the map, in favour of `by`. Its words are kept as rejected. */
  supersede(old: StoryItem, by: StoryItem): void {
    Object.assign(old, { state: 'rejected', follows: undefined, decided: { ...this.stamp, why: REPLACED } });
    old.revises ??= by.id;
    this.label(old.id, by);
    if ('text' in old && 'text' in by) repoint(this.story, old.id, by, isSameRule(old, by));
  }

  /**
   * Other words for `target`: in its place if it is a proposal that nobody has touched, or else beside it, resting on `ground`.
   * `differs` says that they differ in something besides their meaning, such as a scenario's name or claim.
   */
  revise<List extends ItemList>(
    list: List,
    target: StoryItem,
    item: Story[List][number],
    ground?: Ground,
    differs = false,
  ): StoryItem | null {
    const known = this.byKey.get(this.keyOf(item));
    if (known && !(differs && known === target)) return this.add(list, item);
    const isUntouched = (one: StoryItem): boolean => one.state === 'proposed' && one.follows === true;
    const own = item.basis ?? [];
    if (isUntouched(target)) {
      const isKept = ({ on, id }: Ground): boolean =>
        on === 'decision' ? !own.some((other) => other.id === id) : !own.some((other) => other.on === on);
      const basis = [...(target.basis ?? []).filter(isKept), ...own];
      this.supersede(target, item);
      Object.assign(item, { basis: basis.length > 0 ? basis : undefined });
      if (target.revises !== item.id) item.revises = target.revises;
      return this.admit(list, item);
    }
    item.revises = target.revises ?? target.id;
    if (ground && !target.revises) item.basis = [ground, ...own];
    // One rewording of an item waits at a time.
    const items: StoryItem[] = this.story[list];
    for (const other of items.filter((one) => one.revises === item.revises && isUntouched(one)))
      this.supersede(other, item);
    return this.admit(list, item);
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

  isDrafted({ id }: Item): boolean {
    return this.drafted.has(id);
  }

  isKnown(item: StoryItem): boolean {
    return this.byKey.has(this.keyOf(item));
  }

  /** What code did with the answer, for the person to read. */
  report(): string[] {
    const doubted = this.added.filter(({ id }) => this.doubted.has(id)).length;
    const counts = [
      doubted > 0 &&
        `${plural(doubted, 'item')} that it called stated ${doubted === 1 ? 'is a proposal' : 'are proposals'}, because code could not confirm that.`,
      this.repeats > 0 &&
        !this.byRules &&
        `Left out ${plural(this.repeats, 'item')} that the story has had before.`,
    ];
    return [...counts.filter((note) => note !== false), ...this.notes];
  }
}
