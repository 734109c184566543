import { answerSchema, briefStatus, describeAnswer, type Answer } from '../../shared/briefs/answer';
import type { Excerpt } from '../../shared/briefs/triage';
import { oneLine } from '../../shared/markdown/print';
import { titleOf } from '../../shared/story/clause';
import { notRejected } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { parseJsonFile } from '../files/stored-file';
import { storyFile } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';

/** Spares a long backlog the parsing of every story in which no question was ever settled. */
export function mayHoldDecisions(workspace: Workspace, story: string): boolean {
  try {
    return workspace.readText(storyFile(workspace, story))?.includes('resolution') ?? false;
  } catch {
    // Reading it as a story reports why it cannot be read.
    return true;
  }
}

/** When each answer was given to those of a story's briefs on which people disagree. */
function disputedTimes(workspace: Workspace, story: string): string[] {
  const folder = `${workspace.specs}/briefs/${story}`;
  const byBrief = new Map<string, Answer[]>();
  for (const name of workspace.list(folder)) {
    const brief = /^(.+)\.answer-.+\.json$/.exec(name)?.[1];
    if (!brief) continue;
    try {
      const answer = parseJsonFile(workspace.readText(`${folder}/${name}`) ?? '', answerSchema, name);
      byBrief.set(brief, [...(byBrief.get(brief) ?? []), answer]);
    } catch {
      // Its own story reports an answer that cannot be read.
    }
  }
  return [...byBrief.values()].flatMap((answers) =>
    briefStatus(answers) === 'disagreement' ? answers.map(({ at }) => at) : [],
  );
}

/** What people decided in a story, and nobody disputes. What an authority settled is not repeated: that authority still speaks for itself. */
export function decisionsIn(workspace: Workspace, story: Story): Omit<Excerpt, 'rank'>[] {
  const decided = notRejected(story.questions).flatMap(({ id, text, resolution }) =>
    resolution && resolution.kind !== 'deferred' && !resolution.source ? { id, text, resolution } : [],
  );
  if (decided.length === 0) return [];
  const disputed = disputedTimes(workspace, story.id);
  const file = storyFile(workspace, story.id);
  const lines = (workspace.readText(file) ?? '').split('\n');
  const lineOfAnswer = (id: string): number =>
    [`id: ${id}`, 'resolution:', 'text:'].reduce(
      (from, key) =>
        lines.findIndex(
          (line, at) => at >= from && `${line.trim()} `.replace('- ', '').startsWith(`${key} `),
        ) + 1 || from,
      0,
    );
  return decided
    .filter(({ resolution }) => !disputed.includes(resolution.at))
    .map(({ id, text, resolution }) => ({
      file,
      line: lineOfAnswer(id),
      heading: `Decided by ${resolution.by} in “${titleOf(story)}”`,
      text: oneLine(`${text} ${describeAnswer(resolution)}`),
    }));
}
