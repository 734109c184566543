import path from 'node:path';
import type { Pickle } from '@cucumber/messages';
import type { Upload } from '../../shared/contract/command';
import { Failure } from '../../shared/contract/failure';
import { assess, isOk, Results, type LockedScenario } from '../../shared/evidence/assess';
import { EVIDENCE_FORMAT, proofSchema, type CodeState, type Proof } from '../../shared/evidence/proof';
import { readReport } from '../../shared/evidence/reports/read-report';
import type { TestCase } from '../../shared/evidence/reports/test-case';
import { newId } from '../../shared/story/ids';
import { decodeText } from '../../shared/text/decode-text';
import { parseJsonFile } from '../files/stored-file';
import type { Session } from '../session/session';
import {
  blobsAt,
  codeState,
  commitOf,
  findCommit,
  fingerprintOf,
  readCodeTree,
  type CodeTree,
} from './code-tree';
import { readLockedStories } from './locked-stories';

// Runners differ in the white space that they keep.
function wording(parts: string[]): string {
  return parts.join('').replace(/\s+/g, '');
}

function pickleWording({ steps }: Pickle): string {
  return wording(
    steps.flatMap(({ text, argument }) => [
      text,
      ...(argument?.dataTable?.rows.flatMap(({ cells }) => cells.map(({ value }) => value)) ?? []),
      argument?.docString?.content ?? '',
    ]),
  );
}

/** A report from elsewhere speaks for a scenario only if it ran the steps that the scenario has now. */
function ranThisText({ found }: LockedScenario, rows: TestCase[]): boolean {
  const written = new Set(found?.pickles.map(pickleWording));
  return rows.every(({ steps }) => written.has(wording(steps.flatMap(({ text, data }) => [text, ...data]))));
}

/** Lines may have moved since the report was made, and a step's role is known by its line. */
function onPresentLines({ found }: LockedScenario, rows: TestCase[]): void {
  const lines = [...(found?.steps.keys() ?? [])];
  for (const { steps } of rows) for (const [at, step] of steps.entries()) step.line = lines[at] ?? step.line;
}

async function codeThatRan(tree: CodeTree, named?: string, reported?: string): Promise<CodeState> {
  const revision = named === undefined ? reported : await commitOf(tree, named);
  if (!revision) return { ...(await codeState(tree)), assumed: true };
  const commit = tree.inGit ? await findCommit(tree.top, revision) : null;
  // Code that this clone has never seen is not the code that it has now.
  const fingerprint = commit ? fingerprintOf(tree, await blobsAt(tree, commit)) : 'unknown';
  return { commit: commit ?? revision, fingerprint, uncommitted: [] };
}

/** Reads a runner's report, or what `amigos prove --json` printed, as a proof. Nothing is run. */
export async function importReport(session: Session, upload: Upload, commit?: string): Promise<Proof> {
  const { workspace } = session;
  const file = upload.name;
  const imported = path.win32.basename(file);
  const { text } = decodeText(Buffer.from(upload.base64, 'base64'));
  const tree = await readCodeTree(workspace);
  const locked = readLockedStories(workspace).flatMap(({ scenarios }) => scenarios);
  const nothingKnown = (): Failure =>
    new Failure(
      'bad-report',
      'None of the scenarios in this report is a locked scenario of this workspace.',
      { file },
    );

  if (/^\s*\{\s*"format"/.test(text)) {
    const proof = parseJsonFile(text, proofSchema, file, EVIDENCE_FORMAT);
    const ids = new Set([...proof.scenarios, ...proof.envelope].map(({ id }) => id));
    if (!locked.some(({ id }) => ids.has(id))) throw nothingKnown();
    return { ...proof, imported };
  }

  const report = readReport(text, file);
  const current = new Results({ report });
  const subjects = locked.flatMap((scenario) => {
    const rows = current.rowsOf(scenario);
    if (rows.length === 0) return [];
    if (!ranThisText(scenario, rows)) return { ...scenario, hash: null };
    onPresentLines(scenario, rows);
    return scenario;
  });
  if (subjects.length === 0) throw nothingKnown();
  const proof = {
    format: EVIDENCE_FORMAT,
    id: newId(),
    ...session.stamp(),
    imported,
    code: await codeThatRan(tree, commit, report.commit),
    ...assess(subjects, subjects, { current, faults: [] }),
    runs: [],
    errors: [],
    notices: [],
  } satisfies Omit<Proof, 'ok'>;
  return { ...proof, ok: isOk(proof) };
}
