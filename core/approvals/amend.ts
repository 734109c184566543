import { Failure } from '../../shared/contract/failure';
import type { Approved } from '../../shared/lock/approval';
import { storyAsApproved } from '../../shared/lock/as-approved';
import { takeDrift } from '../../shared/lock/take-drift';
import type { Amended } from '../../shared/lock/views';
import { asksForAmendment } from '../../shared/lock/wording';
import { FeatureSource } from '../../shared/lock/write/feature-source';
import { titleOf } from '../../shared/story/clause';
import type { Story } from '../../shared/story/story';
import { changeStory } from '../editing/change-story';
import { findHome } from '../gate/judge-features';
import { judgeFile } from '../gate/judge-file';
import { freeProse } from '../gate/judge-prose';
import { readLedger } from '../gate/ledger';
import { workspaceGate } from '../gate/workspace-gate';
import type { Session } from '../session/session';
import { findStory } from '../story/story-store';
import { failureFrom, soundLedger } from './approvals';
import { besideAmendment } from './beside-amendment';
import { storiesMeant } from './export';
import { proposalOf } from './proposal';

function fileIsGone({ story, file }: Approved): Failure {
  const message = `This file is gone. Run “amigos restore ${story}” to bring it back, or “amigos retire ${story}” to withdraw the story.`;
  return new Failure('removed', message, { file });
}

/** Takes the feature files' drift into their stories. The gate stays shut until that is approved. */
export async function amend(session: Session, references: string[]): Promise<Amended[]> {
  const { workspace } = session;
  const gate = workspaceGate(workspace);
  const { layout } = gate;
  const drifted = storiesMeant(workspace, layout, references).flatMap((story) => {
    const ledger = references.length > 0 ? soundLedger(gate, story) : readLedger(layout, story, gate.trust);
    const { locked } = ledger;
    if (!locked || locked.retired || ledger.problems.length > 0) return [];
    const found = findHome(layout, locked);
    if (!found || (!found.feature && found.faults.length === 0)) throw fileIsGone(locked);
    const problems = judgeFile(locked, found, layout.gate);
    if (problems[0]?.kind === 'unparsable') throw failureFrom(problems[0]);
    const changes = problems.length + freeProse(locked, found, layout.gate).length;
    return changes > 0 ? { ledger, locked, found, problems, changes } : [];
  });
  const amended: Amended[] = [];
  for (const { ledger, locked, found, problems, changes } of drifted) {
    const source = new FeatureSource(found.text, found.feature?.language);
    const stamp = session.stamp();
    const takeIn = (working: Story): void =>
      takeDrift(working, { ...locked, file: found.file }, source, layout.gate, stamp);
    const story = await changeStory(workspace, ledger.story, stamp, takeIn, { together: true });
    const { wording, difference } = proposalOf(workspace, story, ledger);
    const beside = besideAmendment(layout, ledger, wording, found, problems);
    const left = [...beside.problems, ...beside.reworded];
    // A scenario that was reworded and also lost its tag is taken in, though the tag cannot be.
    const isTaken =
      left.length < changes ||
      left.some(({ scenario }) => difference?.scenarios.some(({ id }) => id === scenario));
    amended.push({
      id: story.id,
      title: titleOf(story),
      difference: difference ?? { scenarios: [], other: [] },
      taken: difference !== null && isTaken,
      left,
    });
  }
  return amended;
}

export async function discardAmendment(session: Session, reference: string): Promise<void> {
  const { workspace } = session;
  const { id } = findStory(workspace, reference);
  const { approved } = soundLedger(workspaceGate(workspace), id);
  if (!approved) throw new Failure('not-approved', 'This story has no approval to go back to.');
  if (approved.retired)
    throw new Failure('not-approved', 'This story is retired, so no amendment waits in it.');
  const { by, at } = approved.latest;
  const goBack = (story: Story): void => {
    Object.assign(story, storyAsApproved(id, approved.snapshot, approved.file, { by, at }, story));
    for (const question of story.questions.filter(asksForAmendment)) question.state = 'rejected';
  };
  await changeStory(workspace, id, session.stamp(), goBack, { together: true });
}
