import { z } from 'zod';
import { bareTag, splitLocation, stepStatus, type RunnerReport, type TestCase } from './test-case';

// behave writes text of several lines as a list.
const lines = z
  .union([z.string(), z.array(z.string()).transform((list) => list.join('\n'))])
  .nullish()
  .transform((text) => text ?? '');

const step = z.object({
  name: z.string(),
  location: z.string(),
  text: lines,
  table: z.object({ headings: z.array(z.string()), rows: z.array(z.array(z.string())) }).optional(),
  match: z
    .object({
      location: z.string().optional(),
      arguments: z.array(z.object({ value: z.unknown(), original: z.string().nullish() })).default([]),
    })
    .optional(),
  result: z.object({ status: z.string(), error_message: lines }).optional(),
});
const element = z.object({
  type: z.string(),
  name: z.string().default(''),
  location: z.string(),
  tags: z.array(z.string()).default([]),
  status: z.string().nullish(),
  steps: z.array(step).default([]),
});
export const behaveJsonSchema = z.array(
  z.object({ location: z.string(), elements: z.array(element).default([]) }),
);

function testCase(scenario: z.infer<typeof element>): TestCase {
  const steps = scenario.steps.map(({ name, location, text, table, match, result }) => ({
    line: splitLocation(location).line,
    text: name,
    data: [...(table ? [table.headings, ...table.rows].flat() : []), text],
    status: stepStatus(result?.status),
    message: result?.error_message ?? '',
    values: match?.arguments.map(({ value, original }) => original ?? String(value ?? '')) ?? [],
  }));
  const found: TestCase = {
    ...splitLocation(scenario.location),
    // An outline's row is named “Name -- @1.2 Examples”.
    name: scenario.name.replace(/ -- @\d+\.\d+ .*$/, ''),
    tags: scenario.tags.map(bareTag),
    steps,
  };
  // Hooks have no entries: one failed if the scenario did and no step explains it.
  const explained = steps.some(({ status }) => status !== 'passed' && status !== 'skipped');
  if (/failed|error/.test(scenario.status ?? '') && !explained)
    found.hookFailure = { when: steps[0]?.status === 'passed' ? 'after' : 'before', message: '' };
  return found;
}

export function readBehaveJson(features: z.infer<typeof behaveJsonSchema>): RunnerReport {
  const scenarios = features.flatMap(({ elements }) =>
    elements.flatMap((scenario, at) => {
      // The status of the last scenario before a Rule lands on that Rule's background.
      const next = elements[at + 1]?.type === 'background' ? elements[at + 1] : undefined;
      return scenario.type === 'background' ? [] : { ...scenario, status: scenario.status ?? next?.status };
    }),
  );
  return {
    cases: scenarios.map(testCase),
    stepFiles: scenarios.flatMap(({ steps }) =>
      steps.flatMap(({ match }) => splitLocation(match?.location).file || []),
    ),
  };
}
