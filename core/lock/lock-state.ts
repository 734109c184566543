import type { LockState } from '../../shared/lock/lock-state';
import type { Story } from '../../shared/story/story';
import type { Workspace } from '../workspace/workspace';

export function lockStateOf(_workspace: Workspace, _story: Story): LockState {
  return { stage: 'none', amending: false, scenarios: [] };
}
