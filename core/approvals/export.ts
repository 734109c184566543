import { structuredPatch } from 'diff';
import { Failure, failureOf } from '../../shared/contract/failure';
import type { ExportPlan } from '../../shared/lock/views';
import { withUnixLineEndings } from '../../shared/text/decode-text';
import { CONFIG_FILE } from '../checks/lint/config';
import type { Layout } from '../gate/layout';
import { storiesWithRecords } from '../gate/ledger';
import { workspaceGate } from '../gate/workspace-gate';
import { findStory } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { soundLedger } from './approvals';
import { exporterOf, planExport, type StoryExport } from './plan-export';

/** The ids of the stories named, or else of all that have approvals. An id needs no story file. */
export function storiesMeant(workspace: Workspace, layout: Layout, references: string[]): string[] {
  const known = storiesWithRecords(layout);
  if (references.length === 0) return known;
  return [...new Set(references.map((one) => (known.includes(one) ? one : findStory(workspace, one).id)))];
}

/** A repository's own lint rules bind, since its build may enforce them. The default ones only warn. */
function lintRefusal(workspace: Workspace, { findings }: StoryExport): Failure | undefined {
  const error = findings.find(
    ({ severity, file }) =>
      severity === 'error' || (file !== CONFIG_FILE && workspace.readBytes(CONFIG_FILE)),
  );
  if (!error) return undefined;
  const place = { file: error.file ?? '', line: error.line ?? undefined };
  return new Failure(
    'lint',
    `The export would not pass ${error.check}: ${error.message} ${error.fix}`,
    place,
  );
}

function planAll(
  workspace: Workspace,
  references: string[],
): { plans: StoryExport[]; refusals: ExportPlan['refusals'] } {
  const gate = workspaceGate(workspace);
  const exporter = exporterOf(workspace, gate.layout);
  const plans: StoryExport[] = [];
  const refusals: ExportPlan['refusals'] = [];
  const files = new Set<string>();
  for (const story of storiesMeant(workspace, gate.layout, references)) {
    try {
      const ledger = soundLedger(gate, story);
      if (!ledger.approved && references.length === 0) continue;
      const plan = planExport(exporter, ledger);
      if (plan.after !== null && files.size === files.add(plan.file.toLowerCase()).size)
        throw new Failure('in-the-way', 'Two stories are exported to this file. Export them one at a time.', {
          file: plan.file,
        });
      plans.push(plan);
      const refusal = lintRefusal(workspace, plan);
      if (refusal) throw refusal;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      refusals.push({ ...failureOf(error), story });
    }
  }
  return { plans, refusals };
}

function unifiedDiff(before: string | null, after: string | null): string {
  const { hunks } = structuredPatch(
    '',
    '',
    withUnixLineEndings(before ?? ''),
    withUnixLineEndings(after ?? ''),
    '',
    '',
    { context: 3 },
  );
  const lines = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines: body }) => [
    `@@ -${oldLines ? oldStart : oldStart - 1},${oldLines} +${newLines ? newStart : newStart - 1},${newLines} @@`,
    ...body,
  ]);
  return lines.join('\n');
}

export function previewExport(workspace: Workspace, references: string[]): ExportPlan {
  const { plans, refusals } = planAll(workspace, references);
  return {
    files: plans
      .filter(({ before, after }) => before !== after)
      .map(({ story, file, before, after }) => ({
        story,
        file,
        before,
        after,
        diff: unifiedDiff(before, after),
      })),
    locks: plans.filter(({ locks }) => locks).map(({ story }) => story),
    findings: plans.flatMap(({ findings }) => findings),
    refusals,
  };
}

export async function exportStories(
  workspace: Workspace,
  references: string[],
  ignoreLint: boolean,
): Promise<{ files: string[]; written: string[] }> {
  let files: string[] = [];
  const written = await workspace.transact(() => {
    const { plans, refusals } = planAll(workspace, references);
    const refusal = refusals.find(({ code }) => code !== 'lint' || !ignoreLint);
    if (refusal) throw new Failure(refusal.code, refusal.message, refusal.place);
    files = plans.filter(({ after }) => after !== null).map(({ file }) => file);
    return plans.flatMap(({ changes }) => changes);
  });
  return { files, written };
}
