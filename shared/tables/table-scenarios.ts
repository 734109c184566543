import { newId } from '../story/ids';
import { standing, type Stamp } from '../story/item';
import type { Scenario, Story } from '../story/story';
import { compile, type Compiled } from './compile';
import { compareWithScenarios } from './in-step';
import type { Table } from './table';
import { writeScenario } from './write-scenario';

function textFor(compiled: Compiled, ruleId: string | undefined, language: string): string | undefined {
  const rule = compiled.rules.find(({ rule: { id } }) => id === ruleId);
  return rule && writeScenario(compiled, rule, language);
}

/** Adds a scenario for each of these rules. It goes under the claim that the table's other scenarios illustrate. */
export function addScenarios(
  story: Story,
  table: Table,
  rules: string[],
  stamp: Stamp,
  state: Scenario['state'],
): Scenario[] {
  const compiled = compile(table);
  const claims = new Set(story.claims.filter((claim) => claim.state === 'accepted').map(({ id }) => id));
  const claim = standing(story.scenarios).find(
    (scenario) => scenario.covers?.table === table.id && claims.has(scenario.claim ?? ''),
  )?.claim;
  const added = rules.flatMap((rule): Scenario[] => {
    const gherkin = textFor(compiled, rule, story.language);
    if (!gherkin) return [];
    const origin = { kind: 'answered', ...stamp, why: `From the table “${table.name}”` } as const;
    return [
      {
        id: newId(),
        state,
        origin,
        ...(claim && { claim }),
        gherkin,
        covers: { table: table.id, rules: [rule] },
      },
    ];
  });
  story.scenarios.push(...added);
  return added;
}

/** After a table changed: rewrites the scenarios that still stand as it wrote them. One that a person edited is theirs. */
export function followTable(story: Story, before: Table, after: Table, stamp: Stamp): void {
  const own = standing(story.scenarios).filter(
    ({ covers }) => covers?.table === after.id && covers.rules.length === 1,
  );
  if (own.length === 0) return;
  const [old, current] = [compile(before), compile(after)];
  for (const scenario of own) {
    const rule = scenario.covers?.rules[0];
    if (scenario.gherkin !== textFor(old, rule, story.language)) continue;
    const gherkin = textFor(current, rule, story.language);
    const now = after.rules.find(({ id }) => id === rule);
    if (gherkin && gherkin !== scenario.gherkin)
      Object.assign(scenario, { gherkin, doingNothing: undefined });
    else if (!now || now.closed)
      Object.assign(scenario, {
        state: 'rejected',
        decided: { ...stamp, why: 'Its column is no longer decided' },
      });
  }
}

/** Writes the missing scenarios, and proposes new text for each one that contradicts its column. */
export function bringInStep(story: Story, table: Table, stamp: Stamp, only?: string[]): Scenario[] {
  const { missing, contradictions } = compareWithScenarios(story, table);
  const wanted = (rule: string): boolean => !only || only.includes(rule);
  const compiled = compile(table);
  const revisions = contradictions.flatMap(({ scenario }): Scenario[] => {
    const [rule = '', ...more] = scenario.covers?.rules ?? [];
    const gherkin = more.length === 0 && wanted(rule) ? textFor(compiled, rule, story.language) : undefined;
    const pending = standing(story.scenarios).some(
      (other) => other.revises === scenario.id && other.gherkin === gherkin,
    );
    if (!gherkin || pending) return [];
    const origin = { kind: 'answered', ...stamp, why: `From the table “${table.name}”` } as const;
    return [{ id: newId(), state: 'proposed', origin, claim: scenario.claim, gherkin, revises: scenario.id }];
  });
  story.scenarios.push(...revisions);
  const rules = missing.flatMap((number) => table.rules[number - 1]?.id ?? []).filter(wanted);
  return [
    ...addScenarios(story, table, rules, stamp, table.state === 'accepted' ? 'accepted' : 'proposed'),
    ...revisions,
  ];
}
