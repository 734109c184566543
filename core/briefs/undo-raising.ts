import type { Raised } from '../../shared/briefs/request';
import { Failure } from '../../shared/contract/failure';
import { titleOf } from '../../shared/story/clause';
import { historyOf } from '../story/history';
import { findStory } from '../story/story-store';
import { oncePer } from '../workspace/cache';
import type { Workspace } from '../workspace/workspace';
import { briefsFolder } from './brief-paths';

/** The briefs that this process has put on a ticket, where undoing cannot reach them. */
export const postedBriefs = oncePer((_: Workspace) => new Set<string>());

/** Without a step of its own, Undo straight after it would take back the decision before. */
export function recordRaising(workspace: Workspace, { id, story, file }: Raised): void {
  const refusal = (cause: string): Failure =>
    new Failure('edited-since', `The raising of the brief cannot be undone: ${cause}.`);
  const check = (): void => {
    const files = workspace.list(`${briefsFolder(workspace)}/${story}`);
    if (files.some((name) => name.startsWith(`${id}.answer-`))) throw refusal('it has been answered');
    if (postedBriefs(workspace).has(id)) throw refusal('it has been posted on the ticket');
  };
  historyOf(workspace).record({
    story,
    title: titleOf(findStory(workspace, story)),
    name: 'raising of a brief',
    changes: [{ file, content: workspace.readText(file), expected: null }],
    check,
  });
}
