import type { Upload } from '../../shared/contract/command';
import { describeFailure, Failure } from '../../shared/contract/failure';
import {
  assess,
  isOk,
  Results,
  whyNothingProved,
  type Builds,
  type LockedScenario,
} from '../../shared/evidence/assess';
import { EVIDENCE_FORMAT, type Proof } from '../../shared/evidence/proof';
import type { RunnerSettings } from '../../shared/evidence/settings';
import { newId } from '../../shared/story/ids';
import type { Context } from '../session/handle';
import { blobsAt, changedFiles, codeState, commitOf, isSpec, readCodeTree, type CodeTree } from './code-tree';
import { Copies } from './copies';
import { readFeatures } from './feature-files';
import { readGuardMarks } from './guard-marks';
import { chooseSubjects, readLockedStories } from './locked-stories';
import { mutate } from './mutate';
import { TeamRunner } from './runner';
import { stepCodeMatcher } from './step-code';

export interface Request {
  stories: string[];
  base?: string;
  faults: Upload[];
  mutate: boolean;
  settings: RunnerSettings;
}

interface Base {
  ref: string;
  commit: string;
}

interface Bench {
  tree: CodeTree;
  copies: Copies;
  runner: TeamRunner;
  isStepCode(file: string): boolean;
}

/** The old product, with the scenarios of today and the step code of today or of then. */
async function runBase(
  { tree, copies, runner, isStepCode }: Bench,
  { ref, commit }: Base,
  steps: 'today' | 'then',
): Promise<{ results: Results; record: NonNullable<Proof['base']> }> {
  const old = await blobsAt(tree, commit);
  const changed = changedFiles(old, tree.blobs);
  const specs = changed.filter((file) => isSpec(tree, file));
  const code = changed.filter((file) => !isSpec(tree, file));
  const stepCode = new Set(code.filter(isStepCode));
  const product = code.filter((file) => !stepCode.has(file));

  const copy = await copies.at(commit, old.keys());
  await copies.bring(copy, steps === 'today' ? [...specs, ...stepCode] : specs);
  const name = steps === 'today' ? ref : `${ref}, with its own step code`;
  const results = new Results(await runner.setUpAndRun(copy, { build: 'base', name }));
  await copies.discard(copy);
  return { results, record: { ref, commit, changedFiles: product, stepCode: [...stepCode] } };
}

/**
 * Which of these passing scenarios did not pass at the base, as when the spec was merged before its code.
 * One that new step code alone turns green passes on the old product too, so only the old step code tells.
 */
async function newlyPassing(
  bench: Bench,
  { results, record }: Awaited<ReturnType<typeof runBase>>,
  passing: LockedScenario[],
  notices: string[],
): Promise<LockedScenario[]> {
  if (!results.build.report) return [];
  const before = [results];
  if (record.stepCode.length > 0 && passing.some((scenario) => results.passes(scenario))) {
    const { results: asItWas } = await runBase(bench, record, 'then');
    if (asItWas.build.report) before.push(asItWas);
    // A base from before the runner was set up cannot run by itself, which is no fault of this branch.
    else
      notices.push(
        `${bench.runner.errors.pop()} So a scenario that only new step code makes pass is not covered.`,
      );
  }
  return passing.filter((scenario) => before.some((build) => !build.passes(scenario)));
}

async function runFault(
  { tree, copies, runner, isStepCode }: Bench,
  { name, base64 }: Upload,
): Promise<Builds['faults'][number]> {
  const build = { build: 'fault', name } as const;
  const copy = await copies.current();
  try {
    const touched = await copies.patch(copy, Buffer.from(base64, 'base64'));
    // A reverted fix also takes back the scenario and the steps that came with it, which are what should notice.
    const kept = touched.filter((file) => isSpec(tree, file) || isStepCode(file));
    const product = touched.filter((file) => !kept.includes(file));
    if (product.length === 0)
      throw new Failure(
        'bad-patch',
        'The patch changes only scenarios or step code, and a fault must change the product.',
      );
    await copies.bring(copy, kept);
    return { name, changedFiles: product, results: new Results(await runner.setUpAndRun(copy, build)) };
  } catch (error) {
    if (!(error instanceof Failure) || error.code !== 'bad-patch') throw error;
    return { name, changedFiles: [], results: new Results(runner.fail(build, error.message)) };
  } finally {
    await copies.discard(copy);
  }
}

/** Runs the team's runner on the current code and on each broken build, all in temporary copies. */
export async function prove(
  request: Request,
  { session, signal, progress }: Context<string>,
): Promise<Proof> {
  const { workspace, host } = session;
  const { settings } = request;
  const tree = await readCodeTree(workspace);
  const code = await codeState(tree);
  const old =
    request.base === undefined
      ? undefined
      : { ref: request.base, commit: await commitOf(tree, request.base) };
  const stories = readLockedStories(workspace);
  const locked = stories.flatMap(({ scenarios }) => scenarios);
  const features = request.mutate ? readFeatures(workspace, tree, stories) : undefined;
  const chosen = new Set<LockedScenario>(chooseSubjects(workspace, stories, request.stories, old?.commit));
  const marks = readGuardMarks(workspace);
  for (const scenario of locked) scenario.guard = marks.of(scenario);
  const notices = marks.ignored.map(describeFailure);
  const runner = new TeamRunner(tree, settings, { env: host.env, signal, progress });

  const measured = await Copies.during(tree, signal, async (copies) => {
    const copy = await copies.current();
    const current = new Results(await runner.setUpAndRun(copy, { build: 'current' }));
    const { report } = current.build;
    // With nothing to compare them with, the other builds would only take time.
    if (!report) return assess(locked, [...chosen], { current, faults: [] });

    const bench = { tree, copies, runner, isStepCode: stepCodeMatcher(workspace, tree, settings, report) };
    const base = old && (await runBase(bench, old, 'today'));
    if (base && request.stories.length === 0) {
      const others = locked.filter((scenario) => !chosen.has(scenario) && current.passes(scenario));
      for (const scenario of await newlyPassing(bench, base, others, notices)) chosen.add(scenario);
    }
    const subjects = locked.filter((scenario) => chosen.has(scenario));
    const faults: Builds['faults'] = [];
    for (const patch of request.faults) faults.push(await runFault(bench, patch));
    const assessed = assess(locked, subjects, { current, base: base?.results, faults });

    if (features) {
      const passing = subjects.filter((scenario) => current.passes(scenario));
      const stage = { copy, prefix: tree.prefix, runner, features, suiteSize: report.cases.length };
      const mutations = await mutate(
        stage,
        new Map(passing.map((scenario) => [scenario, current.rowsOf(scenario)])),
      );
      for (const scenario of assessed.scenarios) Object.assign(scenario, mutations.get(scenario.id));
    }
    return { ...assessed, base: base?.record };
  });
  const { runs, errors } = runner;
  const proof = {
    format: EVIDENCE_FORMAT,
    id: newId(),
    ...session.stamp(),
    code,
    ...measured,
    runs,
    errors,
    notices,
  } as const;
  const ok = isOk(proof);
  const why = ok && whyNothingProved(proof);
  if (why) notices.push(`Nothing was proved: ${why}.`);
  return { ...proof, ok };
}
