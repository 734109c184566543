import type { StoryView } from '../status/view';
import type { Blocker } from '../story/blocker';
import { textOf } from '../story/describe-item';
import { notRejected } from '../story/item';
import { ITEM_LISTS, type ItemList } from '../story/item-kinds';
import { isUrgent } from '../story/question';
import { itemsOf, type Statement, type Story, type StoryItem } from '../story/story';
import { plural } from '../text/plural';

/** What a wrong guess would cost, the highest first. */
const ORDER = [
  'contradiction',
  'across',
  'stale',
  'conflict',
  'costly',
  'gap',
  'question',
  'finding',
  'brief',
  'clause',
  'claim',
  'proposal',
  'defaults',
  'examples',
  'scenario',
  'unused',
] as const;
export type StepKind = (typeof ORDER)[number];

/** One thing to decide. */
export interface Step {
  /** The same for as long as the same thing is asked. */
  key: string;
  kind: StepKind;
  title: string;
  /** The item, brief, or table's question that it is about. */
  item?: string;
  /** The story's blockers that it settles. Without any, an approval can go ahead. */
  blockers: Blocker[];
  /** The proposals that it decides. */
  proposals: string[];
}

type Part = Pick<Step, 'key' | 'kind' | 'title'> & Partial<Step>;

const CLAUSE: Part = { key: 'clause', kind: 'clause', title: 'Who wants this story, and why?' };

/** The claim itself, or the one that it would reword or retire. */
export function standingClaim({ claims }: Story, id: string | undefined): Statement | undefined {
  const find = (wanted?: string): Statement | undefined =>
    claims.find((claim) => claim.id === wanted && claim.state !== 'rejected');
  const claim = find(id);
  return find(claim?.revises ?? claim?.retires) ?? claim;
}

function proposalPart(story: Story, list: ItemList, item: StoryItem): Part {
  if (list === 'clause' || list === 'titles') return CLAUSE;
  if (list === 'questions') return { key: 'defaults', kind: 'defaults', title: 'Suggested defaults' };
  const claim = standingClaim(story, 'gherkin' in item || 'background' in item ? item.claim : item.id);
  const { id } = claim ?? item;
  const title = textOf(claim ?? item, story.language);
  return { key: `item ${id}`, kind: claim ? 'claim' : 'proposal', title, item: id };
}

function blockerPart(story: Story, blocker: Blocker): Part {
  const { kind, message, item, table, against } = blocker;
  const part = (as: StepKind): Part => ({
    key: `${kind} ${item ?? `${table} ${message}`}`,
    kind: as,
    title: message,
    item,
  });
  if (kind === 'clause') return CLAUSE;
  if (against) return part('across');
  if (kind === 'question') {
    const question = story.questions.find(({ id }) => id === item);
    return part(
      question && isUrgent(question) ? 'contradiction' : question?.cost === 'high' ? 'costly' : kind,
    );
  }
  const step = part(kind === 'unspecified' ? 'gap' : kind);
  // Accepting or rejecting the table is what settles it.
  return item && item === table ? { ...step, key: `item ${item}`, kind: 'proposal' } : step;
}

/** The proposals that would put a stale item right. Accepting one settles what Update may only open again. */
function correctionsOf({ story, stale }: StoryView): Set<string> {
  const ids = new Set<string | undefined>(stale.map(({ item }) => item));
  const corrects = (item: StoryItem): boolean =>
    ids.has(item.revises ?? item.retires) || ('rules' in item && ids.has(item.addsTo));
  return new Set(itemsOf(story).flatMap((item) => (corrects(item) ? item.id : [])));
}

/** Everything that is open in a story, costliest first. Each blocker and each proposal is in exactly one step. */
export function agendaOf(view: StoryView): Step[] {
  const { story, status, blockers, proposals, withoutExample, unused } = view;
  if (status === 'retired') return [];
  const proposed = new Set(proposals.map(({ item }) => item));
  const unshown = withoutExample.filter(({ proposal }) => !proposal).length;
  const parts: Part[] = [
    ...blockers.map((blocker) => ({ ...blockerPart(story, blocker), blockers: [blocker] })),
    ...ITEM_LISTS.flatMap((list) =>
      story[list].flatMap((item: StoryItem) =>
        proposed.has(item.id) ? { ...proposalPart(story, list, item), proposals: [item.id] } : [],
      ),
    ),
    // Before any review all of the draft is unused, which goes without saying.
    ...(status === 'draft' ? [] : unused).map(({ text, under = '' }): Part => ({
      key: `unused ${under} ${text}`,
      kind: 'unused',
      title: text,
    })),
  ];
  if (unshown > 0)
    parts.push({
      key: 'examples',
      kind: 'examples',
      title: `${plural(unshown, 'decision')} with no example`,
    });

  const steps = new Map<string, Step>();
  for (const part of parts) {
    const step = steps.get(part.key) ?? { ...part, blockers: [], proposals: [] };
    step.blockers.push(...(part.blockers ?? []));
    step.proposals.push(...(part.proposals ?? []));
    steps.set(part.key, step);
  }
  // Claims keep the map's order, whether the claim or only its examples are proposed.
  const places = new Map(notRejected(story.claims).map(({ id }, at) => [id, at]));
  const place = ({ kind, item = '' }: Step): number => (kind === 'claim' ? (places.get(item) ?? 0) : 0);
  const corrections = correctionsOf(view);
  const rank = (step: Step): number =>
    step.proposals.some((id) => corrections.has(id))
      ? ORDER.indexOf('stale') - 0.5
      : ORDER.indexOf(step.kind);
  return [...steps.values()].sort((one, other) => rank(one) - rank(other) || place(one) - place(other));
}

export function itemOf(story: Story, id: string | undefined): StoryItem | undefined {
  return itemsOf(story).find((item) => item.id === id);
}
