import type { KnownStep } from '../../shared/api/checks';
import { storyIdsIn } from '../../shared/gherkin/id-tags';
import { phasesOf } from '../../shared/gherkin/phases';
import { nodesOf, tagsOf } from '../../shared/gherkin/walk';
import { BUDGET } from '../../shared/sources/limits';
import type { Story } from '../../shared/story/story';
import type { FeatureFile } from '../gate/feature-file';
import { fitting, ranked, subjectOf } from '../sources/rank';
import { blockIn, suiteOf } from '../sources/suite';
import { termsOf } from '../sources/terms';
import type { Workspace } from '../workspace/workspace';
import { knownSteps } from './known-steps';

// The rest of the budget goes to single steps.
const EXAMPLE_CHARACTERS = 1500;
const MOST_EXAMPLES = 2;
const CLOSEST_FEATURES = 100;
const FEW_STEPS = 40;
const HEADINGS = new Map<KnownStep['type'], string>([
  ['given', 'Given:'],
  ['when', 'When:'],
  ['then', 'Then:'],
  [null, 'Any keyword:'],
]);

type Wording = Omit<KnownStep, 'hasCode'>;

export interface RelevantSteps {
  /** The closest first. Of steps that differ only in their values there is one. */
  steps: KnownStep[];
  /** Whole scenarios, each after its Backgrounds, which show how the team writes. */
  scenarios: { file: string; gherkin: string }[];
  /** The steps as lines, and the scenarios, as a prompt has them. Together they keep to the budget. */
  text: { steps: string; scenarios: string };
}

/** Equal for steps that differ only in quoted text, numbers and placeholders. */
export function shapeOf(step: string): string {
  return step.replace(/"[^"]*"|<[^<>]*>|\{\w*\}|\d+(?:[.,]\d+)*/g, '_').toLowerCase();
}

function stepsIn({ feature }: FeatureFile): Wording[] {
  return (feature ? nodesOf(feature) : []).flatMap((node) => {
    const steps = 'steps' in node ? node.steps : [];
    const phases = phasesOf(steps);
    return steps.map(({ text }, at) => ({ type: phases[at] ?? null, text }));
  });
}

function examplesFrom(features: FeatureFile[], subject: string): RelevantSteps['scenarios'] {
  const best = features.slice(0, 5).flatMap((home) => {
    const [placed = home.scenarios[0]] = ranked(home.scenarios, ({ scenario }) => scenario.name, subject, 1);
    const blocks = placed ? [...placed.backgrounds, placed.scenario] : [];
    return placed
      ? { file: home.file, gherkin: blocks.map((block) => blockIn(home, block).text).join('\n') }
      : [];
  });
  return fitting(best, ({ gherkin }) => gherkin.length + 2, EXAMPLE_CHARACTERS).slice(0, MOST_EXAMPLES);
}

/**
 * Each of the closest features votes for its steps, and a closer one has more say. A step gains by the subject's words
 * in it, and by being short. The weights were chosen on one part of the Sylius suite, and are measured on another.
 */
function votedSteps(features: FeatureFile[], subject: string): Wording[] {
  const votes = new Map<string, { step: Wording; score: number }>();
  for (const [at, feature] of features.slice(0, CLOSEST_FEATURES).entries()) {
    for (const [shape, step] of new Map(stepsIn(feature).map((each) => [shapeOf(each.text), each]))) {
      const vote = votes.get(shape) ?? { step, score: 0 };
      const shorter = step.text.length < vote.step.text.length ? step : vote.step;
      votes.set(shape, { step: shorter, score: vote.score + 1 / (at + 2) ** 0.7 });
    }
  }
  const said = new Set(termsOf(subject));
  const weighed = [...votes].map(([shape, { step, score }]) => {
    const terms = [...new Set(termsOf(shape))];
    const share = terms.filter((term) => said.has(term)).length / (terms.length || 1);
    return { step, weight: (score * Math.exp(2 * share)) / (step.text.length + 8) };
  });
  return weighed.sort((a, b) => b.weight - a.weight).map(({ step }) => step);
}

/** Lists as many as fit, under their keywords. Where nearly all have code, only the others are marked. */
function listSteps(all: KnownStep[], budget: number): { steps: KnownStep[]; text: string } {
  const isUsual = all.length > FEW_STEPS && all.filter(({ hasCode }) => hasCode).length > all.length / 2;
  const lineOf = ({ text, hasCode }: KnownStep): string =>
    hasCode === isUsual ? text : `${text}  (${hasCode ? 'has code' : 'no code yet'})`;
  const lead = isUsual ? ['Each step has code, unless it is marked.'] : [];
  const headings = [...lead, ...HEADINGS.values()].join('\n\n').length + 2;
  const steps = fitting(all, (step) => lineOf(step).length + 1, budget - headings);
  const groups = [...HEADINGS].flatMap(([type, heading]) => {
    const lines = steps.filter((step) => step.type === type).map(lineOf);
    return lines.length > 0 ? [heading, ...lines].join('\n') : [];
  });
  return { steps, text: [...lead, ...groups].join('\n\n') };
}

export function chooseSteps(suite: FeatureFile[], known: KnownStep[], subject: string): RelevantSteps {
  const wordsOf = ({ file, feature, text }: FeatureFile): { head: string; text: string } => ({
    head: [file, feature?.name, feature?.description].join('\n'),
    text: `${file}\n${text}`,
  });
  const features = ranked(suite, wordsOf, subject, 1);
  const withCode = new Set(known.flatMap(({ text, hasCode }) => (hasCode ? text : [])));
  const voted = votedSteps(features, subject).map((step) => ({ ...step, hasCode: withCode.has(step.text) }));
  // A step that no feature uses yet has only its own words to go by.
  const inFeatures = new Set(suite.flatMap(stepsIn).map(({ text }) => text));
  const unused = known.filter(({ text }) => !inFeatures.has(text));
  const worded = ranked(unused, ({ text }) => text, subject).slice(0, FEW_STEPS);
  const byShape = new Map<string, KnownStep>();
  for (const step of [...voted.slice(0, FEW_STEPS), ...worded, ...voted, ...known])
    if (!byShape.has(shapeOf(step.text))) byShape.set(shapeOf(step.text), step);

  const scenarios = examplesFrom(features, subject);
  const examples = scenarios.map(({ gherkin }) => gherkin).join('\n\n');
  const { steps, text } = listSteps([...byShape.values()], BUDGET.steps - examples.length);
  return { steps, scenarios, text: { steps: text, scenarios: examples } };
}

/** The repository's steps and scenarios that a story is most likely to need. */
export async function relevantSteps(workspace: Workspace, story: Story): Promise<RelevantSteps> {
  const others = (await suiteOf(workspace)).filter(
    ({ feature }) => !storyIdsIn(tagsOf(feature)).includes(story.id),
  );
  return chooseSteps(others, await knownSteps(workspace), subjectOf(story));
}
