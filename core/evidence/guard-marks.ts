import type { FailureData } from '../../shared/contract/failure';
import { guardRecordSchema, type GuardMark, type GuardRecord } from '../../shared/evidence/guard-mark';
import { readSealed } from '../gate/record';
import { signerOf } from '../gate/trust';
import { workspaceGate } from '../gate/workspace-gate';
import type { Workspace } from '../workspace/workspace';

interface StoredMark {
  file: string;
  scenario: string;
  hash: string;
  /** Missing where it does not count. */
  mark?: GuardMark;
}

export interface GuardMarks {
  stored: StoredMark[];
  /** The newest mark that counts for this wording. */
  of(scenario: { id: string; hash: string | null }): GuardMark | undefined;
  ignored: FailureData[];
}

export const guardsFolder = ({ specs }: Workspace): string => `${specs}/evidence/guards`;

/** A mark excuses a failure. So where there are approvers it needs one's signature, and goes by that one's name. */
export function readGuardMarks(workspace: Workspace): GuardMarks {
  const { layout, trust } = workspaceGate(workspace);
  const folder = guardsFolder(workspace);
  const stored: StoredMark[] = [];
  const ignored: FailureData[] = [];
  for (const name of workspace.list(folder).filter((one) => one.endsWith('.json'))) {
    const file = `${folder}/${name}`;
    const ignore = (cause: string): void =>
      void ignored.push({
        code: 'invalid-file',
        message: `This mark does not count. ${cause}`,
        place: { file },
      });
    const isWhole = (body: unknown): boolean => guardRecordSchema.safeParse(body).success;
    const { value, problem } = readSealed<GuardRecord>(layout.tree, file, null, isWhole);
    if (problem) {
      ignore(problem.message);
      continue;
    }
    const { scenario, hash, at, reason } = value;
    const by = trust.signed ? signerOf(trust, value) : value.by;
    if (by === undefined) ignore(`It is in the name of ${value.by}, and no approver signed it.`);
    stored.push({
      file,
      scenario,
      hash,
      mark: by === undefined ? by : { by, at, reason, signed: trust.signed },
    });
  }
  const byWording = new Map<string, GuardMark>();
  for (const { scenario, hash, mark } of stored) {
    const key = `${scenario} ${hash}`;
    if (mark && mark.at > (byWording.get(key)?.at ?? '')) byWording.set(key, mark);
  }
  return { stored, ignored, of: ({ id, hash }) => byWording.get(`${id} ${hash}`) };
}
