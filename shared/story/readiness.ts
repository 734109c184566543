import type { Finding } from '../checks/finding';
import type { LockState } from '../lock/lock-state';
import { tableBlockers } from '../tables/table-blockers';
import { clauseOf } from './clause';
import { accepted } from './item';
import { isOpen } from './question';
import { clausePartSchema, itemsOf, type ClausePart, type Story } from './story';

/** Something that keeps a story from being ready. */
export interface Blocker {
  kind: 'clause' | 'scenario' | 'finding' | 'question' | 'brief' | 'conflict' | 'unspecified';
  message: string;
  /** The id by which it is settled: of a question, an unspecified column, a brief or an item. */
  item?: string;
  /** The table that it is in. */
  table?: string;
  /** The question or column that a brief asks about. */
  about?: string;
  waitsFor: 'owner' | 'developer';
}

/** An open item can be deferred with a reason; a missing part or an error cannot. */
export function canDefer({ kind }: Blocker): boolean {
  return kind !== 'clause' && kind !== 'scenario' && kind !== 'finding';
}

const MISSING: Record<ClausePart, string> = {
  actor: 'The story does not say who it is for (As a …).',
  capability: 'The story does not say what they want (I want …).',
  benefit: 'The story does not say why it matters (so that …).',
};

export function blockersOf(story: Story, findings: Finding[], briefs: Blocker[]): Blocker[] {
  const blockers: Blocker[] = [];
  const block = (kind: Blocker['kind'], message: string, item?: string): void => {
    blockers.push({ kind, message, item, waitsFor: 'owner' });
  };
  if (!story.adopted) {
    const clause = clauseOf(story);
    for (const part of clausePartSchema.options) if (!clause[part]) block('clause', MISSING[part]);
    if (accepted(story.scenarios).length === 0) block('scenario', 'No scenario is accepted yet.');
  }
  // A fault in a proposal holds nothing up, since a proposal is not exported.
  const unaccepted = new Set(itemsOf(story).flatMap((item) => (item.state === 'accepted' ? [] : item.id)));
  for (const { severity, message, item } of findings) {
    if (severity === 'error' && !unaccepted.has(item ?? '')) block('finding', message, item ?? undefined);
  }
  for (const question of story.questions.filter(isOpen)) block('question', question.text, question.id);
  // What a brief asks about is open once, as that brief.
  const isAsked = ({ item }: Blocker): boolean =>
    item !== undefined && briefs.some(({ about }) => about === item);
  return [...[...blockers, ...tableBlockers(story)].filter((blocker) => !isAsked(blocker)), ...briefs];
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
  return story.conversation.length + itemsOf(story).length > 0 ? 'refining' : 'draft';
}
