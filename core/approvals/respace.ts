import { Failure } from '../../shared/contract/failure';
import { backgroundOf } from '../../shared/gherkin/walk';
import type { ApprovalBody, Approved, Snapshot } from '../../shared/lock/approval';
import { differenceOf } from '../../shared/lock/difference';
import { respace, respacingsOf, type Respacing } from '../../shared/lock/doc-string-spacing';
import { pairScenarios } from '../../shared/lock/pair-scenarios';
import { placeScenarios } from '../../shared/lock/place-scenarios';
import type { Respaced } from '../../shared/lock/views';
import type { Frame } from '../../shared/story/adoption';
import { sha256 } from '../files/sha256';
import type { FeatureFile } from '../gate/feature-file';
import { findHome } from '../gate/judge-features';
import { judgeFile } from '../gate/judge-file';
import { isExported, readLedger, type Ledger } from '../gate/ledger';
import type { Gate } from '../gate/state';
import { workspaceGate } from '../gate/workspace-gate';
import type { Session } from '../session/session';
import { readStory, storyChange } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { approvalChange, snapshotOf } from './approvals';
import { following, withApproval } from './approve';
import { storiesMeant } from './export';
import { companionChanges } from './plan-export';
import { signerFor, type Credentials } from './signer';

/** By the id of a scenario, or of the claim whose rule has the background. */
type Respacings = Map<string, Respacing[]>;
const FEATURE_BACKGROUND = '';

interface Plan {
  ledger: Ledger;
  locked: Approved;
  file: string;
  respacings: Respacings;
  snapshot: Snapshot;
}

function respacingsIn({ snapshot }: Approved, found: FeatureFile): Respacings {
  const { paired } = pairScenarios(snapshot.scenarios, found.scenarios);
  const approved = placeScenarios(snapshot).byId;
  const entries = snapshot.scenarios.flatMap(({ id, claim }): [string, Respacing[]][] => {
    const [was, now] = [approved.get(id), paired.get(id)];
    if (!was || !now) return [];
    const around = (part: 'feature' | 'rule'): Respacing[] =>
      respacingsOf(was[part] && backgroundOf(was[part])?.steps, now[part] && backgroundOf(now[part])?.steps);
    return [
      [id, respacingsOf(was.scenario.steps, now.scenario.steps)],
      [FEATURE_BACKGROUND, around('feature')],
      [claim ?? id, around('rule')],
    ];
  });
  return new Map(entries.filter(([, respacings]) => respacings.length > 0));
}

/** A copy of a snapshot or a story in which only the doc strings differ. */
function respaced<
  Whole extends { language: string; frame?: Frame; scenarios: { id: string; gherkin: string }[] },
>(whole: Whole, respacings: Respacings): Whole {
  const copy = structuredClone(whole);
  const spaced = (gherkin: string, id: string): string =>
    respace(gherkin, copy.language, respacings.get(id) ?? []);
  for (const scenario of copy.scenarios) scenario.gherkin = spaced(scenario.gherkin, scenario.id);
  if (copy.frame?.background) copy.frame.background = spaced(copy.frame.background, FEATURE_BACKGROUND);
  for (const rule of copy.frame?.rules ?? [])
    if (rule.background) rule.background = spaced(rule.background, rule.claim);
  return copy;
}

/** It starts from what is locked, never from the working story, so that no other change comes along. */
function plansFor(workspace: Workspace, { layout, trust }: Gate, references: string[]): Plan[] {
  return storiesMeant(workspace, layout, references).flatMap((story): Plan | [] => {
    const ledger = readLedger(layout, story, trust);
    const { locked } = ledger;
    if (!locked || locked.retired || !isExported(ledger)) return [];
    if (ledger.problems.length + locked.conflicts.length > 0) return [];
    const found = findHome(layout, locked);
    if (!found || judgeFile(locked, found, layout.gate).length === 0) return [];
    const respacings = respacingsIn(locked, found);
    if (respacings.size === 0) return [];
    const snapshot = snapshotOf(respaced(locked.snapshot, respacings), locked.snapshot, '');
    // The words are the same, so the pending tag is neither withdrawn nor granted anew.
    for (const [place, { at, pending }] of locked.snapshot.scenarios.entries())
      Object.assign(snapshot.scenarios[place] ?? {}, { at, pending });
    return { ledger, locked, file: found.file, respacings, snapshot };
  });
}

function viewOf(plans: Plan[]): Respaced {
  return {
    stories: plans.map(({ locked, file, snapshot }) => ({
      id: locked.story,
      title: snapshot.title,
      file,
      scenarios: differenceOf(locked.snapshot, snapshot).scenarios,
    })),
    fingerprint: sha256(
      JSON.stringify(plans.map(({ locked, snapshot }) => [locked.latest.digest, snapshot])),
    ),
  };
}

export function reviewSpacing(workspace: Workspace, references: string[]): Respaced {
  return viewOf(plansFor(workspace, workspaceGate(workspace), references));
}

/** Approves and locks the new spacing of doc strings, in all of the stories or in none. */
export async function approveSpacing(
  session: Session,
  request: Credentials & { stories: string[]; reason: string; fingerprint?: string },
): Promise<Respaced> {
  const { workspace } = session;
  let done = viewOf([]);
  await workspace.transact(async () => {
    const gate = workspaceGate(workspace);
    const plans = plansFor(workspace, gate, request.stories);
    done = viewOf(plans);
    if (plans.length === 0) return [];
    if (request.fingerprint !== undefined && request.fingerprint !== done.fingerprint)
      throw new Failure(
        'changed-meanwhile',
        'The files changed while you were reviewing them. Look at them again.',
      );
    const stamp = session.stamp(request.as);
    const sign = await signerFor(session.host, gate.trust, request.passphrase);
    return plans.flatMap(({ ledger, locked, file, respacings, snapshot }) => {
      const approval = sign<ApprovalBody>({
        kind: 'amendment',
        ...stamp,
        reason: request.reason,
        ...following(ledger, snapshot),
        file: locked.file,
        retired: false,
        snapshot,
      });
      const next = withApproval(ledger, approval);
      const story = readStory(workspace, ledger.story);
      return [
        approvalChange(gate.layout.specs, approval),
        ...(story ? storyChange(workspace, respaced(story, respacings)) : []),
        ...companionChanges(workspace, next, next.approved ?? locked, file),
      ];
    });
  });
  return done;
}
