import path from 'node:path';
import type { LockedScenario } from '../../shared/evidence/assess';
import { MUTANT_NOT_RUN, MUTANT_TIMED_OUT } from '../../shared/evidence/cut-short';
import type { FeatureScenario } from '../../shared/evidence/feature-scenarios';
import { mutantsOf, type Copy, type Mutant } from '../../shared/evidence/mutants';
import { printCopies } from '../../shared/evidence/print-copies';
import type { ScenarioProof } from '../../shared/evidence/proof';
import type { TestCase } from '../../shared/evidence/reports/test-case';
import { caseOutcome } from '../../shared/evidence/verdict';
import { isMarkdownFeature } from '../../shared/gherkin/feature-name';
import { toMarkdown } from '../../shared/gherkin/to-markdown';
import { writeInCopy } from './copies';
import type { FeatureFiles } from './feature-files';
import type { TeamRunner } from './runner';

/** A batch is about as long as the suite itself, so that the same time limit suits both. */
const SMALLEST_BATCH = 200;

type Measured = Required<Pick<ScenarioProof, 'mutation' | 'survivors'>>;

interface Trial {
  mutant: Mutant;
  attempt: number;
}

interface Stage {
  copy: string;
  prefix: string;
  runner: TeamRunner;
  /** Every feature file that the runner reads. Each is rewritten to hold nothing but a batch's copies. */
  features: FeatureFiles;
  suiteSize: number;
}

const UNDEFINED = 'no step definition matches the changed step';

/** `killed`, `survived`, or else why the trial shows nothing. */
function judge({ original, at }: Mutant, ran: TestCase | undefined, control: TestCase | undefined): string {
  const { status } = ran ? caseOutcome(ran) : { status: 'not-run' };
  if (status === 'passed') return 'survived';
  if (status === 'undefined') return UNDEFINED;
  if (!ran || !control || status === 'not-run') return MUTANT_NOT_RUN;
  if (status === 'timed-out') return MUTANT_TIMED_OUT;
  const stoppedAt =
    ran.steps.findIndex((step) => step.status !== 'passed') - (ran.steps.length - original.steps.length);
  if (status !== 'failed' || stoppedAt < at) return 'it failed before the changed step';
  // State that one copy leaves behind for the next would fail them all, whatever their values.
  return caseOutcome(control).status === 'passed' ? 'killed' : 'an unchanged copy fails too';
}

async function runBatch(stage: Stage, trials: Trial[], name: string): Promise<string[]> {
  const tagged = (copy: Copy, tag: string): Copy => ({ ...copy, tags: [...copy.tags, `@${tag}`] });
  const originals = [...new Set(trials.map(({ mutant }) => mutant.original))];
  const copies = [
    ...trials.map(({ mutant, attempt }, at) =>
      tagged(mutant.withValue(mutant.replacements[attempt] ?? ''), `mutant-${at}`),
    ),
    ...originals.map((original, at) => tagged(original, `control-${at}`)),
  ];
  for (const [file, feature] of stage.features) {
    const gherkin = printCopies(feature, copies);
    const text = isMarkdownFeature(file) ? toMarkdown(gherkin, feature.language) : gherkin;
    await writeInCopy(stage.copy, path.posix.join(stage.prefix, file), text);
  }

  const { report } = await stage.runner.run(stage.copy, { build: 'mutants', name });
  const byTag = new Map(report?.cases.flatMap((ran) => ran.tags.map((tag) => [tag, ran] as const)));
  if (report && !byTag.has('mutant-0') && !byTag.has('control-0'))
    stage.runner.fail(
      { build: 'mutants', name },
      'The runner did not run the changed scenarios. Its command must read the feature files afresh.',
    );
  return trials.map(({ mutant }, at) =>
    judge(mutant, byTag.get(`mutant-${at}`), byTag.get(`control-${originals.indexOf(mutant.original)}`)),
  );
}

/** Changes each expected value of these passing scenarios in turn, many to a run. The answer is by scenario id. */
export async function mutate(
  stage: Stage,
  subjects: Map<LockedScenario, TestCase[]>,
): Promise<Map<string, Measured>> {
  const byId = new Map<string, Measured>();
  const measured = new Map<FeatureScenario, Measured>();
  const queue: Trial[] = [];
  for (const [{ id, found }, ran] of subjects) {
    if (!found) continue;
    const tally: Measured = { mutation: { killed: 0, inconclusive: [] }, survivors: [] };
    byId.set(id, tally);
    measured.set(found, tally);
    queue.push(...mutantsOf(found, ran).map((mutant) => ({ mutant, attempt: 0 })));
  }
  for (let batch = 1; queue.length > 0; batch++) {
    const trials = queue.splice(0, Math.max(SMALLEST_BATCH, stage.suiteSize));
    const results = await runBatch(stage, trials, `batch ${batch}`);
    for (const [at, { mutant, attempt }] of trials.entries()) {
      const { step, value, line, replacements, original } = mutant;
      const change = { step, value, changedTo: replacements[attempt] ?? '', line };
      const [tally, result = ''] = [measured.get(original.of), results[at]];
      if (!tally) continue;
      if (result === 'killed') tally.mutation.killed++;
      else if (result === 'survived') tally.survivors.push(change);
      else if (result === UNDEFINED && attempt + 1 < replacements.length)
        queue.push({ mutant, attempt: attempt + 1 });
      else tally.mutation.inconclusive.push({ ...change, why: result });
    }
  }
  return byId;
}
