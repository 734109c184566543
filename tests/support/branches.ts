import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { gateWorkspace, lockedWorkspace } from './lock';
import { PRODUCT, sandbox } from './sandbox';
import { testWorkspace } from './workspace';

const RELEASED = path.join(PRODUCT, 'tests/fixtures/release-0.1.0');

/** What the gate script of release 0.1.0 makes of a folder: its problems' kinds. */
export function kindsByRelease(box, ...args) {
  const options = { cwd: box.root, env: box.env(), encoding: 'utf8' };
  const { stdout } = spawnSync(
    process.execPath,
    [`${RELEASED}/gate.cjs`, 'verify', '--json', ...args],
    options,
  );
  return JSON.parse(stdout).problems.map(({ kind }) => kind);
}

/** The owner's session in another folder, as after a move. */
export function reopened({ session: { host } }, root) {
  return testWorkspace({ root, host: { secrets: host.secrets, configFolder: host.configFolder } });
}

/** A repository with a locked story in each of these folders, all committed on main, and a branch checked out. */
export async function repositoryWith(folders, { signed = true, layers } = {}) {
  const top = sandbox();
  top.git('init', '-q');
  const owners = {};
  for (const folder of folders) {
    const made = await lockedWorkspace({ signed });
    cpSync(made.root, path.join(top.root, folder), { recursive: true });
    owners[folder] = { ...(await reopened(made, path.join(top.root, folder))), id: made.id };
    if (layers) await owners[folder].call('guard.install', { only: layers });
  }
  const commit = () => {
    top.git('add', '-A');
    top.git('commit', '-qm', 'Change', '--allow-empty', '--no-verify');
  };
  commit();
  top.git('switch', '-qc', 'work');
  return { ...top, owners, commit, stranger: (folder) => gateWorkspace(path.join(top.root, folder)) };
}

/** Runs a GitHub job's own script against main. */
export function runJob(box, name) {
  const [job] = Object.values(parse(box.read(`.github/workflows/${name}.yml`)).jobs);
  const env = { ...box.env(), TMPDIR: box.config, BASE: 'main', LABELS: '' };
  const { status, stdout, stderr } = spawnSync('sh', ['-ec', job.steps.at(-1).run], {
    cwd: box.root,
    env,
    encoding: 'utf8',
  });
  return { status, output: stdout + stderr };
}
