import { statSync } from 'node:fs';
import { Failure, failureOf } from '../../shared/contract/failure';
import { isFeatureName } from '../../shared/gherkin/feature-name';
import { scenarioIdsIn, scenarioTag, storyTag } from '../../shared/gherkin/id-tags';
import { tagsOf } from '../../shared/gherkin/walk';
import { storyFromFeature, withIdTags } from '../../shared/lock/adopt-feature';
import type { ApprovalBody } from '../../shared/lock/approval';
import { oddSpace } from '../../shared/lock/odd-spaces';
import type { Adopted } from '../../shared/lock/views';
import { wordingOf } from '../../shared/lock/wording';
import { FeatureSource } from '../../shared/lock/write/feature-source';
import type { Stamp } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { relativePath } from '../files/confine';
import type { FileChange } from '../files/transaction';
import { featureFile, readFeatureFile, storiesNamedBy, type FeatureFile } from '../gate/feature-file';
import { scenarioHash } from '../gate/hash';
import { judgeFeatures } from '../gate/judge-features';
import type { Layout } from '../gate/layout';
import { readLedgers } from '../gate/ledger';
import { featureFilesUnder } from '../gate/tree';
import { workspaceGate } from '../gate/workspace-gate';
import type { Session } from '../session/session';
import { hasOldScript } from '../story/old-script';
import { storyChange } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { approvalChange, lockChange, snapshotOf } from './approvals';
import { asWritten } from './as-written';
import { encodeLike } from './encode-text';
import { signerFor, type Credentials, type Signer } from './signer';

function adoptFile(
  workspace: Workspace,
  found: FeatureFile,
  stamp: Stamp,
  sign: Signer,
): { story: Story; changes: FileChange[] } {
  const { file, text, markdown, encoding } = found;
  const source = new FeatureSource(text, found.feature?.language);
  const story = storyFromFeature(source, file);
  const ids = story.scenarios.map(({ id }) => scenarioTag(id));
  const bytes = workspace.readBytes(file);
  const content = encodeLike(bytes, asWritten(file, withIdTags(source, story), story.language, found));
  const snapshot = snapshotOf(wordingOf(story, []), undefined, stamp.at);
  const hashes = featureFile(file, content).scenarios.map((placed, at) =>
    scenarioHash(placed, [storyTag(story.id), ids[at] ?? '']),
  );
  if (
    !bytes?.equals(encodeLike(bytes, markdown ?? text)) ||
    hashes.join() !== snapshot.scenarios.map(({ hash }) => hash).join()
  )
    throw new Failure('invalid-gherkin', 'This file cannot be locked without changing what it says.', {
      file,
    });
  const approval = sign<ApprovalBody>({
    kind: 'adoption',
    ...stamp,
    reason: null,
    story: story.id,
    parents: [],
    withdraws: [],
    encoding,
    oddSpaces: oddSpace(found.text, found.feature) ? true : undefined,
    file,
    retired: false,
    snapshot,
  });
  const records = [approvalChange(workspace.specs, approval), lockChange(workspace.specs, approval)];
  return {
    story,
    changes: [...storyChange(workspace, story), ...records, { file, content, expected: bytes }],
  };
}

const OLD_SCRIPT =
  'The gate script here is that of 0.1.0, which cannot read it. Run “amigos install-hooks” first.';

/** Markdown, or a language line with a region. */
function needsNewScript({ markdown, text, feature }: FeatureFile): boolean {
  return (
    markdown !== undefined || new RegExp(`^\\s*#\\s*language\\s*:\\s*${feature?.language}-`, 'm').test(text)
  );
}

function filesAt(workspace: Workspace, layout: Layout, paths: string[]): string[] {
  const files = paths.flatMap((given) => {
    const place = workspace.absolute(given);
    const file = relativePath(workspace.root, place) || '.';
    const stat = statSync(place, { throwIfNoEntry: false });
    if (!stat) throw new Failure('not-found', 'There is no such file or folder.', { file: given });
    return stat.isDirectory() ? featureFilesUnder(layout.tree, file) : file;
  });
  return [...new Set(paths.length > 0 ? files : featureFilesUnder(layout.tree, layout.features))];
}

/** Makes each feature file an approved story. One that is or was locked is only judged, so drift is never blessed. */
export async function adopt(
  session: Session,
  { paths, as, passphrase }: Credentials & { paths: string[] },
): Promise<Adopted> {
  const { workspace } = session;
  const adopted: Adopted = { files: [], stories: [], unchanged: [], skipped: [], failures: [], problems: [] };
  await workspace.transact(async () => {
    const { layout, trust } = workspaceGate(workspace);
    const ledgers = readLedgers(layout, trust);
    const survey = judgeFeatures(layout, ledgers);
    const owners = new Map([...survey.homes].map(([story, file]) => [file, story]));
    const all = [...[...ledgers.values()].flatMap(({ problems }) => problems), ...survey.problems];
    const stamp = session.stamp(as);
    const changes: FileChange[] = [];
    let sign: Signer | undefined;

    for (const file of filesAt(workspace, layout, paths)) {
      const owner = owners.get(file);
      const found = owner ? undefined : readFeatureFile(layout.tree, file);
      const story = owner ?? (found && storiesNamedBy(found).find((id) => ledgers.has(id)));
      const hasIds = found?.scenarios.some(({ scenario }) => scenarioIdsIn(tagsOf(scenario)).length > 0);
      if (story || hasIds) {
        const problems = all.filter((problem) => problem.file === file || (story && problem.story === story));
        adopted.problems.push(...problems.filter((problem) => !adopted.problems.includes(problem)));
        if (problems.length > 0) continue;
        if (owner) adopted.unchanged.push(file);
        else adopted.skipped.push({ file, reason: 'It has id tags already.' });
      } else if (!isFeatureName(file))
        adopted.skipped.push({ file, reason: 'Its name does not end in .feature or .feature.md.' });
      else if (found?.faults.length) {
        adopted.failures.push(
          ...found.faults.map(({ line, message }) => ({
            code: 'invalid-gherkin',
            message,
            place: { file, line },
          })),
        );
      } else if (!found?.feature) adopted.skipped.push({ file, reason: 'It holds no feature.' });
      else if (needsNewScript(found) && hasOldScript(workspace))
        adopted.skipped.push({ file, reason: OLD_SCRIPT });
      else {
        sign ??= await signerFor(session.host, trust, passphrase);
        try {
          const made = adoptFile(workspace, found, stamp, sign);
          changes.push(...made.changes);
          adopted.files.push(file);
          adopted.stories.push({
            id: made.story.id,
            title: made.story.title,
            file,
            scenarios: made.story.scenarios.length,
          });
        } catch (error) {
          adopted.failures.push({ place: { file }, ...failureOf(error) });
        }
      }
    }
    return changes;
  });
  return adopted;
}
