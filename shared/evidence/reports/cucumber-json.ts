import { z } from 'zod';
import { bareTag, plainPath, splitLocation, stepStatus, type RunnerReport, type TestCase } from './test-case';

const rows = z.array(z.object({ cells: z.array(z.string()) })).default([]);
const outcome = z.object({
  result: z.object({ status: z.string(), error_message: z.string().nullish() }).optional(),
  match: z
    .object({
      location: z.string().nullish(),
      arguments: z.array(z.object({ val: z.string().nullish() })).default([]),
    })
    .optional(),
});
const hooks = z.array(outcome).default([]);
const step = outcome.extend({
  name: z.string().default(''),
  line: z.number().default(0),
  /** cucumber-js lists hooks among the steps. */
  hidden: z.boolean().optional(),
  before: hooks,
  after: hooks,
  rows,
  doc_string: z.object({ value: z.string() }).optional(),
  arguments: z.array(z.object({ rows, content: z.string().default('') })).default([]),
});
const element = z.object({
  type: z.string().optional(),
  name: z.string().default(''),
  line: z.number(),
  tags: z.array(z.object({ name: z.string() })).default([]),
  before: hooks,
  after: hooks,
  steps: z.array(step).default([]),
});
export const cucumberJsonSchema = z.array(
  z.object({ uri: z.string(), elements: z.array(element).default([]) }),
);

type Element = z.infer<typeof element>;

function testCase(file: string, scenario: Element, background?: Element): TestCase {
  const found: TestCase = {
    file,
    line: scenario.line,
    name: scenario.name,
    tags: scenario.tags.map(({ name }) => bareTag(name)),
    steps: [],
  };
  const noteHooks = (ran: z.infer<typeof hooks>): void => {
    const failed = ran.find(({ result }) => stepStatus(result?.status) === 'failed');
    const when = found.steps.length ? 'after' : 'before';
    if (failed) found.hookFailure ??= { when, message: failed.result?.error_message ?? '' };
  };
  noteHooks([...(background?.before ?? []), ...scenario.before]);
  for (const ran of [...(background?.steps ?? []), ...scenario.steps]) {
    noteHooks(ran.hidden ? [ran] : ran.before);
    if (ran.hidden) continue;
    found.steps.push({
      line: ran.line,
      text: ran.name,
      data: [
        ...[ran, ...ran.arguments].flatMap((table) => table.rows.flatMap(({ cells }) => cells)),
        ran.doc_string?.value ?? ran.arguments.map(({ content }) => content).join(''),
      ],
      status: stepStatus(ran.result?.status),
      message: ran.result?.error_message ?? '',
      values: ran.match?.arguments.map(({ val }) => (val ?? '').replace(/^"(.*)"$/, '$1')) ?? [],
    });
    noteHooks(ran.after);
  }
  noteHooks(scenario.after);
  return found;
}

export function readCucumberJson(features: z.infer<typeof cucumberJsonSchema>): RunnerReport {
  const cases = features.flatMap(({ uri, elements }) =>
    elements.flatMap((scenario, at) => {
      // cucumber-jvm repeats the background in front of each scenario that it ran for.
      const background = elements[at - 1]?.type === 'background' ? elements[at - 1] : undefined;
      return scenario.type === 'background' ? [] : testCase(plainPath(uri), scenario, background);
    }),
  );
  const steps = features.flatMap(({ elements }) => elements.flatMap((scenario) => scenario.steps));
  return { cases, stepFiles: steps.flatMap(({ match }) => splitLocation(match?.location ?? '').file || []) };
}
