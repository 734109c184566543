import { openPointsOf, statusOf } from '../../shared/status/open-points';
import { searchWords } from '../../shared/status/search-words';
import type { StorySummary, StoryView } from '../../shared/status/view';
import { fateIn, type Fates } from '../../shared/story/amendments';
import { clauseOf, titleOf } from '../../shared/story/clause';
import { accepted } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { contradictionBlockers } from '../across/backlog';
import { briefPoints } from '../briefs/brief-blockers';
import { storyFindings } from '../checks/story-findings';
import { lockStateOf } from '../gate/lock-state';
import { importNewsOf } from '../import/import-news';
import { citedChanges } from '../sources/cited-changes';
import { readStories, storyFile } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';

function fatesOf(workspace: Workspace, { questions }: Story): Fates | undefined {
  const fates = questions
    .flatMap(({ affects = [] }) => affects)
    .flatMap((affected) =>
      affected.proposal
        ? [
            [
              affected.proposal,
              fateIn(readStories(workspace, [affected.story]).stories[0], affected),
            ] as const,
          ]
        : [],
    );
  return fates.length > 0 ? Object.fromEntries(fates) : undefined;
}

export function viewOf(
  workspace: Workspace,
  story: Story,
  findings = storyFindings(workspace, story),
  contradictions = contradictionBlockers(workspace, story),
): StoryView {
  const lock = lockStateOf(workspace, story);
  const { briefs, sources: answered } = briefPoints(workspace, story);
  const sources = citedChanges(workspace, story, answered);
  const points = openPointsOf(story, { findings, lock, contradictions, briefs, sources });
  const status = statusOf(story, points.blockers, lock);
  const file = storyFile(workspace, story.id);
  const importNews = importNewsOf(workspace, story);
  return {
    story,
    file,
    title: titleOf(story),
    clause: clauseOf(story),
    status,
    findings,
    lock,
    importNews,
    amendments: fatesOf(workspace, story),
    ...points,
  };
}

export function summaryOf({
  story,
  title,
  status,
  blockers,
  stale,
  deferred,
  proposals,
  importNews,
}: StoryView): StorySummary {
  const { id, created, archived, tags, dependsOn } = story;
  // A brief that was put off is still waiting for its answer.
  const waiting = [...blockers, ...deferred.filter(({ kind }) => kind === 'brief')];
  const questions = blockers.filter(({ kind }) => ['question', 'unspecified', 'conflict'].includes(kind));
  const firstStale = blockers.find(({ kind }) => kind === 'stale');
  return {
    id,
    title,
    created,
    status,
    archived,
    tags,
    dependsOn,
    scenarios: accepted(story.scenarios).length,
    proposals: proposals.length,
    blockers: blockers.length,
    stale: stale.length,
    firstBlocker: blockers[0]?.message ?? null,
    waitsFor: [...new Set(waiting.map(({ waitsFor }) => waitsFor))],
    ...(questions[0] && { questions: { count: questions.length, first: questions[0] } }),
    ...(firstStale && { firstStale }),
    ...(story.imported && { imported: true }),
    ...(importNews && { importNews: importNews.kind }),
    words: searchWords(story, title),
  };
}
