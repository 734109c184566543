import { GATE_SCRIPT } from '../../shared/hooks/set-up';
import type { FileChange } from '../files/transaction';
import type { Workspace } from '../workspace/workspace';

const START = '<!-- three-amigos:start -->';
const END = '<!-- three-amigos:end -->';

export function handOffFolder(workspace: Workspace): string {
  return `${workspace.specs}/hand-off`;
}

/** What the hand-off page and the snippet both tell whoever implements a story. */
export function workingRules(workspace: Workspace, story = 'STORY'): string {
  return `- The approved scenarios are the requirement. Never edit, skip or loosen one to get a green build.
- Keep each test true to its scenario. Where the product disagrees, let the test fail, and say so in writing in your summary or pull request.
- When a case is not covered, or a scenario looks wrong, do not guess. Raise a brief, commit and push its file, and go on with something else:

  \`\`\`sh
  amigos brief new ${story} --question "One bounded question?" \\
    --option "First answer" --consequence "What follows from it" \\
    --option "Second answer" --consequence "What follows from it"
  \`\`\`

  To propose new wording for a scenario, add \`--about @scn-ID --change FILE\`; to propose a new one, \`--scenario FILE\`. Do not answer your own brief. Where \`amigos\` is not installed, \`node ${workspace.specs}/${GATE_SCRIPT}\` raises briefs and verifies in the same way.`;
}

/** For AGENTS.md or CLAUDE.md. */
export function agentSnippet(workspace: Workspace): string {
  return `${START}

## Specifications

Before you implement a story, read its page in \`${handOffFolder(workspace)}/\`. The page is named after the id in the feature's \`@story-ID\` tag.

${workingRules(workspace)}

Run \`amigos verify\` before you finish.

${END}
`;
}

/** Adds the snippet to a file, or brings an earlier one up to date. The rest of the file stays as it is. */
export function snippetChange(workspace: Workspace, file: string): FileChange {
  const before = workspace.readText(file);
  const text = before ?? '';
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const snippet = agentSnippet(workspace).trimEnd().replaceAll('\n', eol);
  const end = text.indexOf(END);
  const start = text.lastIndexOf(START, end);
  const gap = text === '' ? '' : eol.repeat(text.endsWith('\n') ? 1 : 2);
  const content =
    start >= 0 && end > start
      ? text.slice(0, start) + snippet + text.slice(end + END.length)
      : text + gap + snippet + eol;
  return { file, content, expected: before };
}
