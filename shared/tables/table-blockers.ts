import type { Blocker } from '../story/readiness';
import type { Story } from '../story/story';

export function tableBlockers(_story: Story): Blocker[] {
  return [];
}
