import type { Blocker } from '../../shared/story/readiness';
import type { Story } from '../../shared/story/story';
import type { Workspace } from '../workspace/workspace';

export function briefBlockers(_workspace: Workspace, _story: Story): Blocker[] {
  return [];
}
