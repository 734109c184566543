import type { Finding } from '../checks/finding';
import type { Story } from '../story/story';

export function tableFindings(_story: Story): Finding[] {
  return [];
}
