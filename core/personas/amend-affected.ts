import { claimGround, scenarioGround } from '../../shared/basis/grounds';
import { Failure } from '../../shared/contract/failure';
import { titleOf } from '../../shared/story/clause';
import { newId } from '../../shared/story/ids';
import { accepted, findItem } from '../../shared/story/item';
import type { Affected, Question } from '../../shared/story/question';
import { sideOf } from '../../shared/story/sides';
import type { Story } from '../../shared/story/story';
import { quoted } from '../../shared/text/plain-text';
import { changeStory } from '../editing/change-story';
import type { Session } from '../session/session';
import { findStory, storyChange } from '../story/story-store';
import { tidyGherkin } from './tidy-gherkin';

function propose(story: Story, { origin, text }: Question, affected: Affected, other: Story): void {
  if (other.scenarios.some(({ id }) => id === affected.proposal)) return;
  const target = accepted(other.scenarios).find(({ id }) => id === affected.scenario);
  if (!target) {
    const message = `${quoted(titleOf(other))} no longer has the scenario ${quoted(affected.name ?? affected.scenario)}.`;
    throw new Failure('changed-meanwhile', message);
  }
  const why = `The story ${quoted(titleOf(story))} (${story.id}) changes this. ${text}`;
  const claim = accepted(other.claims).find(({ id }) => id === target.claim);
  affected.proposal = newId();
  other.scenarios.push({
    id: affected.proposal,
    state: 'proposed',
    origin: origin.kind === 'proposed' ? { ...origin, why, story: story.id } : origin,
    basis: [scenarioGround(target), ...(claim ? [claimGround(claim)] : [])],
    follows: true,
    revises: target.id,
    claim: target.claim,
    gherkin: tidyGherkin(affected.gherkin ?? '', other.language),
  });
}

/** Puts a question's amendments into the stories that they are for, as proposals. No lock changes until those are approved. */
export function amendAffected(
  session: Session,
  input: { story: string; question: string; scenario?: string },
): Promise<Story> {
  const { workspace } = session;
  return changeStory(workspace, input.story, session.stamp(), (story, alongside) => {
    const question = findItem(story.questions, input.question, 'question');
    const worded = (question.affects ?? []).filter(
      ({ gherkin, scenario }) => gherkin && scenario === (input.scenario ?? scenario),
    );
    if (worded.length === 0)
      throw new Failure('not-found', 'This question has no new wording for a locked scenario.');
    if (sideOf(question) !== 'kept') {
      const ours = question.options.find(({ keeps }) => keeps);
      const advice = ours
        ? `Answer ${quoted(ours.text)} first, or reword the scenario in its own story.`
        : 'No option is known to be that side, so reword the scenario in its own story.';
      throw new Failure('invalid-input', `The new wording holds only if this story’s side does. ${advice}`);
    }
    for (const id of new Set(worded.map((affected) => affected.story))) {
      const other = structuredClone(findStory(workspace, id));
      for (const affected of worded) if (affected.story === id) propose(story, question, affected, other);
      alongside.push(...storyChange(workspace, other));
    }
  });
}
