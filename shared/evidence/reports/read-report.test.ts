import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { EXPECTED_VERDICTS, TRIAL_FOLDER } from '../../../scripts/runner-trial';
import { parseGherkin } from '../../gherkin/parse-scenario';
import { featureScenarios } from '../feature-scenarios';
import { scenarioOutcome, verdictOf } from '../verdict';
import { readReport } from './read-report';

const read = (name) => readFileSync(`${TRIAL_FOLDER}/${name}`, 'utf8');
const scenarios = featureScenarios(parseGherkin(read('postage.feature')).parsed, 'postage.feature');

function outcomes(text) {
  const { cases } = readReport(text, 'report');
  return scenarios.map((scenario) =>
    scenarioOutcome(
      cases.filter(({ name }) => name === scenario.node.name),
      scenario,
    ),
  );
}

describe.each([
  ['cucumber-js', 'ndjson'],
  ['cucumber-js', 'json'],
  ['behave', 'json'],
  ['cucumber-jvm', 'ndjson'],
  ['cucumber-jvm', 'json'],
])('the real reports of %s as %s', (runner, ending) => {
  const [current, old] = ['current', 'old'].map((build) => read(`reports/${runner}.${build}.${ending}`));

  it('give every verdict', () => {
    const before = outcomes(old);
    const verdicts = outcomes(current).map((now, at) => [
      scenarios[at].node.name,
      verdictOf(now, before[at]),
    ]);
    expect(Object.fromEntries(verdicts)).toEqual(EXPECTED_VERDICTS);
  });

  it('say where and why a scenario stopped', () => {
    const [, , , islands, , insured, scales, counter] = outcomes(current);
    expect(islands).toMatchObject({ status: 'failed', step: 'Then the postage is 4', line: 40 });
    expect(islands.output.join(' ')).toMatch(/6.*4|4.*6/);
    expect(insured).toMatchObject({ status: 'undefined', step: 'When it is insured' });
    expect(scales).toMatchObject({ status: 'broken-setup', step: 'Given the scales are broken' });
    expect(counter.status).toBe('broken-setup');
  });

  it('read the same with Windows line endings', () => {
    expect(outcomes(current.replaceAll('\n', '\r\n'))).toEqual(outcomes(current));
  });

  it('are an error wherever they are cut off', () => {
    const whole = current.trimEnd();
    const atLineEnds = [...whole.matchAll(/\n/g)].map(({ index }) => index + 1);
    const anywhere = Array.from({ length: 40 }, (_none, part) => Math.floor((whole.length * part) / 40));
    for (const end of [
      ...atLineEnds.filter((_end, at) => at % 5 === 0),
      ...atLineEnds.slice(-1),
      ...anywhere,
      whole.length - 1,
    ]) {
      expect(() => readReport(whole.slice(0, end), 'report'), `cut at ${end}`).toThrow(
        expect.objectContaining({ code: 'bad-report' }),
      );
    }
  });
});

it.each([
  ['', /is empty/],
  ['[]', /no scenario that ran/],
  ['[null]', /not a report/],
  ['<testsuite/>', /not a report/],
  ['{"stats": {}}', /not a report/],
  ['{"meta":{}}\nnull\n', /damaged/],
])('refuses %j', (text, cause) => expect(() => readReport(text, 'report')).toThrow(cause));

it('keeps no machine’s folders in the fixtures', () => {
  const folders = readdirSync(`${TRIAL_FOLDER}/reports`).flatMap((name) =>
    [...read(`reports/${name}`).matchAll(/(?:file:\/*|[\s("])\/([\w.-]+)\//g)].map(([, top]) => top),
  );
  expect([...new Set(folders)]).toEqual(['project']);
});
