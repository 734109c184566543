import { staleItems, type SourceChange, type StaleItem } from '../basis/stale';
import { unusedPassages, type UnusedPassage } from '../basis/unused';
import type { Finding } from '../checks/finding';
import type { LockState } from '../lock/lock-state';
import { repeatedSteps, type SharedSteps } from '../story/backgrounds';
import type { Blocker } from '../story/blocker';
import { clauseOf } from '../story/clause';
import { decisionsWithoutExample } from '../story/decisions';
import { proposalsOf } from '../story/describe-item';
import { accepted } from '../story/item';
import { isOpen, ranked } from '../story/question';
import { clausePartSchema, itemsOf, type ClausePart, type Story } from '../story/story';
import { describeCase } from '../tables/describe-column';
import { digest } from '../tables/digest';
import { tableBlockers } from '../tables/table-blockers';
import { unshownColumns } from '../tables/unshown-columns';
import { quoted } from '../text/plain-text';

/** A decision or a decided column that no accepted scenario shows. */
export interface Unshown {
  /** The question's or the column's id. */
  item: string;
  table?: string;
  text: string;
  /** A scenario that would show it, and waits to be accepted. */
  proposal?: string;
  /** Dismissing this says that it needs no example. */
  key: string;
}

/** What blocks a story, and what merely deserves a look before it is approved. */
export interface OpenPoints {
  /** Their number is the one count that every screen and command shows. */
  blockers: Blocker[];
  /** More about the blockers of that kind. */
  stale: StaleItem[];
  /** What the approval put off. It is still open, and blocks nothing. */
  deferred: (Blocker & { reason: string })[];
  /** An approval leaves these out. */
  proposals: { item: string; text: string }[];
  unused: UnusedPassage[];
  withoutExample: Unshown[];
  /** Offered as Backgrounds. */
  repeated: (SharedSteps & { key: string })[];
}

/** What is known of a story beyond its own file. */
export interface Surroundings {
  findings: Finding[];
  briefs: Blocker[];
  /** Where a table that is not approved yet disagrees with another story's. */
  contradictions?: Blocker[];
  sources: SourceChange[];
  lock: LockState;
}

/** An open item can be deferred with a reason; a missing part, an error or a stale item cannot. */
export function canDefer({ kind }: Blocker): boolean {
  return !['clause', 'scenario', 'finding', 'stale'].includes(kind);
}

const MISSING: Record<ClausePart, string> = {
  actor: 'The story does not say who it is for (As a …).',
  capability: 'The story does not say what they want (I want …).',
  benefit: 'The story does not say why it matters (so that …).',
};

/** A missing part of the value clause is a field to fill in, so nothing asks for it but this. */
export function missingClauseParts(story: Story): { message: string; command: string }[] {
  const clause = clauseOf(story);
  return clausePartSchema.options
    .filter((part) => !story.adopted && !story.kind && !clause[part])
    .map((part) => ({
      message: `${MISSING[part]} Fill it in on the example map.`,
      command: `amigos answer ${story.id} ${part} TEXT`,
    }));
}

function blockersOf(
  story: Story,
  { findings, briefs, contradictions = [] }: Surroundings,
  stale: StaleItem[],
): Blocker[] {
  const blockers: Blocker[] = [];
  const block = (kind: Blocker['kind'], message: string, item?: string): void => {
    blockers.push({ kind, message, item, waitsFor: 'owner' });
  };
  for (const { message, item } of stale) block('stale', message, item);
  for (const { message } of missingClauseParts(story)) block('clause', message);
  if (!story.adopted) {
    if (accepted(story.scenarios).length === 0) block('scenario', 'No scenario is accepted yet.');
    for (const { id, text } of accepted(story.claims).filter((claim) => /[?？]\s*$/.test(claim.text)))
      block('finding', `${quoted(text)} is a question. Reword it as a rule, or make it a question.`, id);
  }
  // A fault in a proposal holds nothing up, since a proposal is not exported. A stale item is counted once.
  const passed = new Set(itemsOf(story).flatMap((item) => (item.state === 'accepted' ? [] : item.id)));
  for (const { item } of stale) passed.add(item);
  for (const { severity, message, item } of findings) {
    if (severity === 'error' && !passed.has(item ?? '')) block('finding', message, item ?? undefined);
  }
  for (const question of ranked(story.questions.filter(isOpen)))
    block('question', question.text, question.id);
  // A precedence that was reopened is open once, as that question.
  blockers.push(...contradictions.filter(({ item }) => !blockers.some((other) => other.item === item)));
  // What a brief asks about is open once, as that brief.
  const isAsked = ({ item, kind }: Blocker): boolean =>
    kind !== 'stale' && item !== undefined && briefs.some(({ about }) => about === item);
  return [...[...blockers, ...tableBlockers(story)].filter((blocker) => !isAsked(blocker)), ...briefs];
}

function withoutExample(story: Story): Unshown[] {
  const proposals = new Map<string | undefined, string>();
  for (const { id, state, basis = [] } of story.scenarios)
    for (const ground of state === 'proposed' ? basis : []) proposals.set(ground.id, id);
  const points = [
    ...decisionsWithoutExample(story).map(({ id, text, resolution }) => ({
      item: id,
      text: `${text} ${resolution.text}`,
    })),
    ...unshownColumns(story).flatMap(({ table, rules }) =>
      rules.map((rule) => ({
        item: rule.id,
        table: table.id,
        text: `${table.name}: ${describeCase(table, rule)}`,
      })),
    ),
  ];
  return points.map((point) => ({
    ...point,
    proposal: proposals.get(point.item),
    key: `no-example:${digest(point.text)}`,
  }));
}

/** The one place that says what is open in a story. */
export function openPointsOf(story: Story, surroundings: Surroundings): OpenPoints {
  const { sources, lock } = surroundings;
  const stale = lock.stage === 'retired' ? [] : staleItems(story, sources);
  const points: Pick<OpenPoints, 'blockers' | 'deferred'> = { blockers: [], deferred: [] };
  for (const blocker of blockersOf(story, surroundings, stale)) {
    const id = blocker.about ?? blocker.item;
    const putOff = lock.deferred.find((one) => (id ? one.id === id : one.text === blocker.message));
    if (putOff && canDefer(blocker)) points.deferred.push({ ...blocker, reason: putOff.reason });
    else points.blockers.push(blocker);
  }
  const dismissed = new Set(story.dismissed.map(({ finding }) => finding));
  const repeated = (story.adopted ? [] : repeatedSteps(story)).map((steps) => ({
    ...steps,
    key: `background:${digest(`${steps.claim} ${steps.background}`)}`,
  }));
  return {
    ...points,
    stale,
    proposals: proposalsOf(story).map(({ id, noun, text }) => ({ item: id, text: `${noun}: ${text}` })),
    unused: unusedPassages(story),
    withoutExample: withoutExample(story).filter(({ key }) => !dismissed.has(key)),
    repeated: repeated.filter(({ key }) => !dismissed.has(key)),
  };
}

export const STATUS_NAMES = {
  draft: 'Draft',
  refining: 'Refining',
  ready: 'Ready',
  approved: 'Approved',
  locked: 'Locked',
  amending: 'Amending',
  drifted: 'Drifted',
  retired: 'Retired',
} as const;
export type Status = keyof typeof STATUS_NAMES;

export function statusOf(story: Story, blockers: Blocker[], lock: LockState): Status {
  if (lock.stage === 'drifted' || lock.stage === 'retired') return lock.stage;
  if (lock.stage !== 'none') return lock.amending ? 'amending' : lock.stage;
  if (blockers.length === 0) return 'ready';
  // An import reads claims out of a draft, but that is no review.
  return story.conversation.length > 0 || itemsOf(story).some(({ follows }) => !follows)
    ? 'refining'
    : 'draft';
}
