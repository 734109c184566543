import type { KnownStep } from '../../shared/api/checks';
import { storyIdsIn } from '../../shared/gherkin/id-tags';
import { phasesOf } from '../../shared/gherkin/phases';
import { nodesOf, tagsOf } from '../../shared/gherkin/walk';
import { BUDGET } from '../../shared/sources/limits';
import type { Story } from '../../shared/story/story';
import type { FeatureFile } from '../gate/feature-file';
import { fitting, ranked, subjectOf } from '../sources/rank';
import { blockIn, suiteOf } from '../sources/suite';
import type { Workspace } from '../workspace/workspace';
import { knownSteps } from './known-steps';

// The rest of the budget goes to single steps.
const EXAMPLE_CHARACTERS = 1500;
const MOST_EXAMPLES = 2;
const CLOSEST_FEATURES = 60;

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

function stepsIn({ feature }: FeatureFile): Omit<KnownStep, 'hasCode'>[] {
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

const lineOf = ({ type, text, hasCode }: KnownStep): string =>
  `${type ?? 'any'}: ${text}${hasCode ? '  (has code)' : ''}`;

/** Each of the closest features votes for its steps, and a closer one has more say. */
export function chooseSteps(suite: FeatureFile[], known: KnownStep[], subject: string): RelevantSteps {
  const features = ranked(suite, ({ file, text }) => `${file}\n${text}`, subject, 1);
  const votes = new Map<string, { step: Omit<KnownStep, 'hasCode'>; score: number }>();
  for (const [at, feature] of features.slice(0, CLOSEST_FEATURES).entries()) {
    const shapes = new Map(stepsIn(feature).map((step) => [shapeOf(step.text), step]));
    for (const [shape, step] of shapes) {
      const vote = votes.get(shape) ?? { step, score: 0 };
      votes.set(shape, { ...vote, score: vote.score + 1 / (at + 2) ** 1.5 });
    }
  }
  const withCode = new Set(known.flatMap(({ text, hasCode }) => (hasCode ? text : [])));
  const voted = [...votes.values()]
    .sort((a, b) => b.score - a.score)
    .map(({ step }) => ({ ...step, hasCode: withCode.has(step.text) }));
  // A definition that no feature uses yet has only its own words to go by.
  const worded = ranked(known, ({ text }) => text, subject).slice(0, 10);
  const byShape = new Map<string, KnownStep>();
  for (const step of [...voted.slice(0, 60), ...worded, ...voted, ...known])
    if (!byShape.has(shapeOf(step.text))) byShape.set(shapeOf(step.text), step);

  const scenarios = examplesFrom(features, subject);
  const examples = scenarios.map(({ gherkin }) => gherkin).join('\n\n');
  const steps = fitting(
    [...byShape.values()],
    (step) => lineOf(step).length + 1,
    BUDGET.steps - examples.length,
  );
  return { steps, scenarios, text: { steps: steps.map(lineOf).join('\n'), scenarios: examples } };
}

/** The repository's steps and scenarios that a story is most likely to need. */
export async function relevantSteps(workspace: Workspace, story: Story): Promise<RelevantSteps> {
  const others = (await suiteOf(workspace)).filter(
    ({ feature }) => !storyIdsIn(tagsOf(feature)).includes(story.id),
  );
  return chooseSteps(others, await knownSteps(workspace), subjectOf(story));
}
