import { parseScenario } from '../gherkin/parse-scenario';
import { phasesOf } from '../gherkin/phases';
import { exampleRowsOf, filledIn } from '../gherkin/step-data';
import type { Scenario } from '../story/story';
import type { Rule, TableContent } from '../story/table';
import { hasWords, wordsIn } from '../text/quotable-text';
import { oppositeOf, outcomeText } from './outcomes';
import { fold } from './read-cell';
import { conditionWording, inSentence, outcomeWording, type Wording } from './wording';

/** One run of a scenario, in the terms of a table. What the steps do not say is undefined. */
export interface Example {
  scenario: Scenario;
  /** In the scenario's own text. */
  line: number;
  when: (string | undefined)[];
  then: (string | undefined)[];
}

/** A plain scenario, or one row of an outline. */
export interface Run {
  scenario: Scenario;
  line: number;
  steps: { text: string; outcome: boolean }[];
  row: Map<string, string>;
}

/** `before` are the steps of its Backgrounds. */
export function runsOfScenario(scenario: Scenario, language: string, before: string[] = []): Run[] {
  const parsed = parseScenario(scenario.gherkin, language).scenario;
  if (!parsed) return [];
  const phases = phasesOf(parsed.steps);
  const own = parsed.steps.map(({ text }, at) => ({ text, outcome: phases[at] === 'then' }));
  const steps = [...own, ...before.map((text) => ({ text, outcome: false }))];
  if (parsed.examples.length === 0)
    return [{ scenario, line: parsed.location.line - 1, steps, row: new Map() }];
  return exampleRowsOf(parsed).map(({ line, values }) => ({
    scenario,
    line: line - 1,
    steps: steps.map((step) => ({ ...step, text: filledIn(step.text, values) })),
    row: values,
  }));
}

/** What the Then steps say, for each run. */
export function outcomesOf(scenario: Scenario, language: string): string[] {
  return runsOfScenario(scenario, language).map(({ steps }) =>
    steps.flatMap(({ text, outcome }) => (outcome ? text : [])).join('\n'),
  );
}

/** Some run's Then steps name each outcome. A yes or a no has no words of its own to look for. */
export function namesOutcome(scenario: Scenario, language: string, { then }: Rule): boolean {
  const cells = then.map(outcomeText).filter((cell) => wordsIn(cell).length > 0 && !oppositeOf(cell));
  return outcomesOf(scenario, language).some((said) => cells.every((cell) => hasWords(said, cell)));
}

function valueIn(
  { steps, row }: Run,
  name: string,
  { before, after, choice }: Wording,
  outcome: boolean,
): string | undefined {
  const [start, end] = [fold(before), fold(after)];
  const values = steps
    .filter((step) => step.outcome === outcome && step.text.length > start.length + end.length)
    .filter(() => start + end !== '' || choice)
    .filter(({ text }) => fold(text).startsWith(start) && fold(text).endsWith(end))
    .map(({ text }) => text.slice(start.length, text.length - end.length));
  const inRow = [...row].find(([heading]) => fold(inSentence(heading)) === fold(inSentence(name)))?.[1];
  if (!choice || outcome) return values[0] ?? inRow;
  const said = values.map((value) => choice.map(fold).indexOf(fold(value))).find((at) => at >= 0);
  return said === undefined ? inRow : said === 0 ? 'yes' : 'no';
}

/** Whether a scenario could say anything about the table. Most cannot, and need not be parsed. */
export function mayConcern(table: TableContent): (scenario: Scenario) => boolean {
  const starts = table.conditions.map(conditionWording).map(({ before, after }) => fold(before || after));
  return ({ gherkin }) => gherkin.includes('|') || starts.some((start) => fold(gherkin).includes(start));
}

/** Reads values out of runs, by the table's step wording or else by the headings of the Examples. */
export function examplesOf(table: TableContent, runs: Run[]): Example[] {
  const conditions = table.conditions.map(
    (condition) => [condition.name, conditionWording(condition)] as const,
  );
  const outcomes = table.outcomes.map((outcome) => [outcome.name, outcomeWording(outcome)] as const);
  return runs
    .map((run) => ({
      scenario: run.scenario,
      line: run.line,
      when: conditions.map(([name, wording]) => valueIn(run, name, wording, false)),
      then: outcomes.map(([name, wording]) => valueIn(run, name, wording, true)),
    }))
    .filter(({ when }) => when.some((value) => value !== undefined));
}
