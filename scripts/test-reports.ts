/** What a suite's own JSON report says. */
export interface Tally {
  passed: number;
  failed: number;
  /** The names of the tests that did not run. */
  skipped: string[];
}

type Verdict = 'passed' | 'failed' | 'skipped';

function tally(tests: { name: string; verdict: Verdict }[]): Tally {
  const named = (wanted: Verdict): string[] =>
    tests.flatMap(({ name, verdict }) => (verdict === wanted ? name : []));
  return { passed: named('passed').length, failed: named('failed').length, skipped: named('skipped') };
}

export function readVitest(json: string): Tally {
  const report: { testResults: { assertionResults: { fullName: string; status: string }[] }[] } =
    JSON.parse(json);
  return tally(
    report.testResults
      .flatMap(({ assertionResults }) => assertionResults)
      .map(({ fullName, status }) => ({
        name: fullName,
        verdict: status === 'passed' || status === 'failed' ? status : 'skipped',
      })),
  );
}

export function readCucumber(json: string): Tally {
  const features: { elements: { name: string; steps: { result: { status: string } }[] }[] }[] =
    JSON.parse(json);
  return tally(
    features
      .flatMap(({ elements }) => elements)
      .map(({ name, steps }) => {
        const stop = steps.find(({ result }) => result.status !== 'passed')?.result.status;
        return { name, verdict: !stop ? 'passed' : stop === 'skipped' ? 'skipped' : 'failed' };
      }),
  );
}

interface PlaywrightSuite {
  suites?: PlaywrightSuite[];
  specs?: { title: string; tests: { status: string }[] }[];
}

export function readPlaywright(json: string): Tally {
  const testsOf = ({ suites = [], specs = [] }: PlaywrightSuite): { name: string; verdict: Verdict }[] => [
    ...specs.flatMap(({ title, tests }) =>
      tests.map(({ status }) => ({
        name: title,
        verdict:
          status === 'expected'
            ? ('passed' as const)
            : status === 'skipped'
              ? ('skipped' as const)
              : ('failed' as const),
      })),
    ),
    ...suites.flatMap(testsOf),
  ];
  return tally(testsOf(JSON.parse(json)));
}
