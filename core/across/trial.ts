import { precedenceId, precedencesIn, type Precedence } from '../../shared/across/precedence';
import type { Names } from '../../shared/across/names';
import { tryCase, type Trial } from '../../shared/across/try-case';
import { currentApproval } from '../gate/current-approval';
import { findStory } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import type { Backlog } from './backlog';
import { findSubject } from './decisions';

function isApproved(
  workspace: Workspace,
  { story, question }: Pick<Precedence, 'story' | 'question'>,
): boolean {
  const given = findStory(workspace, story).questions.find(({ id }) => id === question)?.resolution?.text;
  const { decisions = [] } = currentApproval(workspace, story)?.snapshot ?? {};
  return decisions.some(({ id, answer }) => id === question && answer === given);
}

/** Whether `story` is approved with a precedence over `other`, or under it, that it no longer holds. */
function hasDropped(workspace: Workspace, story: string, other: string, key: string, names: Names): boolean {
  const id = precedenceId(findStory(workspace, story), other, key, names);
  const given = currentApproval(workspace, story)?.snapshot.decisions?.find((one) => one.id === id);
  return given !== undefined && !isApproved(workspace, { story, question: id });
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
  const torn = trial.verdict === 'contradiction' ? [...new Set(answers.map(({ story }) => story))] : [];
  for (const story of torn)
    if (torn.some((other) => hasDropped(workspace, story, other, subject.key, backlog.names)))
      trial.notes.push(
        `“${titleOf(story)}” was approved with a precedence for this. It has changed since, and the change is not approved yet.`,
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
