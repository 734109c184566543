import { precedencesIn, type Precedence } from '../../shared/across/precedence';
import { tryCase, type Trial } from '../../shared/across/try-case';
import { currentApproval } from '../gate/current-approval';
import { findStory } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import type { Backlog } from './backlog';
import { findSubject } from './decisions';

function isApproved(workspace: Workspace, { story, question }: Precedence): boolean {
  const given = findStory(workspace, story).questions.find(({ id }) => id === question)?.resolution?.text;
  const { decisions = [] } = currentApproval(workspace, story)?.snapshot ?? {};
  return decisions.some(({ id, answer }) => id === question && answer === given);
}

/** A tried case, with how much of its answer is approved. */
export function trialOf(
  workspace: Workspace,
  backlog: Backlog,
  decision: string,
  conditions: Record<string, string>,
): Trial {
  const subject = findSubject(backlog, decision);
  const trial = tryCase(subject, conditions, backlog.names);
  const { answers } = trial;
  for (const answer of answers) {
    const approval = answer.standing === 'approved' ? currentApproval(workspace, answer.story) : undefined;
    if (approval) answer.approved = { by: approval.by, at: approval.at };
  }
  const titleOf = (id: string): string | undefined => answers.find(({ story }) => story === id)?.title;
  const isUsed = ({ winner, loser }: Precedence): boolean =>
    answers.some(
      ({ story, overriddenBy }) => story === loser && overriddenBy && overriddenBy === titleOf(winner),
    );
  const waiting = precedencesIn(subject, backlog.names).filter(
    (one) => isUsed(one) && !isApproved(workspace, one),
  );
  trial.notes.push(
    ...waiting.map(({ story }) => `The precedence that “${titleOf(story)}” records is not approved yet.`),
  );
  trial.isApproved =
    trial.verdict === 'decided' &&
    waiting.length === 0 &&
    answers.some(
      ({ approved, value, overriddenBy, needs }) =>
        approved && value !== null && !overriddenBy && needs.length === 0,
    );
  return trial;
}
