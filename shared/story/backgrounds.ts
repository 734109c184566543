import type { Step } from '@cucumber/messages';
import { Failure } from '../contract/failure';
import { keywordOf, keywordsFor } from '../gherkin/keywords';
import { parseBlock, parseScenario } from '../gherkin/parse-scenario';
import { titleLine } from '../gherkin/print';
import { accepted, notRejected } from './item';
import type { Scenario, Story } from './story';

/** A Background that the scenarios of the feature, or of one claim, could share. */
export interface SharedSteps {
  claim?: string;
  background: string;
}

/** A step with its table or doc string. `key` is equal for equal steps. */
interface WrittenStep {
  keyword: string;
  key: string;
  lines: string[];
}

interface Opening {
  head: string[];
  givens: WrittenStep[];
  rest: string[];
}

/** Cuts a block at its leading Given steps. The parser saw a Feature line in front. */
function openingOf(gherkin: string, steps: readonly Step[], isBackground = false): Opening {
  const lines = gherkin.trimEnd().split('\n');
  const starts = [...steps.map(({ location }) => location.line - 2), lines.length];
  const isGiven = ({ keywordType }: Step, at: number): boolean =>
    keywordType === 'Context' || (at > 0 && keywordType === 'Conjunction');
  const other = steps.findIndex((step, at) => !isGiven(step, at));
  const count = isBackground ? steps.length : Math.max(0, other);
  const givens = steps.slice(0, count).map(({ keyword, text }, at) => {
    const own = lines.slice(starts[at], starts[at + 1]);
    return { keyword, key: [text, ...own.slice(1).map((line) => line.trim())].join('\n').trim(), lines: own };
  });
  return { head: lines.slice(0, starts[0]), givens, rest: lines.slice(starts[count]) };
}

function scenarioOpening(gherkin: string, language: string): Opening {
  return openingOf(gherkin, parseScenario(gherkin, language).scenario?.steps ?? []);
}

function backgroundOpening(gherkin: string, language: string): Opening {
  const { background, afterProse, nextLine, faults } = parseBlock(gherkin, language);
  if (faults[0]) throw new Failure('invalid-gherkin', `Line ${faults[0].line}: ${faults[0].message}`);
  if (!background?.steps.length || nextLine || afterProse) {
    const heading = titleLine(language, 'background');
    throw new Failure('invalid-gherkin', `Start with “${heading}”, and put only steps below it.`);
  }
  return openingOf(gherkin, background.steps, true);
}

export function checkBackground(background: string, language: string): void {
  backgroundOpening(background, language);
}

/** The first step is a Given, and the others go on from it. */
function printSteps(steps: WrittenStep[], language: string): string[] {
  const given = keywordsFor(language, 'given');
  return steps.flatMap(({ keyword, lines: [line = '', ...argument] }, at) => {
    const fitting = keywordOf(language, at === 0 ? 'given' : 'and');
    const isWrong = given.includes(keyword) !== (at === 0);
    return [isWrong ? line.replace(keyword, fitting) : line, ...argument];
  });
}

export function backgroundOf({ frame }: Story, claim?: string): string | undefined {
  return claim ? frame?.rules.find((rule) => rule.claim === claim)?.background : frame?.background;
}

function stepsOf(story: Story, claim?: string): WrittenStep[] {
  const background = backgroundOf(story, claim);
  try {
    return background ? backgroundOpening(background, story.language).givens : [];
  } catch {
    // One that was edited by hand is reported when the story is approved.
    return [];
  }
}

/** The steps that run before a scenario under this claim. */
export function stepsBefore(story: Story, claim?: string): string[] {
  const steps = [...stepsOf(story), ...(claim ? stepsOf(story, claim) : [])];
  return steps.map(({ key }) => key.split('\n')[0] ?? '');
}

/** The scenario without the opening steps that its Backgrounds take already. */
export function lessBackgrounds(story: Story, gherkin: string, claim?: string): string {
  const shared = [...stepsOf(story), ...(claim ? stepsOf(story, claim) : [])].map(({ key }) => key);
  if (shared.length === 0) return gherkin;
  const { head, givens, rest } = scenarioOpening(gherkin, story.language);
  const own = givens.findIndex(({ key }) => !shared.includes(key));
  if (own === 0 || givens.length === 0) return gherkin;
  return [...head, ...printSteps(own < 0 ? [] : givens.slice(own), story.language), ...rest].join('\n');
}

function withSteps(shared: WrittenStep[], gherkin: string, language: string): string {
  if (shared.length === 0) return gherkin;
  const { head, givens, rest } = scenarioOpening(gherkin, language);
  return [...head, ...printSteps([...shared, ...givens], language), ...rest].join('\n');
}

/** A scenario that leaves a claim takes along the steps that it had from that rule's Background. */
export function withRuleBackground(story: Story, { gherkin, claim }: Scenario): string {
  return withSteps(claim ? stepsOf(story, claim) : [], gherkin, story.language);
}

/** Gives the steps of every Background back to the scenarios, which then say what they did. */
export function dissolveBackgrounds(story: Story): void {
  for (const scenario of story.scenarios)
    scenario.gherkin = withSteps(stepsOf(story), withRuleBackground(story, scenario), story.language);
  for (const { claim } of story.frame?.rules ?? []) setBackground(story, undefined, claim);
  setBackground(story, undefined);
}

const scenariosUnder = ({ scenarios }: Story, claim?: string): Scenario[] =>
  notRejected(scenarios).filter((scenario) => !claim || scenario.claim === claim);

/** Sets or removes a Background, and takes its steps out of the scenarios that open with them. */
export function setBackground(story: Story, written: string | undefined, claim?: string): void {
  const background = written?.trimEnd();
  if (background) checkBackground(background, story.language);
  const frame = { rules: [], ...story.frame };
  const rule = {
    claim: claim ?? '',
    tags: [],
    ...frame.rules.find((one) => one.claim === claim),
    background,
  };
  const others = frame.rules.filter((one) => one.claim !== claim);
  if (!claim) frame.background = background;
  else frame.rules = background || rule.description || rule.tags.length > 0 ? [...others, rule] : others;
  story.frame = story.adopted || frame.background || frame.rules.length > 0 ? frame : undefined;
  for (const scenario of background ? scenariosUnder(story, claim) : [])
    scenario.gherkin = lessBackgrounds(story, scenario.gherkin, scenario.claim);
}

function repeatedUnder(story: Story, claim?: string): SharedSteps | undefined {
  const { language } = story;
  const scenarios = scenariosUnder(story, claim);
  if (accepted(scenarios).length < 2) return undefined;
  let shared: WrittenStep[] | undefined;
  for (const { gherkin } of scenarios) {
    const { givens } = scenarioOpening(gherkin, language);
    // An outline's placeholders are not filled in in a Background.
    const differing = (shared ??= givens).findIndex(
      ({ key }, at) => key !== givens[at]?.key || /<.+>/.test(key),
    );
    if (differing >= 0) shared = shared.slice(0, differing);
    if (shared.length === 0) return undefined;
  }
  const heading = backgroundOf(story, claim)?.split('\n')[0] ?? titleLine(language, 'background');
  const steps = printSteps([...stepsOf(story, claim), ...(shared ?? [])], language);
  return { claim, background: [heading, ...steps].join('\n') };
}

/** The steps that every scenario repeats; failing that, those that all of one claim's scenarios do. */
export function repeatedSteps(story: Story): SharedSteps[] {
  const whole = repeatedUnder(story);
  if (whole) return [whole];
  const counts = new Map<string | undefined, number>();
  for (const { claim } of story.scenarios) counts.set(claim, (counts.get(claim) ?? 0) + 1);
  return accepted(story.claims).flatMap(
    ({ id }) => ((counts.get(id) ?? 0) > 1 && repeatedUnder(story, id)) || [],
  );
}
