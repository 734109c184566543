// Proves one feature file under real cucumber-js, behave and cucumber-jvm, in each report format that they write.
// Usage: npm run try:runners [-- [--keep] RUNNER…]. With --keep, their reports replace the fixtures.
import { deepStrictEqual } from 'node:assert';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { withPath } from '../core/evidence/run-command';
import type { Proof } from '../shared/evidence/proof';
import { REPORT_PLACEHOLDER } from '../shared/evidence/settings';
import './build';
import { EXPECTED_FINDINGS, findingsOf, layOutTrial, TRIAL_FOLDER, TRIALS, type Trial } from './runner-trial';

const BEHAVE = 'behave==1.3.3';
const WINDOWS = process.platform === 'win32';
const AMIGOS = path.resolve('dist/cli/amigos.js');

const { values, positionals } = parseArgs({ options: { keep: { type: 'boolean' } }, allowPositionals: true });
const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), 'amigos-runners-')));
const env = { ...process.env, AMIGOS_CONFIG_DIR: path.join(scratch, 'config') };

/** Readies a runner, and gives its command for each report format, by the file name's ending. */
function install({ runner }: Trial, root: string): Record<string, string> {
  if (runner === 'cucumber-jvm') {
    const maven = 'mvn -B -q test -Dcucumber.plugin=';
    return { ndjson: `${maven}message:{report}`, json: `${maven}json:{report}` };
  }
  if (runner === 'cucumber-js') {
    symlinkSync(realpathSync('node_modules'), path.join(root, 'node_modules'), 'junction');
    const cucumber = 'node node_modules/@cucumber/cucumber/bin/cucumber.js --format ';
    return { ndjson: `${cucumber}message:{report}`, json: `${cucumber}json:{report}` };
  }
  const venv = path.join(scratch, 'venv');
  const python = path.join(venv, WINDOWS ? 'Scripts' : 'bin', 'python');
  execFileSync(WINDOWS ? 'python' : 'python3', ['-m', 'venv', venv]);
  execFileSync(python, ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', BEHAVE]);
  return { json: `"${python}" -m behave --format json --outfile {report}` };
}

function withoutMachinePaths(report: string, root: string): string {
  const places = {
    project: root,
    'project/node_modules': realpathSync('node_modules'),
    scratch,
    home: homedir(),
  };
  return Object.entries(places).reduce(
    (text, [name, folder]) => text.replaceAll(`${folder}/`, `/${name}/`),
    report,
  );
}

/** The runner's own reports, on the current product and on the old one. */
function keepReports({ runner, product }: Trial, root: string, commands: Record<string, string>): void {
  const report = path.join(scratch, 'report');
  for (const [build, version] of [
    ['old', '.old'],
    ['current', ''],
  ]) {
    writeFileSync(path.join(root, product), readFileSync(path.join(TRIAL_FOLDER, runner, product + version)));
    for (const [ending, command] of Object.entries(commands)) {
      rmSync(report, { force: true });
      spawnSync(withPath(command, REPORT_PLACEHOLDER, report), { cwd: root, shell: true });
      const fixture = path.join(TRIAL_FOLDER, 'reports', `${runner}.${build}.${ending}`);
      writeFileSync(fixture, withoutMachinePaths(readFileSync(report, 'utf8'), root));
    }
  }
}

function tryRunner(trial: Trial): void {
  const root = path.join(scratch, trial.runner);
  const amigos = (...args: string[]): string => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [AMIGOS, ...args], {
      cwd: root,
      env,
      encoding: 'utf8',
    });
    if (status !== 0 && status !== 1) throw new Error(stderr);
    return stdout;
  };
  layOutTrial(trial, root);
  const commands = install(trial, root);
  if (values.keep) keepReports(trial, root, commands);
  amigos('init', '--features', trial.features);
  amigos('lock', trial.features, '--as', 'owner');
  for (const [ending, command] of Object.entries(commands)) {
    const proof = JSON.parse(
      amigos('prove', '--base', 'HEAD', '--mutate', '--run', command, '--json'),
    ) as Proof;
    deepStrictEqual(findingsOf(proof), EXPECTED_FINDINGS);
    console.log(
      `${trial.runner}, ${ending}: every verdict and the survivor, in ${proof.runs.length} starts of the runner`,
    );
  }
}

try {
  const trials: Trial[] = Object.values(TRIALS);
  const unknown = positionals.find((name) => !trials.some(({ runner }) => runner === name));
  if (unknown)
    throw new Error(
      `There is no trial for “${unknown}”. Choose from ${trials.map(({ runner }) => runner).join(', ')}.`,
    );
  for (const trial of trials)
    if (positionals.length === 0 || positionals.includes(trial.runner)) tryRunner(trial);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
