import { plural } from '../text/plural';
import { guardsAsMarked } from './assess';
import { describeGuard } from './guard-mark';
import type { Bystander, RunResult, Proof, Run, ScenarioProof } from './proof';
import { notices } from './verdict';
import { describeChange, describeFault, describeOutcome, describeRun, ENVELOPE_TITLES } from './wording';

const INDENT = ' '.repeat(15);

function outcomeLines(where: string, outcome: RunResult, withOutput = true): string[] {
  const output = withOutput ? (outcome.output ?? []) : [];
  return [`${where} it ${describeOutcome(outcome)}`, ...output.map((line) => `  ${line}`)];
}

function verdictWord(scenario: ScenarioProof): string {
  return guardsAsMarked(scenario) ? 'guards' : scenario.verdict;
}

function scenarioLines(scenario: ScenarioProof, ref?: string): string[] {
  const { id, name, file, line, hash, guard, current, base, faults, mutation, survivors } = scenario;
  const details = [
    ...(hash ? [] : ['The text that ran is not the approved text.']),
    ...(current.status === 'passed' ? [] : outcomeLines('Now', current)),
    ...(base ? outcomeLines(`On ${ref}`, base.outcome, base.verdict !== 'detects') : []),
    ...(guard ? [describeGuard(guard)] : []),
    ...faults.flatMap((fault) =>
      notices(fault.verdict) || (fault.verdict === 'inconclusive' && current.status === 'passed')
        ? outcomeLines(`With ${fault.name}`, fault.outcome, false)
        : [],
    ),
    ...survivors.map((change) => `Survivor, line ${change.line}: ${describeChange(change)}`),
    ...(mutation?.inconclusive ?? []).map((change) => `No kill, as ${change.why}: ${describeChange(change)}`),
  ];
  return [
    `${verdictWord(scenario).padEnd(INDENT.length)}${name}  (${id}, ${file}:${line})`,
    ...details.map((text) => INDENT + text),
  ];
}

function envelopeLines(envelope: Bystander[]): string[] {
  if (envelope.length === 0) return [];
  const count = (wanted: Bystander['state']): number =>
    envelope.filter(({ state }) => state === wanted).length;
  const skipped = count('not-run') > 0 ? `, ${count('not-run')} not run` : '';
  return [
    `Regression envelope: ${count('passing')} of ${plural(envelope.length, 'other scenario')} passing${skipped}.`,
    ...ENVELOPE_TITLES.filter(([state]) => count(state) > 0).flatMap(([wanted, title]) => [
      `  ${title}:`,
      ...envelope.flatMap(({ state, name, file, line }) =>
        state === wanted ? `    ${name}  (${file}:${line})` : [],
      ),
    ]),
  ];
}

/** One line: what got which verdict, and what went unnoticed. */
export function summariseProof({ scenarios, faults }: Proof): string {
  const verdicts = scenarios.map(verdictWord);
  const tally = [...new Set(verdicts)].map(
    (verdict) => `${verdicts.filter((other) => other === verdict).length} ${verdict}`,
  );
  const sum = (count: (scenario: ScenarioProof) => number): number =>
    scenarios.reduce((total, scenario) => total + count(scenario), 0);
  const killed = sum(({ mutation }) => mutation?.killed ?? 0);
  const tried =
    killed + sum(({ mutation, survivors }) => survivors.length + (mutation?.inconclusive.length ?? 0));
  const noticed = faults.filter(({ noticedBy }) => noticedBy.length > 0).length;
  return [
    scenarios.length > 0
      ? `${plural(scenarios.length, 'scenario')}: ${tally.join(', ')}.`
      : 'No scenario got a verdict. Name a story to cover it whole.',
    ...(faults.length > 0 ? [`${noticed} of ${plural(faults.length, 'fault')} noticed.`] : []),
    ...(scenarios.some(({ mutation }) => mutation)
      ? [`${killed} of ${plural(tried, 'changed value')} noticed.`]
      : []),
  ].join(' ');
}

/** A runner that reports failing scenarios has done its job, whatever its exit code. */
export function troubledRuns({ runs }: Proof): Run[] {
  return runs.filter(({ purpose, exitCode, reported }) => (purpose === 'setup' ? exitCode !== 0 : !reported));
}

/** A proof for the terminal. */
export function printProof(proof: Proof): string {
  const { scenarios, faults, envelope, errors, base } = proof;
  const ranAtAll =
    errors.length === 0 || scenarios.some(({ current }) => current.step || current.status === 'passed');
  const blocks = [
    ranAtAll ? scenarios.flatMap((scenario) => scenarioLines(scenario, base?.ref)) : [],
    faults.map((fault) => `${fault.name}: ${describeFault(fault)}`),
    ranAtAll ? envelopeLines(envelope) : [],
    troubledRuns(proof).flatMap((run) => [describeRun(run), ...run.output.map((line) => `  ${line}`)]),
    [summariseProof(proof), ...proof.notices],
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');
}
