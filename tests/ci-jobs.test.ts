import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { FILE, lockedWorkspace } from './support/lock';
import { sandbox } from './support/sandbox';

// Each job's own script, run in a clone with the variables that its service would set.
const JOBS = {
  github: (clone, labels) => ({
    script: parse(clone.read('.github/workflows/amigos.yml')).jobs.amigos.steps.at(-1).run,
    env: { BASE: 'refs/remotes/origin/main', LABELS: labels },
  }),
  gitlab: (clone, labels) => ({
    script: parse(clone.read('.gitlab-ci.yml')).amigos.script[0],
    env: { CI_PROJECT_ID: '1', CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main', CI_MERGE_REQUEST_LABELS: labels },
  }),
};

function commitAll(box) {
  box.git('add', '-A');
  box.git('commit', '-m', 'Work');
}

async function branch(service, { installed = true } = {}) {
  const base = await lockedWorkspace();
  base.git('init');
  if (installed) await base.call('guard.install', { only: [service] });
  commitAll(base);
  const clone = sandbox();
  clone.git('clone', base.root, '.');
  clone.git('checkout', '-b', 'work');
  const run = (labels = '', variables = {}) => {
    const { script, env } = JOBS[service](clone, labels);
    const options = {
      cwd: clone.root,
      env: { ...clone.env(), TMPDIR: clone.config, ...env, ...variables },
      encoding: 'utf8',
    };
    const { status, stdout, stderr } = spawnSync('sh', ['-ec', script], options);
    return { status, output: stdout + stderr };
  };
  return { base, clone, run };
}

describe.each(Object.keys(JOBS))('the %s job', (service) => {
  test('judges with the base branch’s script, not the one that the change brings', async () => {
    const { base, clone, run } = await branch(service);
    clone.write('specs/gate.cjs', '');
    clone.write(FILE, base.read(FILE).replace('14 days', '21 days'));
    commitAll(clone);
    expect(run()).toEqual({
      status: 1,
      output: expect.stringMatching(/alters specs.gate.cjs[^]*Changed without approval/),
    });
  });

  test('takes the kind of task from one label, and no label as a command', async () => {
    const { clone, run } = await branch(service);
    clone.write('src/loan.js', 'export const days = 14;\n');
    commitAll(clone);
    expect(run('bug,"; exit 7; $(exit 7)').status).toBe(0);
    expect(run('bug,amigos:refactor').status).toBe(0);
    expect(run('amigos:coverage')).toEqual({ status: 1, output: expect.stringContaining('src/loan.js') });
    expect(run('amigos:dsl,amigos:refactor').status).toBe(2);
  });

  test('runs on the change that installs it, and says whose script it used', async () => {
    const { clone, run } = await branch(service, { installed: false });
    await clone.json(['install-hooks', '--only', service]);
    commitAll(clone);
    expect(run()).toEqual({ status: 0, output: expect.stringContaining('no gate yet') });
  });
});

test.each([
  ['a branch', { CI_COMMIT_BRANCH: 'work' }, 1],
  ['an external pull request', { CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME: 'main' }, 1],
  ['a fork’s default branch', { CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main', CI_COMMIT_BRANCH: 'main' }, 1],
  ['the default branch', { CI_COMMIT_BRANCH: 'main' }, 0],
  ['a tag', { CI_COMMIT_TAG: 'v1' }, 0],
])('the gitlab job has a base in the pipeline of %s', async (_kind, variables, againstMain) => {
  const { base, clone, run } = await branch('gitlab');
  const pipeline = { CI_MERGE_REQUEST_TARGET_BRANCH_NAME: '', CI_DEFAULT_BRANCH: 'main', ...variables };
  clone.write('specs/gate.cjs', `${clone.read('specs/gate.cjs')}// Changed\n`);
  commitAll(clone);
  const { status, output } = run('', pipeline);
  expect([status, output.includes('alters specs/gate.cjs')]).toEqual([0, Boolean(againstMain)]);
  clone.write(FILE, base.read(FILE).replace('14 days', '21 days'));
  commitAll(clone);
  expect(run('', pipeline).status).toBe(1);
});
