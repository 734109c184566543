import { followChanges, type Following } from '../../shared/basis/follow';
import { fateIn } from '../../shared/story/amendments';
import { titleOf } from '../../shared/story/clause';
import { outcomeOf } from '../../shared/story/decisions';
import type { Ground } from '../../shared/story/item';
import type { Affected, Question } from '../../shared/story/question';
import { sideOf } from '../../shared/story/sides';
import type { Story } from '../../shared/story/story';
import type { FileChange } from '../files/transaction';
import { readStories, storyChange } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';

/** The other story has no such question, so a ground on it reads as gone there for as long as it is left in. */
function restOnAnswer(story: Story, question: Question, affected: Affected, other: Story): void {
  const fate = fateIn(other, affected);
  const bearer = fate === 'accepted' ? affected.scenario : affected.proposal;
  const scenario = other.scenarios.find(({ id }) => id === bearer);
  if (!scenario || fate === 'rejected') return;
  const text = question.options.find(({ keeps }) => keeps)?.text ?? question.says ?? question.text;
  const lost: Ground = { on: 'decision', id: question.id, text, elsewhere: titleOf(story) };
  const basis = (scenario.basis ?? []).filter(({ id }) => id !== question.id);
  if (sideOf(question) !== 'kept') basis.push(lost);
  scenario.basis = basis.length > 0 ? basis : undefined;
  if (fate === 'proposed') scenario.follows = true;
}

/** An amendment lasts as long as its answer keeps this story's side. Then it is withdrawn, or stale if it was accepted. */
export function amendmentsFollowing(
  workspace: Workspace,
  before: Story,
  story: Story,
  how: (other: string) => Following,
): FileChange[] {
  const sent = story.questions.flatMap((question) => {
    const proposed = (question.affects ?? []).filter(({ proposal }) => proposal);
    const was = proposed.length > 0 && before.questions.find(({ id }) => id === question.id);
    if (!was || outcomeOf(was) === outcomeOf(question)) return [];
    return proposed.map((affected) => ({ question, affected }));
  });
  const ids = new Set(sent.flatMap(({ affected }) => (affected.story === story.id ? [] : affected.story)));
  return readStories(workspace, [...ids]).stories.flatMap((stored) => {
    const other = structuredClone(stored);
    for (const { question, affected } of sent)
      if (affected.story === other.id) restOnAnswer(story, question, affected, other);
    followChanges(stored, other, how(other.id));
    return storyChange(workspace, other);
  });
}
