import type { Feature } from '@cucumber/messages';
import { Failure } from '../../shared/contract/failure';
import type { LockedScenario } from '../../shared/evidence/assess';
import { featureScenarios } from '../../shared/evidence/feature-scenarios';
import { scenarioTag } from '../../shared/gherkin/id-tags';
import type { Approval, ApprovedScenario, Line } from '../../shared/lock/approval';
import { oldestFirst } from '../../shared/lock/merge-approvals';
import { pairScenarios } from '../../shared/lock/pair-scenarios';
import type { Problem } from '../../shared/lock/problem';
import { titleOf } from '../../shared/story/clause';
import { findHome } from '../gate/judge-features';
import { judgeFile, stillPending } from '../gate/judge-file';
import { readLedger, storiesWithRecords, type Ledger } from '../gate/ledger';
import { Repository } from '../gate/repository';
import { openGate, type Gate } from '../gate/state';
import { workspaceGate } from '../gate/workspace-gate';
import { findStory } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';

export interface JudgedScenario extends LockedScenario {
  gherkin: string;
  approvedHash: string;
  /** The approval that first gave it this wording. */
  approval: Approval;
  /** Why its text is not intact. */
  problem?: string;
  pending: boolean;
}

/** A story as its feature file is held to it. */
export interface LockedStory {
  id: string;
  title: string;
  file: string;
  feature?: Feature;
  signed: boolean;
  claims: Line[];
  scenarios: JudgedScenario[];
}

function approvalOf(
  { approvals, unsigned }: Ledger,
  { id, hash, at }: ApprovedScenario,
): Approval | undefined {
  return [...approvals.values()]
    .filter((approval) => !unsigned.includes(approval))
    .sort(oldestFirst)
    .find(({ snapshot }) =>
      snapshot.scenarios.some((entry) => entry.id === id && entry.hash === hash && entry.at === at),
    );
}

function readAt({ layout, trust }: Gate, story: string): LockedStory | undefined {
  const ledger = readLedger(layout, story, trust);
  const { locked } = ledger;
  if (!locked || locked.retired) return undefined;
  const { title, claims, scenarios } = locked.snapshot;
  const home = findHome(layout, locked);
  const file = home?.file ?? locked.file;
  const problems = home ? judgeFile(locked, home, layout.gate) : [];
  const ofWholeFile = (problem: Problem): boolean =>
    problem.kind === 'unparsable' || problem.kind === 'damaged';
  const general = home ? [...ledger.problems, ...problems].find(ofWholeFile)?.message : `${file} is gone.`;
  const { paired } = pairScenarios(scenarios, home?.scenarios ?? []);
  const written = home?.feature ? featureScenarios({ feature: home.feature, comments: [] }, file) : [];
  const pending = home ? stillPending(locked, home, layout.gate) : [];
  return {
    id: story,
    title,
    file,
    feature: home?.feature,
    signed: trust.signed,
    claims,
    scenarios: scenarios.map((entry) => {
      const { id, name, gherkin, failsAt } = entry;
      const problem = problems.find(({ scenario }) => scenario === id)?.message ?? general;
      return {
        ...{ id, name, gherkin, failsAt, story, file, problem },
        claim: claims.find((claim) => claim.id === entry.claim),
        approval: approvalOf(ledger, entry) ?? locked.latest,
        approvedHash: entry.hash,
        hash: problem ? null : entry.hash,
        found: written.find(({ node }) => node === paired.get(id)?.scenario),
        pending: pending.includes(id),
      };
    }),
  };
}

export function readLockedStory(workspace: Workspace, story: string): LockedStory | undefined {
  return readAt(workspaceGate(workspace), story);
}

export function readLockedStories(workspace: Workspace): LockedStory[] {
  const gate = workspaceGate(workspace);
  const stories = storiesWithRecords(gate.layout)
    .flatMap((story) => readAt(gate, story) ?? [])
    .sort((one, other) => one.file.localeCompare(other.file));
  // Results and notes are kept by scenario id. Ids are random, but a story's file can be copied by hand.
  const homes = new Map<string, string>();
  for (const { id, file, found } of stories.flatMap(({ scenarios }) => scenarios)) {
    if (homes.has(id)) {
      const cause = `${scenarioTag(id)} is in ${homes.get(id)} too. Give one of the two another id in its story, and approve that.`;
      throw new Failure('ambiguous', cause, { file, line: found?.node.location.line });
    }
    homes.set(id, file);
  }
  return stories;
}

/** The story that a user named, which must be locked. */
export function findLockedStory(workspace: Workspace, reference: string): LockedStory {
  const story = findStory(workspace, reference);
  const locked = readLockedStory(workspace, story.id);
  if (locked) return locked;
  throw new Failure(
    'not-locked',
    `“${titleOf(story)}” is not approved and exported, so there is nothing to measure.`,
  );
}

export function findLockedScenarios(workspace: Workspace, ids: string[]): JudgedScenario[] {
  const all = readLockedStories(workspace).flatMap(({ scenarios }) => scenarios);
  return [...new Set(ids)].map((wanted) => {
    const scenario = all.find(({ id }) => id === wanted);
    if (scenario) return scenario;
    throw new Failure('not-found', `No locked scenario has the id ${wanted}.`);
  });
}

/** A judgement is of the approved text, so the feature file must hold that. */
export function refuseDrifted(scenarios: JudgedScenario[]): void {
  const bent = scenarios.find(({ problem }) => problem);
  if (bent)
    throw new Failure('drifted', `${bent.problem} Restore or amend the story first.`, { file: bent.file });
}

/** New since that commit, amended since, or taken off the pending tag since: that is when its code came. */
function changedSince(workspace: Workspace, stories: LockedStory[], commit: string): JudgedScenario[] {
  const tree = Repository.around(workspace.root)?.at(commit);
  const gate = tree && openGate(tree);
  return stories.flatMap(({ id: story, scenarios }) => {
    const earlier = (gate && readAt(gate, story)?.scenarios) ?? [];
    return scenarios.filter(({ id, approvedHash, hash, pending }) => {
      const was = earlier.find((scenario) => scenario.id === id);
      return !pending && (was?.approvedHash !== approvedHash || was.pending || hash === null);
    });
  });
}

/** The scenarios that get a verdict however they fare. One that carries the pending tag is left out, unless its story is named. */
export function chooseSubjects(
  workspace: Workspace,
  stories: LockedStory[],
  named: string[],
  base?: string,
): JudgedScenario[] {
  if (named.length > 0) {
    const ids = named.map((reference) => findLockedStory(workspace, reference).id);
    return stories.flatMap(({ id, scenarios }) => (ids.includes(id) ? scenarios : []));
  }
  if (stories.length === 0)
    throw new Failure(
      'not-locked',
      'No story is locked yet. Run “amigos export” for approved stories, or “amigos lock” for feature files of your own.',
    );
  return base
    ? changedSince(workspace, stories, base)
    : stories.flatMap(({ scenarios }) => scenarios.filter(({ pending }) => !pending));
}
