import type { Call } from '../shared/api/commands';
import type { EditInput } from '../shared/editing/edits';
import type { StoryView } from '../shared/status/view';
import { proposalsOf } from '../shared/story/describe-item';
import { isOpen, recommendedOption } from '../shared/story/question';
import type { Story } from '../shared/story/story';
import { findTableQuestion } from '../shared/tables/column-questions';
import { outcomeChoices } from '../shared/tables/outcomes';

export interface Decision {
  kind: 'question' | 'table-question' | 'proposal' | 'defaults' | 'stale' | 'fault';
  text: string;
}

type Step = Decision & { take(): Promise<unknown> };

const MOST_STEPS = 100;

/** What one click accepts: the suggested defaults, the value clause, a claim with its examples, or any other card. */
function nextProposals(story: Story): ReturnType<typeof proposalsOf> {
  const proposals = proposalsOf(story);
  const cardOf = ({ id, list }: (typeof proposals)[number]): string =>
    list === 'questions' || list === 'clause'
      ? list
      : (story.scenarios.find((one) => one.id === id)?.claim ?? id);
  const [first] = proposals;
  return proposals.filter((one) => first && cardOf(one) === cardOf(first));
}

function nextStep(call: Call, { story, blockers, stale }: StoryView): Step | undefined {
  const edit = (one: EditInput) => () => call('story.edit', { story: story.id, edits: [one], as: 'owner' });
  const question = story.questions.find(isOpen);
  if (question) {
    const option = recommendedOption(question) ?? question.options[0];
    const [kind, text] = option ? (['answered', option.text] as const) : (['deferred', 'Later'] as const);
    const take = edit({ type: 'resolve', item: question.id, kind, text });
    return { kind: 'question', text: question.text, take };
  }
  const proposals = nextProposals(story);
  if (proposals[0]) {
    const { list, noun, text } = proposals[0];
    const take = edit({
      type: list === 'splits' ? 'reject' : 'accept',
      items: proposals.map(({ id }) => id),
    });
    return { kind: list === 'questions' ? 'defaults' : 'proposal', text: `${noun}: ${text}`, take };
  }
  // After the proposals, since one of them may be the correction of what is stale.
  const [changed] = stale;
  if (changed) {
    const take = edit({ type: changed.update ? 'update' : 'accept', items: [changed.item] });
    return { kind: 'stale', text: changed.message, take };
  }
  for (const { kind, item, message: text } of blockers) {
    if (item && kind === 'finding')
      return { kind: 'fault', text, take: edit({ type: 'reject', items: [item] }) };
    const found = item && findTableQuestion(story, item);
    if (!found) continue;
    const { table, question: asked } = found;
    const answer =
      asked.kind === 'conflict'
        ? { winner: asked.sides.at(-1)?.rule.id }
        : { outcomes: outcomeChoices(table)[0] };
    const input = { story: story.id, column: item, kind: 'answered', as: 'owner', ...answer } as const;
    return { kind: 'table-question', text, take: () => call('tables.settle', input) };
  }
  return undefined;
}

/**
 * An agreeable owner, one click at a time: takes each recommended option and each proposal, but keeps the story whole.
 * Of two claims in conflict the later wins, since people write an exception after its rule.
 */
export async function decideAll(call: Call, story: string): Promise<Decision[]> {
  const decisions: Decision[] = [];
  while (decisions.length < MOST_STEPS) {
    const step = nextStep(call, await call('story.get', { story }));
    if (!step) return decisions;
    const { take, ...decision } = step;
    await take();
    decisions.push(decision);
  }
  throw new Error(`Deciding does not come to an end: ${decisions.at(-1)?.text}`);
}
