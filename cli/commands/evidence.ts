import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { Argument, InvalidArgumentError, type Command } from 'commander';
import type { Upload } from '../../shared/contract/command';
import { Failure } from '../../shared/contract/failure';
import { describeMarker } from '../../shared/evidence/guard-mark';
import { isPatchName } from '../../shared/evidence/patches';
import type { Proof } from '../../shared/evidence/proof';
import { scenarioIdFrom } from '../../shared/gherkin/id-tags';
import { decodeText } from '../../shared/text/decode-text';
import { plural } from '../../shared/text/plural';
import { action, call, interruption, note, readUpload, type Report } from '../host/action';
import { withPassphrase } from '../lock/passphrase';

interface ProveOptions {
  base?: string;
  fault?: string[];
  mutate?: boolean;
  run?: string;
  setup?: string;
  timeout?: number;
  save?: boolean;
}

const SAVE = 'also keep the result in the repository, under evidence/ in the specs folder';
const VERDICTS = `
Verdicts, by how a scenario fares on the old or faulty build and on the current one:
  detects        fails at an outcome step, or at the step that the story names; passes now
  red-elsewhere  fails at another step; passes now
  vacuous        passes on both
  guards         the same, and no failure: see “amigos evidence guard”
  mirror         passed; fails now
  failing        fails now, and did not pass before
  inconclusive   undefined step, broken set-up, time-out or did not run
  passing        passes now, and there was no other build

Everything runs in temporary copies: your files and your index stay as they are.

Examples:
  amigos prove --base main --run "npx cucumber-js --format message:{report}"
  amigos prove --fault specs/faults
  amigos prove STORY --mutate`;

function readPatches(place: string): Upload[] {
  const isFolder = statSync(place, { throwIfNoEntry: false })?.isDirectory();
  if (!isFolder) return [{ ...readUpload(place), name: path.basename(place) }];
  const names = readdirSync(place).filter(isPatchName).sort();
  if (names.length === 0)
    throw new Failure('not-found', 'This folder holds no .patch or .diff file.', { file: place });
  return names.flatMap((name) => readPatches(path.join(place, name)));
}

function seconds(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds above 0.');
}

async function reportOf(proof: Proof): Promise<Report> {
  const { printProof } = await import('../../shared/evidence/print-proof');
  for (const error of proof.errors) note(`amigos: ${error}`);
  return { json: proof, text: printProof(proof), status: proof.errors.length > 0 ? 2 : proof.ok ? 0 : 1 };
}

function addProve(program: Command): void {
  const prove = program
    .command('prove')
    .description('show with your own runner that locked scenarios would notice a broken product')
    .argument(
      '[story...]',
      'stories to cover whole (default: all; with --base, what is new, amended or newly passing)',
    )
    .option('--base <ref>', 'run the same scenarios and step code on the product as it was at this commit')
    .option(
      '--fault <patch>',
      'break the product with this patch, or with each one in a folder',
      (patch, earlier: string[] = []) => [...earlier, patch],
    )
    .option('--mutate', 'change each expected value in turn; the scenario must then fail')
    .option('--run <command>', 'the runner; {report} stands for the report file (default: the setting)')
    .option('--setup <command>', 'run this first in each temporary copy (default: the setting)')
    .option('--timeout <seconds>', 'stop a command after this long (default: the setting, or 600)', seconds)
    .option('--save', SAVE)
    .addHelpText('after', VERDICTS);
  action(
    prove,
    async (stories: string[], { fault = [], timeout, base, mutate, run, setup, save }: ProveOptions) => {
      const input = {
        stories,
        faults: fault.flatMap(readPatches),
        timeoutSeconds: timeout,
        base,
        mutate,
        run,
        setup,
        save,
      };
      return reportOf(await call('evidence.prove', input, { signal: interruption(), onProgress: note }));
    },
  );
}

function addJudgements(evidence: Command): void {
  const conclude = evidence
    .command('conclude')
    .description('record why a scenario fails; “scenario-wrong” opens an amendment')
    .argument('<scenario>', 'the failing scenario’s id')
    .addArgument(new Argument('<conclusion>').choices(['product-wrong', 'scenario-wrong']))
    .requiredOption('--reason <text>', 'what shows it')
    .option('--gherkin <file>', 'with scenario-wrong: the corrected scenario')
    .option('--as <name>', 'who concludes (default: your name)');
  action(
    conclude,
    async (
      scenario: string,
      conclusion: 'product-wrong' | 'scenario-wrong',
      options: { reason: string; gherkin?: string; as?: string },
    ) => {
      const gherkin =
        options.gherkin && decodeText(Buffer.from(readUpload(options.gherkin).base64, 'base64')).text;
      const json = await call('evidence.conclude', {
        scenario: scenarioIdFrom(scenario),
        conclusion,
        reason: options.reason,
        as: options.as,
        gherkin,
      });
      const text =
        conclusion === 'product-wrong'
          ? 'Recorded: the product is wrong. The scenario stays as it is.'
          : `Recorded: the scenario is wrong. An amendment is open: see “amigos status ${json.story}”.`;
      return { json, text };
    },
  );

  const review = evidence
    .command('review')
    .description('record that you, who did not approve the story, read the step code against it')
    .argument('<story>')
    .argument('[scenario...]', 'ids of scenarios (default: all of the story’s)')
    .option('--reason <text>', 'what you found')
    .option('--as <name>', 'who reviewed (default: your name)');
  action(
    review,
    async (story: string, scenarios: string[], { reason, as }: { reason?: string; as?: string }) => {
      const json = await call('evidence.review', { story, scenarios, reason, as });
      return { json, text: `Recorded the review by ${json.note.by}.` };
    },
  );
}

function addGuardMarks(evidence: Command): void {
  const guard = evidence
    .command('guard')
    .description(
      'mark scenarios as guarding unchanged behaviour, so that passing on the old build is no failure',
    )
    .argument('<scenario...>', 'ids of locked scenarios')
    .requiredOption('--reason <text>', 'what must stay as it is')
    .option('--as <name>', 'who marks them (default: your name)');
  action(guard, async (ids: string[], { reason, as }: { reason: string; as?: string }) => {
    const json = await withPassphrase((passphrase) =>
      call('evidence.guard', { scenarios: ids.map(scenarioIdFrom), reason, as, passphrase }),
    );
    const lines = json.scenarios.map(({ name, guard: mark }) =>
      mark
        ? `“${name}” is marked as guarding unchanged behaviour, by ${describeMarker(mark)}.`
        : `“${name}” has no mark.`,
    );
    return { json, text: lines.join('\n') };
  });

  const unguard = evidence
    .command('unguard')
    .description('take that mark off')
    .argument('<scenario...>', 'ids of locked scenarios');
  action(unguard, async (ids: string[]) => {
    const json = await call('evidence.unguard', { scenarios: ids.map(scenarioIdFrom) });
    return {
      json,
      text:
        json.files.length > 0
          ? `Removed ${plural(json.files.length, 'mark')}.`
          : 'There was no mark to remove.',
    };
  });
}

export function addEvidenceCommands(program: Command): void {
  addProve(program);
  const evidence = program
    .command('evidence')
    .description('what is known about each claim; import a report from CI');

  const show = evidence
    .command('show', { isDefault: true })
    .description('print each claim with its evidence, as Markdown')
    .argument('[story...]', 'stories (default: all that are exported)');
  action(show, async (refs: string[]) => {
    const { printEvidence } = await import('../../shared/evidence/print-evidence');
    const stories = await call('evidence.show', { stories: refs });
    return {
      json: { stories },
      text: stories.length > 0 ? printEvidence(stories) : 'No story is approved and exported yet.',
    };
  });

  const take = evidence
    .command('import')
    .description('take in a report without running anything')
    .argument('<file>', 'Cucumber Messages, Cucumber JSON, behave’s JSON, or the JSON of “amigos prove”')
    .option('--commit <ref>', 'the commit that a runner’s report ran on')
    .option('--save', SAVE);
  action(take, async (file: string, { commit, save }: { commit?: string; save?: boolean }) =>
    reportOf(await call('evidence.import', { report: readUpload(file), commit, save })),
  );
  addJudgements(evidence);
  addGuardMarks(evidence);
}
