import { scenarioName } from '../gherkin/parse-scenario';
import type { Line, Wording, WrittenScenario } from './approval';
import { canonicalForm, isSame } from './canonical';
import { describeChange, tagChanges } from './describe-change';
import type { Placed } from './feature';
import { asTags, placeScenarios } from './place-scenarios';
import type { Difference, ScenarioChange } from './views';
import { STATEMENT_LISTS, STATEMENT_NAMES } from './wording';

const CLAUSE_PARTS = {
  actor: 'Who it is for',
  capability: 'What they want',
  benefit: 'Why it matters',
} as const;

export function isEmpty({ scenarios, other }: Difference): boolean {
  return scenarios.length + other.length === 0;
}

function lineChanges(noun: string, before: Line[], after: Line[]): string[] {
  const gone = before.filter(({ id }) => !after.some((line) => line.id === id));
  return [
    ...after.flatMap(({ id, text }) => {
      const was = before.find((line) => line.id === id)?.text;
      if (was === text) return [];
      return was === undefined
        ? `The ${noun} “${text}” is added.`
        : `The ${noun} “${was}” becomes “${text}”.`;
    }),
    ...gone.map(({ text }) => `The ${noun} “${text}” is removed.`),
  ];
}

function tableChanges(before: Wording['tables'], after: Wording['tables']): string[] {
  const named = (tables: Wording['tables']): Line[] => tables.map(({ id, name }) => ({ id, text: name }));
  const changed = after.filter((table) =>
    before.some((was) => was.id === table.id && !isSame({ ...was, name: table.name }, table)),
  );
  return [
    ...lineChanges('table', named(before), named(after)),
    ...changed.map(({ name }) => `The table “${name}” changes.`),
  ];
}

function deferralChanges(before: Wording['deferred'], after: Wording['deferred']): string[] {
  const isNew = after.filter(
    (item) => !before.some(({ id, reason }) => id === item.id && reason === item.reason),
  );
  const gone = before.filter((item) => !after.some(({ id }) => id === item.id));
  return [
    ...isNew.map(({ text, reason }) => `“${text}” is deferred: ${reason}`),
    ...gone.map(({ text }) => `“${text}” is no longer deferred.`),
  ];
}

function otherChanges(before: Wording | undefined, after: Wording): string[] {
  const lists = [
    ...STATEMENT_LISTS.flatMap((list) =>
      lineChanges(STATEMENT_NAMES[list], before?.[list] ?? [], after[list]),
    ),
    ...tableChanges(before?.tables ?? [], after.tables),
    ...deferralChanges(before?.deferred ?? [], after.deferred),
    ...tagChanges(asTags(before?.tags ?? []), asTags(after.tags)),
  ];
  // Whatever reaches the feature file is shown, also the first time.
  const frameOf = (wording: Wording | undefined): unknown[] => [
    wording?.frame.background,
    wording?.frame.rules ?? [],
  ];
  const { background, rules } = after.frame;
  const setUp = [
    background,
    ...rules.flatMap((rule) => [asTags(rule.tags).join(' '), rule.background]),
  ].filter(Boolean);
  if (!before) return [...lists, ...setUp.map((text) => `Around the scenarios stands: ${text}`)];
  const clause = Object.entries(CLAUSE_PARTS).flatMap(([part, name]) => {
    const [was, now] = [before, after].map((wording) => wording.clause[part as keyof typeof CLAUSE_PARTS]);
    return was === now ? [] : `${name} ${now === null ? 'is no longer said' : `becomes “${now}”`}.`;
  });
  const isRedescribed = after.adopted && before.frame.description !== after.frame.description;
  return [
    ...(before.title === after.title ? [] : [`The title becomes “${after.title}”.`]),
    ...(before.language === after.language ? [] : [`The language becomes ${after.language}.`]),
    ...clause,
    ...(isRedescribed ? ['The feature’s description changes.'] : []),
    ...(isSame(frameOf(before), frameOf(after))
      ? []
      : ['A background, or what stands at the head of a rule, changes.']),
    ...(isSame(before.dependsOn, after.dependsOn) ? [] : ['The stories that it depends on change.']),
    ...lists,
  ];
}

/** Parses one scenario in its surroundings, so that a fault in another does not hide it. */
function placeOne(wording: Wording, scenario: WrittenScenario): Placed | undefined {
  return placeScenarios({ ...wording, scenarios: [scenario] }).byId.get(scenario.id);
}

function changeOf(
  before: Wording,
  was: WrittenScenario,
  after: Wording,
  now: WrittenScenario,
): ScenarioChange | [] {
  const claim = after.claims.find(({ id }) => id === now.claim)?.text;
  const summary = [
    ...(was.claim === now.claim
      ? []
      : [claim === undefined ? 'It no longer stands under a claim.' : `It moves under “${claim}”.`]),
    ...(was.failsAt === now.failsAt
      ? []
      : [`The old product should fail at ${now.failsAt ? `“${now.failsAt}”` : 'any outcome'}.`]),
  ];
  const change = {
    id: now.id,
    name: scenarioName(was.gherkin),
    change: 'changed' as const,
    before: was.gherkin,
    after: now.gherkin,
  };
  const around = ({ language, tags, frame }: Wording): unknown[] => [
    language,
    tags,
    frame.background,
    frame.rules,
  ];
  if (summary.length === 0 && was.gherkin === now.gherkin && isSame(around(before), around(after))) return [];
  const [old, placed] = [placeOne(before, was), placeOne(after, now)];
  if (!old || !placed) return { ...change, summary: [...summary, 'Its text changes.'] };
  if (canonicalForm(old, []) === canonicalForm(placed, []))
    return summary.length > 0 ? { ...change, summary } : [];
  const described = describeChange(old, placed);
  return { ...change, ...described, summary: [...described.summary, ...summary] };
}

/** How one wording differs from an earlier one, or from nothing. Layout is no difference. */
export function differenceOf(before: Wording | undefined, after: Wording): Difference {
  const whole = ({ id, gherkin }: WrittenScenario, change: 'added' | 'retired'): ScenarioChange => ({
    id,
    name: scenarioName(gherkin),
    change,
    summary: [],
    before: change === 'retired' ? gherkin : null,
    after: change === 'added' ? gherkin : null,
  });
  const earlier = new Map(before?.scenarios.map((scenario) => [scenario.id, scenario]));
  const standing = after.scenarios.flatMap((now) => {
    const was = earlier.get(now.id);
    earlier.delete(now.id);
    return before && was ? changeOf(before, was, after, now) : whole(now, 'added');
  });
  const retired = [...earlier.values()].map((scenario) => whole(scenario, 'retired'));
  return { scenarios: [...standing, ...retired], other: otherChanges(before, after) };
}
