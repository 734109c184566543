import path from 'node:path';
import type { Workspace } from '../workspace/workspace';

export function briefsFolder(workspace: Workspace): string {
  return path.posix.join(workspace.specs, 'briefs');
}

// A folder for each story: its briefs are found without reading any other, and even a mangled one has a known story.
export function briefFile(workspace: Workspace, { story, id }: { story: string; id: string }): string {
  return `${briefsFolder(workspace)}/${story}/${id}.md`;
}

// A file for each answer, so that two people answering on different branches never write the same one.
export function answerFile(brief: string, answer: string): string {
  return brief.replace(/\.md$/, `.answer-${answer}.json`);
}
