import { scenarioName } from '../gherkin/parse-scenario';
import type { Placed } from '../gherkin/walk';
import { describeClosing } from '../story/decisions';
import { describeCase, describeColumn, describeResult } from '../tables/describe-column';
import { plural } from '../text/plural';
import type { ApprovedDecision, Line, Wording, WrittenScenario } from './approval';
import { canonicalForm, isSame } from './canonical';
import { describeChange, tagChanges } from './describe-change';
import { openingOf } from './feature-prose';
import { orderChanges } from './order-changes';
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

type ApprovedTable = Wording['tables'][number];

const MOST_COLUMNS = 20;

function columnChanges(was: ApprovedTable, now: ApprovedTable): string[] {
  const earlier = new Map(was.rules.map((rule) => [rule.id, rule]));
  const lead = `In the table “${now.name}”,`;
  const changes = now.rules.flatMap((rule, at) => {
    const old = earlier.get(rule.id);
    earlier.delete(rule.id);
    if (!old) return `${lead} column ${at + 1} is added: “${describeColumn(now, rule)}”.`;
    // A new condition is listed once, with the headings.
    const isWidened =
      old.when.length !== rule.when.length && describeColumn(was, old) === describeColumn(now, rule);
    if (isSame(old, rule) || isWidened) return [];
    return isSame(old.when, rule.when)
      ? `${lead} column ${at + 1} (${describeCase(now, rule)}) goes from “${describeResult(was, old)}” to “${describeResult(now, rule)}”.`
      : `${lead} column ${at + 1} goes from “${describeColumn(was, old)}” to “${describeColumn(now, rule)}”.`;
  });
  const all = [
    ...changes,
    ...[...earlier.values()].map((rule) => `${lead} the column “${describeColumn(was, rule)}” is removed.`),
  ];
  const more =
    all.length > MOST_COLUMNS ? [`${lead} ${plural(all.length - MOST_COLUMNS, 'more column')} change.`] : [];
  return [...all.slice(0, MOST_COLUMNS), ...more];
}

function layoutChanges(was: ApprovedTable, now: ApprovedTable): string[] {
  const names = ({ conditions, outcomes }: ApprovedTable): string =>
    [conditions, outcomes].map((rows) => rows.map(({ name }) => name).join(', ')).join(' → ');
  const order = (one: ApprovedTable, other: ApprovedTable): string[] =>
    one.rules.map(({ id }) => id).filter((id) => other.rules.some((rule) => rule.id === id));
  const rows = ({ conditions, outcomes, action }: ApprovedTable): unknown[] => [conditions, outcomes, action];
  const changes = [
    names(was) !== names(now)
      ? `the headings “${names(was)}” become “${names(now)}”`
      : !isSame(rows(was), rows(now)) && 'the possible values or the wording of the steps change',
    was.hitPolicy !== now.hitPolicy && `the hit policy goes from ${was.hitPolicy} to ${now.hitPolicy}`,
    !isSame(was.rules, now.rules) && !isSame(order(was, now), order(now, was)) && 'the columns change places',
  ];
  return changes.flatMap((change) => (change ? `In the table “${now.name}”, ${change}.` : []));
}

function tableChanges(before: Wording['tables'], after: Wording['tables']): string[] {
  const named = (tables: Wording['tables']): Line[] => tables.map(({ id, name }) => ({ id, text: name }));
  return [
    ...lineChanges('table', named(before), named(after)),
    ...after.flatMap((now) => {
      const was = before.find(({ id }) => id === now.id);
      return was ? [...columnChanges(was, now), ...layoutChanges(was, now)] : [];
    }),
  ];
}

function decisionChanges(before: ApprovedDecision[], after: ApprovedDecision[]): string[] {
  const answerOf = ({ kind, answer }: ApprovedDecision): string =>
    `“${describeClosing({ kind, text: answer })}”`;
  return [
    ...after.flatMap((now) => {
      const was = before.find(({ id }) => id === now.id);
      if (!was) return `“${now.text}” is decided: ${answerOf(now)}.`;
      if (answerOf(was) !== answerOf(now))
        return `The answer to “${now.text}” goes from ${answerOf(was)} to ${answerOf(now)}.`;
      return was.text === now.text ? [] : `The question “${was.text}” becomes “${now.text}”.`;
    }),
    ...before.flatMap((was) =>
      after.some(({ id }) => id === was.id) ? [] : `“${was.text}” is no longer decided.`,
    ),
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
    ...(before && !before.decisions ? [] : decisionChanges(before?.decisions ?? [], after.decisions ?? [])),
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
  const isRedescribed = after.adopted && openingOf(before) !== openingOf(after);
  // Version 0.1.0 cut a long title short, and saying all of it is no change.
  const isCut =
    !before.decisions && before.title.endsWith('…') && after.title.startsWith(before.title.slice(0, -1));
  return [
    ...(before.title === after.title || isCut ? [] : [`The title becomes “${after.title}”.`]),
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

/**
 * How one wording differs from an earlier one, or from nothing. Layout is no difference.
 * `heads` are the approvals that `before` was merged from.
 */
export function differenceOf(
  before: Wording | undefined,
  after: Wording,
  heads?: { snapshot: Wording }[],
): Difference {
  const whole = ({ id, gherkin }: WrittenScenario, change: 'added' | 'retired'): ScenarioChange => ({
    id,
    name: scenarioName(gherkin),
    change,
    summary: [],
    before: change === 'retired' ? gherkin : null,
    after: change === 'added' ? gherkin : null,
  });
  const earlier = new Map(before?.scenarios.map((scenario) => [scenario.id, scenario]));
  const current = after.scenarios.flatMap((now) => {
    const was = earlier.get(now.id);
    earlier.delete(now.id);
    return before && was ? changeOf(before, was, after, now) : whole(now, 'added');
  });
  const retired = [...earlier.values()].map((scenario) => whole(scenario, 'retired'));
  const order = orderChanges(heads?.map(({ snapshot }) => snapshot) ?? (before ? [before] : []), after);
  const difference = {
    scenarios: [...current, ...retired],
    other: [...otherChanges(before, after), ...order],
  };
  // An approval by version 0.1.0 holds no decisions. Those of its time join it with the next amendment, and cause none.
  const unapproved = before && !before.decisions ? (after.decisions ?? []) : [];
  if (!isEmpty(difference) || unapproved.some(({ inherited }) => !inherited))
    difference.other.push(...decisionChanges([], unapproved));
  return difference;
}
