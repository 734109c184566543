import path from 'node:path';
import { isFeatureName } from '../../../shared/gherkin/feature-name';
import { idTagsIn } from '../../../shared/gherkin/id-tags';
import type { Problem } from '../../../shared/lock/problem';
import { withUnixLineEndings } from '../../../shared/text/decode-text';
import { judgeEdit } from '../../gate/judge-edit';
import { isWithin } from '../../gate/layout';
import { gatePartOf } from './hook-files';
import { realFile, signedSettings, workspacesAround, type Places } from './places';
import { textOf } from './read-file';

export interface Refusal {
  reason: string;
  /** What an edit would do to locked scenarios. */
  problems?: Problem[];
  story?: string | null;
  workspace?: Places;
}

/** A file's text after a write: null if it goes or cannot be foreseen, undefined if the write would fail. */
export type TextAfterWrite = (before: string | null) => string | null | undefined;

const isSame = (before: string | null, after: string | null): boolean =>
  before === null || after === null ? false : withUnixLineEndings(before) === withUnixLineEndings(after);

function judgeFeature(workspace: Places, file: string, outcome: TextAfterWrite): Refusal | undefined {
  const before = textOf(path.join(workspace.root, file));
  const after = outcome(before);
  if (after === undefined || idTagsIn(`${before}\n${after}`).length === 0) return undefined;
  const problems = judgeEdit(workspace.root, file, before, after);
  const story = problems[0]?.story;
  if (problems.length === 0) return undefined;
  if (problems.some(({ kind }) => kind === 'damaged'))
    return {
      reason: `${file} is locked, and no change to it can be judged while its lock is damaged.`,
      problems,
      story,
    };
  if (after !== null)
    return { reason: `This edit would change what was approved in ${file}.`, problems, story };
  const reason = `This would move or delete ${file}, which is locked, or change it in a way that cannot be foreseen. To reformat it or change a tag that is free, use your edit tool with the exact text, so that the result can be judged.`;
  return { reason, story };
}

function judgeIn(workspace: Places, real: string, outcome: TextAfterWrite): Refusal | undefined {
  const file = path.relative(workspace.root, real).replaceAll(path.sep, '/');
  if (isFeatureName(file)) return judgeFeature(workspace, file, outcome);
  const isRecord = workspace.records.some((folder) => isWithin(folder, file));
  if (!isRecord && file !== workspace.script && !workspace.settings.includes(file)) return undefined;

  const before = textOf(real);
  const after = outcome(before) ?? null;
  if (isSame(before, after)) return undefined;
  if (isRecord)
    return { reason: `${file} is among the approvals and approvers, which only Three Amigos writes.` };
  if (file === workspace.script) return { reason: `${file} is the gate itself.` };
  const signed = after === null ? undefined : signedSettings(workspace, file, after);
  if (signed !== undefined && signed === signedSettings(workspace, file, before)) return undefined;
  return { reason: `This would change the gate’s settings in ${file}, which are for an approver to change.` };
}

function judgeSetUp(file: string, outcome: TextAfterWrite): Refusal | undefined {
  const partOf = gatePartOf(file);
  if (!partOf) return undefined;
  const before = textOf(file);
  const after = outcome(before);
  if (after === undefined || partOf(before ?? '') === partOf(after ?? '')) return undefined;
  const hint =
    after === null ? ' To change the rest of that file, use your edit tool with the exact text.' : '';
  return { reason: `This would change the gate’s own set-up in ${file}.${hint}` };
}

/** Why a write to this file must not happen, if it must not. */
export function judgeWrite(file: string, outcome: TextAfterWrite): Refusal | undefined {
  const real = realFile(file);
  for (const workspace of workspacesAround(path.dirname(real))) {
    const refusal = judgeIn(workspace, real, outcome);
    if (refusal) return { ...refusal, workspace };
  }
  return judgeSetUp(file, outcome) ?? (real === file ? undefined : judgeSetUp(real, outcome));
}
