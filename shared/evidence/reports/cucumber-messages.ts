import type { Envelope, Group, Pickle, TestCase as PlannedCase, TestStepResult } from '@cucumber/messages';
import { Failure } from '../../contract/failure';
import { bareTag, plainPath, stepStatus, type RunnerReport, type TestCase } from './test-case';

function* envelopes(text: string, file: string): Generator<Envelope> {
  for (const [index, line] of text.split('\n').entries()) {
    if (!line.trim()) continue;
    let envelope: Envelope;
    try {
      envelope = JSON.parse(line) as Envelope;
    } catch {
      const message = 'The report is cut off or damaged here: this line is not a whole message.';
      throw new Failure('bad-report', message, { file, line: index + 1 });
    }
    yield envelope;
  }
}

function noteLines(node: unknown, lines: Map<string, number>): void {
  if (typeof node !== 'object' || node === null) return;
  const { id, location } = node as { id?: string; location?: { line: number } };
  if (id !== undefined && location) lines.set(id, location.line);
  for (const child of Object.values(node)) noteLines(child, lines);
}

function valueOf({ value = '' }: Group): string {
  return value.replace(/^(["'])(.*)\1$/, '$2');
}

interface Attempt {
  planned: PlannedCase;
  results: Map<string, TestStepResult>;
}

function testCase({ planned, results }: Attempt, pickle: Pickle, lines: Map<string, number>): TestCase {
  const found: TestCase = {
    file: plainPath(pickle.uri),
    line: lines.get(pickle.astNodeIds.at(-1) ?? '') ?? 0,
    name: pickle.name,
    tags: pickle.tags.map(({ name }) => bareTag(name)),
    steps: [],
  };
  for (const { id, pickleStepId, stepMatchArgumentsLists } of planned.testSteps) {
    const result = results.get(id);
    const status = stepStatus(result?.status);
    const message = result?.message ?? result?.exception?.message ?? '';
    const step = pickle.steps.find((candidate) => candidate.id === pickleStepId);
    if (!step) {
      if (status === 'failed')
        found.hookFailure ??= { when: found.steps.length ? 'after' : 'before', message };
      continue;
    }
    const { dataTable, docString } = step.argument ?? {};
    found.steps.push({
      line: lines.get(step.astNodeIds[0] ?? '') ?? 0,
      text: step.text,
      data: [
        ...(dataTable?.rows.flatMap(({ cells }) => cells.map(({ value }) => value)) ?? []),
        docString?.content ?? '',
      ],
      status,
      message,
      values: stepMatchArgumentsLists?.[0]?.stepMatchArguments.map(({ group }) => valueOf(group)) ?? [],
    });
  }
  return found;
}

/** Reads Cucumber Messages: of one run, or of several that were joined end to end. */
export function readCucumberMessages(text: string, file: string): RunnerReport {
  const report: RunnerReport = { cases: [], stepFiles: [] };
  const lines = new Map<string, number>();
  const pickles = new Map<string, Pickle>();
  const plans = new Map<string, PlannedCase>();
  const attempts = new Map<string, Attempt>();
  let unfinished = 0;
  let last: Envelope | undefined;

  for (const envelope of envelopes(text, file)) {
    const { meta, parseError, pickle, testCaseStarted, testStepFinished, testCaseFinished } = envelope;
    if (parseError)
      throw new Failure(
        'bad-report',
        `The runner could not read ${parseError.source.uri}: ${parseError.message}`,
        { file },
      );
    if (meta?.ci?.git?.revision) report.commit = meta.ci.git.revision;
    noteLines(envelope.gherkinDocument, lines);
    if (pickle) pickles.set(pickle.id, pickle);
    if (envelope.testCase) plans.set(envelope.testCase.id, envelope.testCase);
    const source = (envelope.stepDefinition ?? envelope.hook)?.sourceReference.uri;
    if (source) report.stepFiles.push(plainPath(source));
    if (envelope.testRunStarted) unfinished++;
    if (envelope.testRunFinished) unfinished--;
    if (envelope.testRunFinished || meta) last = envelope;

    const planned = testCaseStarted && plans.get(testCaseStarted.testCaseId);
    if (planned) attempts.set(testCaseStarted.id, { planned, results: new Map() });
    if (testStepFinished) {
      const { testCaseStartedId, testStepId, testStepResult } = testStepFinished;
      attempts.get(testCaseStartedId)?.results.set(testStepId, testStepResult);
    }
    if (testCaseFinished && !testCaseFinished.willBeRetried) {
      const attempt = attempts.get(testCaseFinished.testCaseStartedId);
      const ran = attempt && pickles.get(attempt.planned.pickleId);
      if (attempt && ran) report.cases.push(testCase(attempt, ran, lines));
    }
  }
  if (unfinished > 0 || !last?.testRunFinished)
    throw new Failure('bad-report', 'The report is cut off: it never says that the run finished.', { file });
  return report;
}
