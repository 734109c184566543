import { stepsBefore } from '../story/backgrounds';
import { notRejected } from '../story/item';
import type { Scenario, Story } from '../story/story';
import type { Table } from '../story/table';
import { wordsIn } from '../text/quotable-text';
import { analyseTable } from './analyse';
import { contains, type Box } from './boxes';
import { compile, prevails, type Compiled, type CompiledRule } from './compile';
import { describeResult } from './describe-column';
import { describeOutcomes, describeClosed, isDecided, outcomeKey, outcomeText } from './outcomes';
import { printValue } from './read-cell';
import { examplesOf, mayConcern, runsOfScenario, type Example } from './read-examples';
import { indexRules } from './rule-index';

export interface Contradiction {
  scenario: Scenario;
  line: number;
  /** 1-based; absent when the example lies where no rule does. */
  rule?: number;
  /** True when the table has another outcome for it, or rules it out; false when it leaves it open. */
  certain: boolean;
  /** The example in words, where the table can read it. */
  expects?: string;
  message: string;
}

export interface InStep {
  /** The ids of the scenarios that illustrate each rule. */
  illustrated: { rule: string; scenarios: string[] }[];
  /** The 1-based numbers of the decided rules that need a scenario. */
  missing: number[];
  contradictions: Contradiction[];
}

const cellOf = (type: string, value: string | undefined): string =>
  value === undefined
    ? ''
    : type === 'enum' || type === 'text'
      ? printValue(value.replace(/^"(.*)"$/, '$1'))
      : value.replace(/^"(.*)"$/, '$1');

/** The rules that could apply to an example. A condition that it does not mention can have any value. */
function rulesFor(compiled: Compiled, box: Box, matching: CompiledRule[]): CompiledRule[] {
  const certain = matching.filter((rule) => contains(rule.box, box));
  return matching.filter(
    (rule) => !certain.some((other) => other.state !== 'unreadable' && prevails(compiled, other, rule)),
  );
}

const agrees = ({ then }: Example, { rule }: CompiledRule): boolean =>
  then.every((value, at) => value === undefined || outcomeKey(value) === outcomeKey(rule.then[at]));

function contradiction(table: Table, example: Example, rules: CompiledRule[]): Contradiction {
  const { scenario, line, when, then } = example;
  const given = table.conditions.flatMap(({ name }, at) =>
    when[at] === undefined ? [] : `${name} ${when[at]}`,
  );
  const expects = `For ${given.join(', ')} the scenario expects “${describeOutcomes(
    table,
    then.map((value) => value ?? ''),
  )}”`;
  const decided = rules.find(({ state }) => state === 'decided');
  const other = decided ?? rules.find(({ rule }) => rule.closed);
  if (!other)
    return {
      scenario,
      line,
      certain: false,
      expects,
      message: `${expects}, but “${table.name}” does not decide that case.`,
    };
  const says = other.rule.closed
    ? describeClosed(other.rule.closed)
    : describeOutcomes(table, other.rule.then);
  const message = `${expects}, but column ${other.at + 1} of “${table.name}” says “${says}”.`;
  return {
    scenario,
    line,
    rule: other.at + 1,
    certain: other.rule.closed?.as !== 'deferred',
    expects,
    message,
  };
}

/** A scenario in the table's earlier words cannot be read by its present ones, but must still name its column's outcome. */
function outdated(story: Story, table: Table, scenario: Scenario): Contradiction | [] {
  const at = scenario.covers?.written
    ? table.rules.findIndex(({ id }) => id === scenario.covers?.rules[0])
    : -1;
  const rule = table.rules[at];
  if (!rule || scenario.follows) return [];
  const [run] = runsOfScenario(scenario, story.language);
  const said = ` ${wordsIn(run?.steps.flatMap(({ text, outcome }) => (outcome ? text : [])).join(' ') ?? '').join(' ')} `;
  const isNamed = (cell: string): boolean => said.includes(` ${wordsIn(outcomeText(cell)).join(' ')} `);
  const isRuledOut = rule.closed !== undefined && rule.closed.as !== 'deferred';
  if (
    !isRuledOut &&
    (!isDecided(rule) || rule.then.every((cell) => wordsIn(cell).length === 0 || isNamed(cell)))
  )
    return [];
  const message = `The scenario does not say what column ${at + 1} of “${table.name}” does: “${describeResult(table, rule)}”.`;
  return { scenario, line: 1, rule: at + 1, certain: true, message };
}

/** Compares a table with the story's scenarios: those that name its columns, and those that speak in its words. */
export function compareWithScenarios(story: Story, table: Table, analysis = analyseTable(table)): InStep {
  const candidates = notRejected(story.scenarios).filter(
    ({ covers, revises }) => !revises && (!covers || covers.table === table.id),
  );
  const scenarios = new Map(table.rules.map(({ id }) => [id, new Set<string>()]));
  const illustrate = (rule: string, scenario: Scenario): void => {
    scenarios.get(rule)?.add(scenario.id);
  };
  for (const scenario of candidates)
    for (const rule of scenario.covers?.rules ?? []) illustrate(rule, scenario);

  const examples = examplesOf(
    table,
    candidates
      .filter(story.frame ? () => true : mayConcern(table))
      .flatMap((scenario) => runsOfScenario(scenario, story.language, stepsBefore(story, scenario.claim))),
  );
  const cells = table.conditions.map(({ type }, at) => examples.map(({ when }) => cellOf(type, when[at])));
  const compiled = compile(examples.length > 0 ? table : { ...table, rules: [] }, cells);
  const meeting = indexRules(compiled.space, compiled.rules);
  const known = table.outcomes.map((_, at) => new Set(table.rules.map(({ then }) => outcomeKey(then[at]))));
  const contradictions: Contradiction[] = [];
  examples.forEach((example, row) => {
    const readings = compiled.axes.map((axis, at) => axis.readings.get(cells[at]?.[row] ?? ''));
    const stated = example.then.flatMap((value, at) =>
      value === undefined ? [] : known[at]?.has(outcomeKey(value)),
    );
    // A scenario that does not name the table may share a few words with it by chance.
    const related = example.scenario.covers ?? (stated.every(Boolean) && !example.when.includes(undefined));
    if (stated.length === 0 || readings.some((reading) => reading?.fault)) return;
    const box = readings.map((reading) => reading?.atoms ?? []);
    const rules = rulesFor(compiled, box, meeting({ box }));
    const agreeing = rules.filter((rule) => rule.state === 'decided' && agrees(example, rule));
    // An example that leaves a condition out still shows a column to which that condition does not matter.
    const isExact = rules.length === 1 || !example.when.includes(undefined);
    for (const { rule, box: cases } of agreeing)
      if (isExact || contains(cases, box)) illustrate(rule.id, example.scenario);
    const reported = contradictions.some(({ scenario }) => scenario === example.scenario);
    if (related && agreeing.length === 0 && !reported && !rules.some(({ state }) => state === 'unreadable'))
      contradictions.push(contradiction(table, example, rules));
  });

  const reported = new Set(contradictions.map(({ scenario }) => scenario));
  contradictions.push(...candidates.flatMap((one) => (reported.has(one) ? [] : outdated(story, table, one))));

  const exempt = new Set([...analysis.neverFire, ...analysis.problems].map(({ rule }) => rule));
  const missing = table.rules.flatMap((rule, at) =>
    isDecided(rule) && !exempt.has(at + 1) && !scenarios.get(rule.id)?.size ? at + 1 : [],
  );
  const illustrated = Array.from(scenarios, ([rule, ids]) => ({ rule, scenarios: [...ids] }));
  return { illustrated, missing, contradictions };
}
