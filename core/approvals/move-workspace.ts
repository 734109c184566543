import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { Move } from '../../shared/api/keys';
import { Failure } from '../../shared/contract/failure';
import { GATE_SCRIPT, type SetUp } from '../../shared/hooks/set-up';
import { withUnixLineEndings } from '../../shared/text/decode-text';
import { readLedgers } from '../gate/ledger';
import { describeMove, isMoveSigned } from '../gate/moves';
import { shortId } from '../gate/record';
import { Repository } from '../gate/repository';
import { isSamePlace, Revision, sharesRecords, type Place } from '../gate/revision';
import { decisionFile } from '../gate/trust';
import { workspaceGate } from '../gate/workspace-gate';
import { hookStatus, installHooks } from '../hooks/install/install-hooks';
import type { Session } from '../session/session';
import { POINTER_FILE } from '../workspace/locate';
import type { Workspace } from '../workspace/workspace';
import { decide } from './decide';
import type { Credentials } from './signer';

const COMMITS_SEARCHED = 20;

interface Found extends Move {
  top: string;
  from: Place;
  to: Place;
}

export function findMove(workspace: Workspace): Found | undefined {
  const repository = Repository.around(workspace.root);
  const head = repository?.commitOf('HEAD');
  const first = workspaceGate(workspace).trust.root;
  if (!repository || !head || !first) return undefined;
  const now = Revision.onDisk(repository);
  const to = now.placeAt(repository.prefix.slice(0, -1) || '.');
  // A move either carries the first record elsewhere or changes a pointer.
  const signs = [POINTER_FILE, `approvers/${shortId(first)}.json`].map((file) => `:(glob)**/${file}`);
  const log = [
    '--no-literal-pathspecs',
    'log',
    '-z',
    '--format=%P',
    `-${COMMITS_SEARCHED}`,
    head,
    '--',
    ...signs,
  ];
  for (const commit of [head, ...repository.entries(log).flatMap((parents) => parents.split(' ')[0] || [])]) {
    const then = Revision.at(repository, commit);
    const from = then.places.find(
      (place) => sharesRecords(place, to) && now.successorOf(place, then)?.root === to.root,
    );
    if (!from || isSamePlace(from, to)) continue;
    const signed = isMoveSigned(then.recordsDespiteSettings(from.root), now.records(to.root), to);
    return { top: repository.top, from, to, signed, description: `${describeMove(from, to)}.` };
  }
  return undefined;
}

export function lastMove(workspace: Workspace): Move | null {
  const found = findMove(workspace);
  return found ? { description: found.description, signed: found.signed } : null;
}

/** Hooks and jobs are named for a workspace's place, so they are taken out as they were there, and put in anew. */
async function moveHooks(session: Session, { top, from }: Found): Promise<SetUp> {
  const root = path.join(top, from.root);
  const workspace = { root, specs: path.posix.relative(from.root, from.specs) || '.' };
  const there = Object.create(session, { workspace: { value: workspace } }) as Session;
  // Git is asked from that folder.
  const made = mkdirSync(root, { recursive: true });
  try {
    const { installed: only } = await hookStatus(there);
    if (only.length === 0) return { changes: [], notices: [] };
    const planned = await installHooks(session, { undo: false, dryRun: true, only });
    if (planned.changes.length === 0 && root === session.workspace.root) return planned;
    const gone = await installHooks(there, { undo: true, dryRun: false });
    const added = await installHooks(session, { undo: false, dryRun: false, only });
    return { changes: [...gone.changes, ...added.changes], notices: added.notices };
  } finally {
    if (made) rmSync(made, { recursive: true, force: true });
  }
}

export async function signMove(
  session: Session,
  credentials: Credentials,
): Promise<{ move: Move; files: string[]; notices: string[] }> {
  const { workspace } = session;
  const found = findMove(workspace);
  if (!found)
    throw new Failure('not-found', 'Git shows no move of this workspace since it has had an approver.');
  const place = { root: found.to.root, specs: found.to.specs };
  await workspace.transact(async () =>
    findMove(workspace)?.signed
      ? []
      : [await decide(session, workspaceGate(workspace), credentials, { place })],
  );
  const { changes, notices } = await moveHooks(session, found);
  const files = [...new Set(changes.map(({ file }) => file))];
  return { move: { description: found.description, signed: true }, files, notices };
}

export async function endWorkspace(session: Session, credentials: Credentials): Promise<{ file: string }> {
  const { workspace } = session;
  let file = '';
  await workspace.transact(async () => {
    const gate = workspaceGate(workspace);
    const ends = [...readLedgers(gate.layout).values()].flatMap(({ approvals }) => [...approvals.keys()]);
    const last = gate.trust.decisions.at(-1);
    const ended = new Set(last?.ends);
    if (last?.ends && ends.every((digest) => ended.has(digest))) {
      file = decisionFile(gate.layout, last);
      return [];
    }
    const change = await decide(session, gate, credentials, { ends });
    file = change.file;
    return [change];
  });
  return { file };
}

export function scriptIsOlder({ workspace, host }: Session): boolean {
  const installed = workspace.readText(path.posix.join(workspace.specs, GATE_SCRIPT));
  if (installed === null) return false;
  return (
    withUnixLineEndings(installed) !==
    readFileSync(path.join(host.productFolder, 'dist/gate', GATE_SCRIPT), 'utf8')
  );
}
