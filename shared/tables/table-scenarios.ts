import { lessBackgrounds } from '../story/backgrounds';
import { newId } from '../story/ids';
import { notRejected, type Stamp } from '../story/item';
import type { Scenario, Story } from '../story/story';
import type { Table } from '../story/table';
import { columnGround } from './column-ground';
import { compile, type Compiled } from './compile';
import { compareWithScenarios } from './in-step';
import { isWorded } from './wording';
import { writeScenario } from './write-scenario';

let last: { key: string; compiled: Compiled } | undefined;

function textFor(story: Story, table: Table, ruleId: string | undefined, claim?: string): string | undefined {
  const key = JSON.stringify(table);
  if (last?.key !== key) last = { key, compiled: compile(structuredClone(table)) };
  const rule = last.compiled.rules.find(({ rule: { id } }) => id === ruleId);
  const gherkin = rule && writeScenario(last.compiled, rule, story.language);
  return gherkin && lessBackgrounds(story, gherkin, claim);
}

/** What the table would write today for a scenario's one column. */
export function scenarioFor(story: Story, { covers, claim }: Scenario): string | undefined {
  const table = notRejected(story.tables).find(({ id }) => id === covers?.table);
  return table && covers?.rules.length === 1 ? textFor(story, table, covers.rules[0], claim) : undefined;
}

/** Adds a scenario for each of these rules. Steps that code pieced together from headings are only proposed. */
export function addScenarios(
  story: Story,
  table: Table,
  rules: string[],
  stamp: Stamp,
  state: Scenario['state'] = table.state === 'accepted' && isWorded(table) ? 'accepted' : 'proposed',
): Scenario[] {
  const wanted = new Set(rules);
  const added = table.rules.flatMap((rule): Scenario | [] => {
    const gherkin = wanted.has(rule.id) && textFor(story, table, rule.id);
    if (!gherkin) return [];
    return {
      id: newId(),
      state,
      origin: { kind: 'answered', ...stamp, why: `From the table “${table.name}”` },
      basis: [columnGround(table, rule)],
      follows: true,
      gherkin,
      covers: { table: table.id, rules: [rule.id], written: true },
    };
  });
  // The new one takes the place of an untouched one from the column's earlier outcome.
  const isReplaced = (old: Scenario): boolean =>
    old.follows === true && old.covers?.table === table.id && wanted.has(old.covers.rules[0] ?? '');
  story.scenarios = [...story.scenarios.filter((old) => !isReplaced(old)), ...added];
  return added;
}

function missingRules(story: Story, table: Table): string[] {
  return compareWithScenarios(story, table).missing.flatMap((number) => table.rules[number - 1]?.id ?? []);
}

/** After a table changed: its untouched scenarios take its new wording, and a column that a person decided gets one. */
export function rewriteScenarios(before: Story, story: Story, stamp: Stamp): void {
  for (const table of notRejected(story.tables)) {
    const was = before.tables.find(({ id }) => id === table.id);
    if (!was || JSON.stringify(was) === JSON.stringify(table)) continue;
    for (const scenario of notRejected(story.scenarios)) {
      const gherkin = scenario.follows && scenario.covers?.table === table.id && scenarioFor(story, scenario);
      if (!gherkin || gherkin === scenario.gherkin) continue;
      Object.assign(scenario, { gherkin, doingNothing: undefined });
      if (!isWorded(table)) scenario.state = 'proposed';
    }
    const old = new Set(was.rules.map((rule) => JSON.stringify(rule)));
    const edited = new Set(
      table.rules.flatMap((rule) => (rule.origin && !old.has(JSON.stringify(rule)) ? rule.id : [])),
    );
    if (edited.size > 0)
      addScenarios(
        story,
        table,
        missingRules(story, table).filter((id) => edited.has(id)),
        stamp,
      );
  }
}

/** Writes the missing scenarios, and proposes new text for each one that contradicts its column. */
export function bringInStep(story: Story, table: Table, stamp: Stamp, only?: string[]): Scenario[] {
  const wanted = (rule: string): boolean => !only || only.includes(rule);
  const revisions = compareWithScenarios(story, table).contradictions.flatMap(
    ({ scenario }): Scenario | [] => {
      const rule = table.rules.find(({ id }) => id === scenario.covers?.rules[0]);
      const gherkin = rule && wanted(rule.id) ? scenarioFor(story, scenario) : undefined;
      const pending = notRejected(story.scenarios).some(
        (other) => other.revises === scenario.id && other.gherkin === gherkin,
      );
      if (!rule || !gherkin || pending) return [];
      return {
        id: newId(),
        state: 'proposed',
        origin: { kind: 'answered', ...stamp, why: `From the table “${table.name}”` },
        basis: [columnGround(table, rule)],
        follows: true,
        claim: scenario.claim,
        gherkin,
        revises: scenario.id,
      };
    },
  );
  story.scenarios.push(...revisions);
  return [...addScenarios(story, table, missingRules(story, table).filter(wanted), stamp), ...revisions];
}
