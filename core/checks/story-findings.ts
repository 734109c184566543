import type { Finding } from '../../shared/checks/finding';
import type { Story } from '../../shared/story/story';
import { tableFindings } from '../../shared/tables/table-findings';
import type { Workspace } from '../workspace/workspace';

/** What the checks find in this story alone, less what was dismissed. */
export function storyFindings(_workspace: Workspace, story: Story): Finding[] {
  return tableFindings(story);
}
