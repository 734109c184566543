import { scenarioName } from '../../shared/gherkin/parse-scenario';
import { clauseOf, titleOf } from '../../shared/story/clause';
import { accepted, standing } from '../../shared/story/item';
import { blockersOf, statusOf } from '../../shared/story/readiness';
import { itemsOf, type Story } from '../../shared/story/story';
import type { StorySummary, StoryView } from '../../shared/story/view';
import { briefBlockers } from '../briefs/brief-blockers';
import { storyFindings } from '../checks/story-findings';
import { lockStateOf } from '../lock/lock-state';
import type { Workspace } from '../workspace/workspace';
import { storyFile } from './story-store';

export function viewOf(
  workspace: Workspace,
  story: Story,
  findings = storyFindings(workspace, story),
): StoryView {
  const blockers = blockersOf(story, findings, briefBlockers(workspace, story));
  const lock = lockStateOf(workspace, story);
  const status = statusOf(story, blockers, lock);
  const file = storyFile(workspace, story.id);
  return { story, file, title: titleOf(story), clause: clauseOf(story), status, findings, blockers, lock };
}

export function summaryOf({ story, title, status, blockers }: StoryView): StorySummary {
  const { id, created, archived, tags, dependsOn } = story;
  const names = standing(story.scenarios).map(({ gherkin }) => scenarioName(gherkin));
  // What was open at approval has been deferred, and no longer holds the story up.
  const open =
    status === 'approved' || status === 'locked' ? blockers.filter(({ kind }) => kind === 'brief') : blockers;
  return {
    id,
    title,
    created,
    status,
    archived,
    tags,
    dependsOn,
    scenarios: accepted(story.scenarios).length,
    proposals: itemsOf(story).filter((item) => item.state === 'proposed' && !('options' in item)).length,
    blockers: open.length,
    firstBlocker: open[0]?.message ?? null,
    waitsFor: [...new Set(open.map(({ waitsFor }) => waitsFor))],
    words: [id, title, ...tags, story.draft, ...names].join('\n').toLowerCase(),
  };
}
