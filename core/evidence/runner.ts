import { appendFileSync, existsSync } from 'node:fs';
import { mkdir, readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { Failure } from '../../shared/contract/failure';
import type { BuildResult } from '../../shared/evidence/assess';
import type { RunResult, Run } from '../../shared/evidence/proof';
import { readReport } from '../../shared/evidence/reports/read-report';
import { linkedNames, REPORT_PLACEHOLDER, type RunnerSettings } from '../../shared/evidence/settings';
import { tellingLines } from '../../shared/evidence/telling-lines';
import { describeBuild, ending } from '../../shared/evidence/wording';
import { decodeText } from '../../shared/text/decode-text';
import type { CodeTree } from './code-tree';
import { linkDependencies } from './link-dependencies';
import { runCommand, withPath } from './run-command';

export type Build = Pick<Run, 'build' | 'name'>;

const SECRET_NAME = /key|token|secret|password|credential/i;
// Git's would point a build at the user's repository. With the passphrase, step code could sign approvals,
// and with a tracker's token it could act there.
const WITHHELD = /^(GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR)|AMIGOS_PASSPHRASE|AMIGOS_TOKEN_\w+)$/;

/** Starts the team's commands in copies of the code, and keeps the record of each start. */
export class TeamRunner {
  readonly runs: Run[] = [];
  readonly errors: string[] = [];

  constructor(
    private readonly tree: CodeTree,
    private readonly settings: RunnerSettings,
    private readonly context: { env: NodeJS.ProcessEnv; signal: AbortSignal; progress(text: string): void },
  ) {}

  fail(build: Build, cause: string, status: RunResult['status'] = 'not-run'): BuildResult {
    this.errors.push(`With ${describeBuild(build)}: ${cause}`);
    return { status };
  }

  /** What is kept travels to other people, so it loses this machine's folders and secrets. */
  private scrub(text: string, copy: string): string {
    const folders = [
      path.join(copy, this.tree.prefix, path.sep),
      copy + path.sep,
      path.dirname(copy) + path.sep,
      this.tree.top + path.sep,
    ];
    const spellings = folders.flatMap((folder) => [
      folder,
      JSON.stringify(folder).slice(1, -1),
      encodeURI(folder),
    ]);
    return spellings.reduce((rest, folder) => rest.replaceAll(folder, ''), text);
  }

  private withoutSecrets(text: string): string {
    return Object.entries(this.context.env).reduce(
      (rest, [name, value = '']) =>
        SECRET_NAME.test(name) && value.length >= 12 ? rest.replaceAll(value, `[${name}]`) : rest,
      text,
    );
  }

  private async start(
    copy: string,
    build: Build,
    purpose: Run['purpose'],
    reportFile?: string,
  ): Promise<Run> {
    const { timeoutSeconds, run, setup } = this.settings;
    const command = purpose === 'setup' ? setup : run;
    const cwd = path.resolve(copy, this.tree.prefix);
    await mkdir(cwd, { recursive: true });
    const inherited = Object.entries(this.context.env).filter(([name]) => !WITHHELD.test(name));
    this.context.progress(
      `${purpose === 'setup' ? 'Setting up for' : 'Running with'} ${describeBuild(build)}: ${command}`,
    );
    // Runners split “format:C:\file” at the wrong colon.
    const named = reportFile && process.platform === 'win32' ? path.relative(cwd, reportFile) : reportFile;
    const { output, ...finished } = await runCommand(
      named ? withPath(command, REPORT_PLACEHOLDER, named) : command,
      {
        cwd,
        env: { ...Object.fromEntries(inherited), PWD: cwd },
        timeoutSeconds,
        signal: this.context.signal,
        onStdout:
          reportFile && !command.includes(REPORT_PLACEHOLDER)
            ? (chunk) => appendFileSync(reportFile, chunk)
            : undefined,
      },
    );
    const record = {
      ...build,
      purpose,
      command,
      ...finished,
      output: tellingLines(this.withoutSecrets(this.scrub(output, copy))),
    };
    this.runs.push(record);
    return record;
  }

  private timedOut(build: Build, what: string): BuildResult {
    return this.fail(
      build,
      `${what} was stopped at the time limit of ${this.settings.timeoutSeconds} s.`,
      'timed-out',
    );
  }

  /** Readies a fresh copy and runs the scenarios in it. */
  async setUpAndRun(copy: string, build: Build): Promise<BuildResult> {
    await linkDependencies(this.tree, copy, linkedNames(this.settings));
    const setup = this.settings.setup ? await this.start(copy, build, 'setup') : undefined;
    if (setup?.timedOut) return this.timedOut(build, 'The set-up command');
    if (setup && setup.exitCode !== 0)
      return this.fail(build, `The set-up command failed (${ending(setup)}).`, 'broken-setup');
    return this.run(copy, build);
  }

  async run(copy: string, build: Build): Promise<BuildResult> {
    const reportFile = path.join(path.dirname(copy), 'report.json');
    await rm(reportFile, { force: true });
    const run = await this.start(copy, build, 'scenarios', reportFile);
    run.reported = false;
    if (run.timedOut) return this.timedOut(build, 'The runner');
    const hint = run.command.includes(REPORT_PLACEHOLDER)
      ? ''
      : ` Put ${REPORT_PLACEHOLDER} in the command where the report file goes.`;
    if (!existsSync(reportFile))
      return this.fail(build, `The runner wrote no report (${ending(run)}).${hint}`);
    try {
      const report = readReport(this.scrub(decodeText(await readFile(reportFile)).text, copy), 'report');
      for (const { steps, hookFailure } of report.cases) {
        for (const result of hookFailure ? [...steps, hookFailure] : steps)
          result.message &&= this.withoutSecrets(result.message);
      }
      run.reported = true;
      return { report };
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      return this.fail(
        build,
        `${error.message.replace(' here:', ':')} The runner ended with ${ending(run)}.${hint}`,
      );
    }
  }
}
