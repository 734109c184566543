import type { Brief } from '../../shared/briefs/brief';
import { flagsOf } from '../../shared/briefs/flags';
import { printBrief } from '../../shared/briefs/print-brief';
import { requestSchema, type BriefRequestInput, type Raised } from '../../shared/briefs/request';
import { Failure } from '../../shared/contract/failure';
import type { Stamp } from '../../shared/story/item';
import { findStory } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { briefFile } from './brief-paths';
import { composeBrief } from './compose-brief';

export async function saveBrief(workspace: Workspace, brief: Brief): Promise<Raised> {
  const file = briefFile(workspace, brief);
  await workspace.write([{ file, content: printBrief(brief), expected: null }]);
  return { id: brief.id, story: brief.story, file, flags: flagsOf(brief, findStory(workspace, brief.story)) };
}

/** Raises a brief with no model and no git, as the gate script does. It adds one file and changes none. */
export function raiseBrief(workspace: Workspace, input: BriefRequestInput, stamp: Stamp): Promise<Raised> {
  const { data: request, error } = requestSchema.safeParse(input);
  if (!request) throw new Failure('invalid-input', error.issues.map(({ message }) => message).join('; '));
  return saveBrief(workspace, composeBrief(findStory(workspace, request.story), request, stamp));
}
