import type { CheckReport } from '../../shared/api/checks';
import type { Finding } from '../../shared/checks/finding';
import type { Upload } from '../../shared/contract/command';
import { failureOf, type FailureData } from '../../shared/contract/failure';
import { isFeatureName } from '../../shared/gherkin/feature-name';
import { notRejected } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { decodeText, withUnixLineEndings } from '../../shared/text/decode-text';
import type { Session } from '../session/session';
import { findStory, readStories, storyFile } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { acrossStories } from './across-stories';
import { checkBacklogs } from './check-backlogs';
import { checkFeatures } from './check-features';
import { findingsInForce } from './findings-in-force';
import { lintConfigAbove, lintConfigOf } from './lint-feature';
import { storyFindings } from './story-findings';

/** Turns a line of a draft or a scenario into a line of the story's file. */
function placedInFile(workspace: Workspace, story: Story, findings: Finding[]): Finding[] {
  const file = storyFile(workspace, story.id);
  const lines = findings.length > 0 ? withUnixLineEndings(workspace.readText(file) ?? '').split('\n') : [];
  return findings.map((finding) => {
    const { item, line } = finding;
    if (finding.file) return finding;
    const start = lines.findIndex((text) =>
      item ? text.trim() === `- id: ${item}` : text.startsWith('draft:'),
    );
    const field =
      item && line ? lines.findIndex((text, at) => at > start && /^\s*gherkin:/.test(text)) : start;
    const isBlock = /^\s*\w+: \|/.test(lines[field] ?? '');
    return { ...finding, file, line: Math.max(field, start, 0) + 1 + (isBlock ? (line ?? 1) : 0) };
  });
}

async function checkStories(workspace: Workspace, stories: Story[]): Promise<Finding[]> {
  const across = await acrossStories(workspace);
  const findings = stories.flatMap((story) =>
    placedInFile(workspace, story, [...storyFindings(workspace, story), ...across(story)]),
  );
  // A fault in the lint settings comes with every story, and is worth saying once.
  return [...new Map(findings.map((finding, at) => [finding.story ? at : finding.key, finding])).values()];
}

/** Checks the stories and files given, or else every story of the workspace. Files alone need no workspace. */
export async function runChecks(
  session: Session,
  references: string[],
  uploads: Upload[],
): Promise<CheckReport> {
  const unreadable: FailureData[] = [];
  let stories = [...new Set(references.map((reference) => findStory(session.workspace, reference)))];
  if (references.length + uploads.length === 0) {
    const all = readStories(session.workspace);
    stories = all.stories.filter(({ archived }) => !archived);
    unreadable.push(...all.unreadable);
  }

  const features: Parameters<typeof checkFeatures>[2] = [];
  const backlogs: Parameters<typeof checkBacklogs>[0] = [];
  for (const { name: file, base64 } of uploads) {
    const bytes = Buffer.from(base64, 'base64');
    try {
      const isFeature = isFeatureName(file.toLowerCase());
      const backlog = isFeature
        ? undefined
        : await (await import('../import/read-backlog')).readBacklog(file, bytes);
      if (backlog && backlog.format !== 'feature') backlogs.push({ file, entries: backlog.entries });
      else features.push({ file, text: decodeText(bytes).text });
    } catch (error) {
      unreadable.push({ place: { file }, ...failureOf(error) });
    }
  }

  const workspace = session.workspaceIfAny;
  const inFeatures = checkFeatures(
    workspace,
    workspace ? lintConfigOf(workspace) : lintConfigAbove(session.host.folder),
    features,
  );
  return {
    findings: [
      ...(stories.length > 0 ? await checkStories(session.workspace, stories) : []),
      ...findingsInForce(workspace, undefined, checkBacklogs(backlogs)),
      ...inFeatures.findings,
    ],
    checked: {
      stories: stories.length + backlogs.flatMap(({ entries }) => entries).length,
      scenarios: inFeatures.scenarios + stories.flatMap(({ scenarios }) => notRejected(scenarios)).length,
    },
    unreadable,
  };
}
