import type { Feature, FeatureChild, Rule, Scenario, Step } from '@cucumber/messages';
import { isIdTag } from '../../../shared/gherkin/id-tags';
import { keywordOf, spellingsOf, type KeywordKind } from '../../../shared/gherkin/keywords';
import { rulesOf } from '../../../shared/gherkin/walk';
import type { LintOptions } from './config';
import type { LintError, LintRule } from './rules';

/** gherkin-lint looks keywords up in an old list of languages, and throws on one that it lacks. */
export function inEnglish(feature: Feature): Feature {
  const { language } = feature;
  if (language === 'en') return feature;
  const as = <Node extends { keyword: string }>(node: Node, ...kinds: KeywordKind[]): Node => {
    const kind = kinds.find((candidate) => spellingsOf(language, candidate).includes(node.keyword));
    return { ...node, keyword: keywordOf('en', kind ?? kinds[0] ?? 'and') };
  };
  const steps = (some: readonly Step[]): Step[] =>
    some.map((step) => as(step, 'and', 'but', 'given', 'then', 'when'));
  const child = ({ rule, background, scenario }: FeatureChild): FeatureChild => ({
    rule: rule && { ...as(rule, 'rule'), children: rule.children.map(child) },
    background: background && { ...as(background, 'background'), steps: steps(background.steps) },
    scenario: scenario && {
      ...as(scenario, 'scenario', 'scenarioOutline'),
      steps: steps(scenario.steps),
      examples: scenario.examples.map((examples) => as(examples, 'examples')),
    },
  });
  return { ...as(feature, 'feature'), language: 'en', children: feature.children.map(child) };
}

/** One run of a rule: the feature as the rule is to see it, and its options. */
type View = [Feature, LintOptions];
type Views = (feature: Feature, options: Record<string, unknown>) => View[];

const lifted = (children: Feature['children']): FeatureChild[] =>
  children.flatMap((child) => child.rule?.children ?? child);
const flat = (feature: Feature): Feature => ({ ...feature, children: lifted(feature.children) });
const scenariosOf = ({ children }: Feature | Rule): Scenario[] =>
  lifted(children).flatMap(({ scenario }) => scenario ?? []);
const asFeature = (rule: Rule, children: Feature['children'] = []): Feature => ({
  ...rule,
  language: 'en',
  children,
});

const withRuleTags: Views = (feature, options) =>
  [flat(feature), ...rulesOf(feature).map((rule) => asFeature(rule))].map((view) => [view, options]);

const INDENTS = { Background: 0, Scenario: 0, Step: 2, Examples: 0, example: 2 };

// A rule's children may stand where the settings put any scenario, or one level further in.
const indentation: Views = (feature, options) => {
  const levels: Record<string, number> = { ...INDENTS, ...options };
  const { Feature: top = 0, Scenario: scenario = 0 } = levels;
  const inRule = (rule: Rule): View => {
    const [first] = scenariosOf(rule);
    const nested = (first?.location.column ?? 1) - 1 !== scenario && scenario <= (levels.Rule ?? 0);
    const shift = nested ? scenario - top || 2 : 0;
    const moved = Object.entries(levels).map(([kind, level]) => [
      kind,
      /^feature/i.test(kind) ? level : level + shift,
    ]);
    return [{ ...feature, children: rule.children }, Object.fromEntries(moved) as LintOptions];
  };
  return [[feature, options], ...rulesOf(feature).map(inRule)];
};

const withoutIds = (feature: Feature): Feature => ({
  ...feature,
  children: scenariosOf(feature).map((scenario) => ({
    scenario: { ...scenario, tags: scenario.tags.filter(({ name }) => !isIdTag(name)) },
  })),
});

// Most rules look only at a feature's own children, so they get the children of its rules lifted up. These need more.
const VIEWS: Record<string, Views> = {
  indentation,
  'allowed-tags': withRuleTags,
  'no-duplicate-tags': withRuleTags,
  'no-partially-commented-tag-lines': withRuleTags,
  'no-restricted-tags': withRuleTags,
  'one-space-between-tags': withRuleTags,
  'no-superfluous-tags': (feature, options) =>
    [feature, flat(feature), ...rulesOf(feature).map((rule) => asFeature(rule, rule.children))].map(
      (view) => [view, options],
    ),
  'no-restricted-patterns': (feature, options) => [
    [flat(feature), options],
    ...rulesOf(feature).map((rule): View => [
      { ...asFeature(rule), keyword: 'Feature' },
      { Global: options.Global },
    ]),
  ],
  'no-background-only-scenario': (feature, options) =>
    [feature, ...rulesOf(feature)].map((parent) => {
      const backgrounds = parent.children.filter(({ background }) => background);
      return [
        { ...feature, children: [...backgrounds, ...scenariosOf(parent).map((scenario) => ({ scenario }))] },
        options,
      ];
    }),
  // It reads a step's doc string only when the step has no table.
  'no-unused-variables': (feature, options) => {
    const apart = (step: Step): Step[] =>
      step.dataTable && step.docString ? [step, { ...step, dataTable: undefined }] : [step];
    const children = scenariosOf(feature).map((scenario) => ({
      scenario: { ...scenario, steps: scenario.steps.flatMap(apart) },
    }));
    return [[{ ...feature, children }, options]];
  },
  // The id of a feature's only scenario cannot move to the feature.
  'no-homogenous-tags': (feature, options) => [[withoutIds(feature), options]],
  // These two keep the options of their last call, unless each is given again.
  'name-length': (feature, options) =>
    [feature, flat(feature)].map((view) => [
      view,
      { Feature: 70, Rule: 70, Step: 70, Scenario: 70, ...options },
    ]),
  'file-name': (feature, options) => [[feature, { style: 'PascalCase', ...options }]],
};

/** Runs one rule on a feature in English keywords, inside its rules too. */
export function runRule(
  rule: LintRule,
  options: LintOptions,
  feature: Feature | undefined,
  file: { relativePath: string; lines: string[] },
): LintError[] {
  if (!feature) return rule.name === 'file-name' ? [] : (rule.run(undefined, file, options) ?? []);
  const special = typeof options === 'string' ? undefined : VIEWS[rule.name]?.(feature, options);
  const errors = (special ?? [[flat(feature), options]]).flatMap(
    ([view, given]) => rule.run(view, file, given) ?? [],
  );
  return [...new Map(errors.map((error) => [`${error.line} ${error.message}`, error])).values()];
}
