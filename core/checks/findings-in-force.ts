import { z } from 'zod';
import type { Finding } from '../../shared/checks/finding';
import type { Story } from '../../shared/story/story';
import type { Workspace } from '../workspace/workspace';

const settingsSchema = z.object({ off: z.array(z.string()).default([]) });

let last: { text: string | null; off: string[] } | undefined;

// Asked once for each story of a list, and parsing the settings costs far more than reading them.
function turnedOff(workspace: Workspace): string[] {
  const text = workspace.readText(workspace.settingsFile);
  if (last?.text !== text) last = { text, off: workspace.section('checks', settingsSchema).off };
  return last.off;
}

/** Less what the story dismissed and the warnings that the team turned off. An adopted story is never held up. */
export function findingsInForce(
  workspace: Workspace | undefined,
  story: Story | undefined,
  findings: Finding[],
): Finding[] {
  if (findings.length === 0) return findings;
  const off = workspace ? turnedOff(workspace) : [];
  const dismissed = new Set<string | null>(story?.dismissed.map(({ finding }) => finding));
  return findings
    .map((finding): Finding =>
      story?.adopted && finding.check !== 'syntax' ? { ...finding, severity: 'warning' } : finding,
    )
    .filter(
      ({ key, check, severity }) => !dismissed.has(key) && !(severity === 'warning' && off.includes(check)),
    );
}
