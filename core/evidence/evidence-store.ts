import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import type { z } from 'zod';
import { failureOf, type FailureData } from '../../shared/contract/failure';
import { FINISHED } from '../../shared/evidence/cut-short';
import { noteSchema, type Note } from '../../shared/evidence/note';
import { EVIDENCE_FORMAT, proofSchema, type Proof } from '../../shared/evidence/proof';
import { fileFailure } from '../files/file-failure';
import { replaceFile } from '../files/replace-file';
import { sha256 } from '../files/sha256';
import { parseJsonFile, printJson } from '../files/stored-file';
import type { FileChange } from '../files/transaction';
import type { Host } from '../workspace/host';
import type { Workspace } from '../workspace/workspace';

const ALWAYS_KEPT = 10;

export interface Records {
  /** Both newest first. */
  proofs: Proof[];
  notes: Note[];
  unreadable: FailureData[];
}

function newestFirst<T extends { id: string; at: string }>(records: T[]): T[] {
  return [...new Map(records.map((record) => [record.id, record])).values()].sort((a, b) =>
    b.at.localeCompare(a.at),
  );
}

/** With the user's own settings, so that proving leaves the working tree as it was. */
function ownFolder(host: Host, workspace: Workspace): string {
  const key = sha256(workspace.root).slice(0, 16);
  return path.join(host.configFolder, 'evidence', key);
}

async function readOwnProofs(folder: string): Promise<Proof[]> {
  const proofs: Proof[] = [];
  for (const name of existsSync(folder) ? await readdir(folder) : []) {
    if (!name.endsWith('.json')) continue;
    try {
      proofs.push(parseJsonFile(await readFile(path.join(folder, name), 'utf8'), proofSchema, name));
    } catch {
      // Pruned meanwhile, or written by a newer version. What it held reads as not measured.
    }
  }
  return newestFirst(proofs);
}

export async function readRecords(host: Host, workspace: Workspace): Promise<Records> {
  const unreadable: FailureData[] = [];
  const read = <Schema extends z.ZodType>(kind: string, schema: Schema): z.output<Schema>[] => {
    const folder = `${workspace.specs}/evidence/${kind}`;
    return workspace.list(folder).flatMap((name) => {
      const file = `${folder}/${name}`;
      try {
        return name.endsWith('.json')
          ? [parseJsonFile(workspace.readText(file) ?? '', schema, file, EVIDENCE_FORMAT)]
          : [];
      } catch (error) {
        unreadable.push(failureOf(error));
        return [];
      }
    });
  };
  return {
    proofs: newestFirst([
      ...read('proofs', proofSchema),
      ...(await readOwnProofs(ownFolder(host, workspace))),
    ]),
    notes: newestFirst(read('notes', noteSchema)),
    unreadable,
  };
}

/** The older proofs whose every measurement a newer one has repeated to its end. */
function superseded(proofs: Proof[]): Proof[] {
  const seen = new Set<string>();
  return proofs.filter(({ scenarios, envelope }, age) => {
    const known = seen.size;
    for (const ran of [...scenarios, ...envelope])
      if (ran.id && FINISHED.current(ran)) seen.add(`${ran.id} current`);
    for (const scenario of scenarios) {
      for (const [kind, isFinished] of Object.entries(FINISHED))
        if (isFinished(scenario)) seen.add(`${scenario.id} ${kind}`);
    }
    return age >= ALWAYS_KEPT && seen.size === known;
  });
}

/** Keeps a proof for this user, and with `share` in the repository too. */
export async function keepProof(
  host: Host,
  workspace: Workspace,
  proof: Proof,
  share: boolean,
): Promise<void> {
  const content = printJson(proof);
  if (share)
    await workspace.write([{ file: `${workspace.specs}/evidence/proofs/${proof.id}.json`, content }]);
  const folder = ownFolder(host, workspace);
  const fileOf = ({ id }: Proof): string => path.join(folder, `${id}.json`);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    replaceFile(fileOf(proof), content);
    for (const old of superseded(await readOwnProofs(folder))) await rm(fileOf(old), { force: true });
  } catch (error) {
    throw fileFailure(error, 'write', folder);
  }
}

export function noteChange(workspace: Workspace, note: Note): FileChange {
  return {
    file: `${workspace.specs}/evidence/notes/${note.id}.json`,
    content: printJson(note),
    expected: null,
  };
}
