import type { HandOff } from '../../shared/briefs/hand-off';
import { Failure } from '../../shared/contract/failure';
import { scenarioTag } from '../../shared/gherkin/id-tags';
import type { Snapshot } from '../../shared/lock/approval';
import { storyAsApproved } from '../../shared/lock/as-approved';
import { blocks, bullets, fenced, inline } from '../../shared/markdown/print';
import type { StoryView } from '../../shared/status/view';
import { testCommandOf } from '../briefs/hand-off-context';
import { handOffPage } from '../briefs/hand-off';
import { stepMatcher } from '../checks/known-steps';
import { currentApproval } from '../gate/current-approval';
import { homeFinder } from '../gate/judge-features';
import { workspaceGate } from '../gate/workspace-gate';
import { viewOf } from '../status/story-view';
import { findStory } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { stepsOf } from './step-code';

function noticesOf({ story, lock, blockers }: StoryView): string[] {
  return [
    lock.stage === 'approved' && `The approval is not exported yet. Run \`amigos export ${story.id}\`.`,
    lock.stage === 'drifted' && 'The feature file departs from the approval. `amigos verify` says where.',
    lock.amending && 'An amendment waits for approval. This page gives what is approved.',
    ...blockers.map(
      ({ kind, item, message }) => kind === 'brief' && inline(`Open brief ${item ?? ''}: ${message}`),
    ),
  ].filter((notice) => notice !== false);
}

function scenariosOf({ frame, claims, scenarios }: Snapshot): string {
  const ofRules = frame.rules.flatMap(({ claim, background }) =>
    background
      ? `# Only for the rule: ${claims.find(({ id }) => id === claim)?.text ?? claim}\n${background}`
      : [],
  );
  const tagged = scenarios.map(({ id, gherkin }) => `${scenarioTag(id)}\n${gherkin}`);
  return fenced(blocks(frame.background, ...ofRules, ...tagged), 'gherkin');
}

function stepCodeOf(steps: HandOff['steps']): string {
  const list = (title: string, hasCode: boolean): string | false => {
    const lines = steps.filter((step) => step.hasCode === hasCode).map(({ text }) => inline(text));
    return lines.length > 0 && blocks(title, bullets(lines));
  };
  return blocks(
    'Found by reading the step definitions. Only a run shows that they work.',
    list('No code was found for:', false),
    list('These have code:', true),
  );
}

/** Computed on each call and never stored, since it changes with the code. */
export async function currentHandOff(
  workspace: Workspace,
  reference: string,
  signal: AbortSignal,
): Promise<HandOff> {
  const working = findStory(workspace, reference);
  const approval = currentApproval(workspace, working.id);
  if (!approval || approval.retired) {
    const cause = approval ? 'was retired' : 'is not approved yet';
    throw new Failure('not-approved', `This story ${cause}, so there is nothing to build from.`);
  }
  const { snapshot, by, at } = approval;
  const featureFile = homeFinder(workspaceGate(workspace).layout)(approval)?.file ?? approval.file;
  const story = storyAsApproved(working.id, snapshot, featureFile, { by, at }, working);
  const steps = stepsOf(snapshot, await stepMatcher(workspace, signal));
  const page = handOffPage(
    workspace,
    { story, featureFile, deferred: snapshot.deferred },
    {
      notices: bullets(noticesOf(viewOf(workspace, working))),
      scenarios: scenariosOf(snapshot),
      stepCode: stepCodeOf(steps),
    },
  );
  return { story: story.id, featureFile, page, testCommand: testCommandOf(workspace), steps };
}
