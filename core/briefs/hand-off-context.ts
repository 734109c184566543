import { REPORT_PLACEHOLDER, runnerSettingsSchema } from '../../shared/evidence/settings';
import { blocks, bullets, fenced, inline, prefixLines } from '../../shared/markdown/print';
import type { Story } from '../../shared/story/story';
import type { Workspace } from '../workspace/workspace';

const LINK =
  /(?<=\]\()(?!https?:)[^\s()]+(?=\))|https?:\/\/(?:[^\s<>()[\]|"`]|\([^\s<>()]*\))+(?<![.,;:!?'*])/g;

/** The owner's words, with what they link to and what was attached. */
export function draftSection({ draft, draftedBy, attachments = [] }: Story): string {
  const links = [...new Set(draft.match(LINK))].map((link) =>
    /^https?:/.test(link) ? `<${link}>` : inline(link),
  );
  const attached = attachments.map(({ file }) => `${inline(file)} (attached)`);
  const author = draftedBy ? `, first written by ${inline(draftedBy)}` : '';
  return blocks(
    draft.trim() &&
      blocks(
        `Background${author}. It is not approved text: where it differs from the rest of this page, the rest decides.`,
        prefixLines(fenced(draft.trim()), '> '),
      ),
    bullets([...links, ...attached]),
  );
}

export function testCommandOf(workspace: Workspace): string | null {
  return workspace.section('evidence', runnerSettingsSchema).run || null;
}

/** From the settings alone, so that no change of code alters it. */
export function testingSection(workspace: Workspace, story: string): string {
  const run = testCommandOf(workspace);
  const prove = `amigos prove ${story} --base REF`;
  const shows =
    'Then show that the scenarios fail without your change and pass with it. `REF` is the commit that you started from.';
  if (!run) {
    return blocks(
      `No test command is set (\`evidence.run\` in ${inline(workspace.settingsFile)}). Run the scenarios with the project's own runner.`,
      shows,
      fenced(`${prove} --run "COMMAND"`, 'sh'),
    );
  }
  const report = run.includes(REPORT_PLACEHOLDER)
    ? `, with any file outside the repository for \`${REPORT_PLACEHOLDER}\``
    : '';
  return blocks(`Run the scenarios${report}:`, fenced(run, 'sh'), shows, fenced(prove, 'sh'));
}
