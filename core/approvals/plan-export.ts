import type { Finding } from '../../shared/checks/finding';
import { Failure } from '../../shared/contract/failure';
import type { Approved } from '../../shared/lock/approval';
import { storyAsApproved } from '../../shared/lock/as-approved';
import { withRuleNames } from '../../shared/lock/write/name-rules';
import type { Style } from '../../shared/lock/write/style';
import { handOffChanges, handOffFile } from '../briefs/hand-off';
import { lintFeature } from '../checks/lint-feature';
import type { FileChange } from '../files/transaction';
import { driftInTheWay } from '../gate/drift-in-the-way';
import { featureFile, storiesNamedBy } from '../gate/feature-file';
import { homeFinder } from '../gate/judge-features';
import { conflictOf, judgeFile } from '../gate/judge-file';
import type { Layout } from '../gate/layout';
import { isExported, type Ledger } from '../gate/ledger';
import { readStory } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { failureFrom, lockChange } from './approvals';
import { asWritten } from './as-written';
import { encodeLike } from './encode-text';
import { styleOf } from './export-style';
import { featureText, type Rewrite } from './feature-text';
import { lastCommit } from './last-commit';

/** What exporting one story would write. */
export interface StoryExport {
  story: string;
  file: string;
  before: string | null;
  after: string | null;
  /** Whether it locks an approval that was not locked. */
  locks: boolean;
  findings: Finding[];
  changes: FileChange[];
}

interface Exporter {
  workspace: Workspace;
  layout: Layout;
  style: Style;
  homeOf: ReturnType<typeof homeFinder>;
  committedVersion(story: string): Rewrite['committed'];
}

export function exporterOf(workspace: Workspace, layout: Layout): Exporter {
  return {
    workspace,
    layout,
    style: styleOf(workspace),
    homeOf: homeFinder(layout),
    committedVersion: lastCommit(workspace.root),
  };
}

function handOff(
  workspace: Workspace,
  { story, snapshot, latest, retired }: Approved,
  file: string,
): FileChange[] {
  if (retired) return [{ file: handOffFile(workspace, story), content: null }];
  // A team's own suite is built already, and needs no page until something is amended.
  if (latest.kind === 'adoption') return [];
  const { by, at } = latest;
  const asApproved = storyAsApproved(story, snapshot, file, { by, at }, readStory(workspace, story));
  return handOffChanges(workspace, { story: asApproved, featureFile: file, deferred: snapshot.deferred });
}

/** The locks and the hand-off page that go with a feature file. */
export function companionChanges(
  workspace: Workspace,
  ledger: Ledger,
  approved: Approved,
  file: string,
): FileChange[] {
  const unlocked = approved.heads.filter((head) => !ledger.exported.includes(head));
  return [
    ...unlocked.map((head) => lockChange(workspace.specs, head)),
    ...handOff(workspace, approved, file),
  ];
}

/** Patching keeps comments as they are, so those that stand for rules are put right afterwards. */
function textWithRuleNames(rewrite: Rewrite, ledger: Ledger, layout: Layout, style: Style): string {
  const { approved, restoring, found } = rewrite;
  if (approved.snapshot.claims.length === 0 || (found && isExported(ledger) && !restoring))
    return featureText(rewrite, layout, style);
  const lenient = { ...layout, gate: { ...layout.gate, paths: { ...layout.gate.paths, prose: [] } } };
  const hadRules = [...ledger.approvals.values()].some(
    ({ kind, snapshot }) => kind === 'adoption' && snapshot.claims.length > 0,
  );
  const text = withRuleNames(featureText(rewrite, lenient, style), approved.snapshot, hadRules);
  const passes =
    judgeFile(approved, featureFile(approved.file, rewrite.encode?.(text) ?? text), layout.gate).length === 0;
  return passes ? text : featureText(rewrite, layout, style);
}

/** Plans a story's export, or throws why it cannot be. Restoring overwrites drift. */
export function planExport(
  { workspace, layout, style, homeOf, committedVersion }: Exporter,
  ledger: Ledger,
  { restoring = false } = {},
): StoryExport {
  const { story, approved } = ledger;
  if (!approved)
    throw new Failure('not-approved', `This story is not approved yet. Run “amigos approve ${story}”.`);
  const disputed = approved.snapshot.scenarios.find(({ id }) => approved.conflicts.includes(id));
  if (disputed) throw failureFrom(conflictOf(approved, disputed));

  const locked = ledger.locked?.retired ? undefined : ledger.locked;
  const atHome = homeOf(locked ?? approved);
  const named = atHome ? storiesNamedBy(atHome) : [];
  const found = named.includes(story) || (locked && named.length === 0) ? atHome : undefined;
  if (atHome && !found && !approved.retired) {
    const message = `“${approved.snapshot.title}” is exported to this file, which is another’s. Move that one away first.`;
    throw new Failure('in-the-way', message, { file: atHome.file });
  }
  const [drift] =
    restoring || approved.retired || !found ? [] : driftInTheWay(layout, locked ?? approved, approved, found);
  if (drift) {
    const fix = `Exporting would overwrite that. Run “amigos restore ${story}” to drop it, or “amigos amend ${story}” to review it.`;
    throw failureFrom({ ...drift, fix });
  }

  const file = found?.file ?? approved.file;
  const before = found?.markdown ?? found?.text ?? null;
  const bytes = found ? workspace.readBytes(file) : null;
  const isRecoded = found !== undefined && found.encoding !== 'utf-8' && found.encoding !== approved.encoding;
  const committed = locked && (restoring || !found) ? committedVersion(story) : undefined;
  const written = (text: string): string =>
    asWritten(file, text, approved.snapshot.language, found, committed?.found);
  const encode = (text: string): Buffer => encodeLike(isRecoded ? null : bytes, written(text));
  const gherkin = approved.retired
    ? null
    : textWithRuleNames({ approved, locked, found, committed, restoring, encode }, ledger, layout, style);
  const [after, content] = gherkin === null ? [null, null] : [written(gherkin), encode(gherkin)];
  const isLinted = after !== null && after !== before && !restoring && !approved.snapshot.adopted;
  return {
    story,
    file,
    before,
    after,
    locks: !isExported(ledger),
    findings: isLinted ? lintFeature(workspace, file, after).map((finding) => ({ ...finding, story })) : [],
    changes: [
      ...(after === before && !isRecoded ? [] : [{ file, content, expected: bytes }]),
      ...companionChanges(workspace, ledger, approved, file),
    ],
  };
}
