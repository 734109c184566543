import type { Step } from '@cucumber/messages';
import { backlogFaults, entryOf, type Entry } from '../../shared/checks/backlog-faults';
import { behavioursOf, conflictsWith, type Example } from '../../shared/checks/conflicting-outcomes';
import { findingOf, type Finding } from '../../shared/checks/finding';
import { parseBlock, parseScenario } from '../../shared/gherkin/parse-scenario';
import { clauseOf, titleOf } from '../../shared/story/clause';
import { notRejected } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { quoted } from '../../shared/text/plain-text';
import { inSlices } from '../story/in-slices';
import { perStory } from '../story/per-story';
import { readableStories } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { findingsInForce } from './findings-in-force';

interface Outline {
  entry: Entry;
  examples: (Example & { item: string; accepted: boolean })[];
}

function backgroundSteps(background: string | undefined, language: string): readonly Step[] {
  return background ? (parseBlock(background, language).background?.steps ?? []) : [];
}

const outlineOf = perStory((story): Outline => {
  const { id, language, frame } = story;
  const name = `${quoted(titleOf(story))} (${id})`;
  const common = backgroundSteps(frame?.background, language);
  const examples = notRejected(story.scenarios).flatMap(({ id: item, gherkin, claim, state }) => {
    const { scenario } = parseScenario(gherkin, language);
    if (!scenario) return [];
    const ofRule = backgroundSteps(frame?.rules.find((rule) => rule.claim === claim)?.background, language);
    const behaviours = behavioursOf(scenario, [...common, ...ofRule]);
    return { home: { id, name }, name: scenario.name, behaviours, item, accepted: state === 'accepted' };
  });
  return { entry: entryOf(name, story.draft, clauseOf(story)), examples };
});

/** Reads the backlog once, and then gives for any story what shows only beside the others. */
export async function acrossStories(
  workspace: Workspace,
  signal?: AbortSignal,
): Promise<(story: Story) => Finding[]> {
  const stories = (await readableStories(workspace, signal)).filter(({ archived }) => !archived);
  for await (const story of inSlices(stories, signal)) outlineOf(story);
  const inBacklog = backlogFaults(stories.flatMap((story) => (story.adopted ? [] : outlineOf(story).entry)));
  const conflictOf = conflictsWith(
    stories.flatMap((story) => outlineOf(story).examples.filter(({ accepted }) => accepted)),
  );
  return (story) => {
    if (story.archived) return [];
    const { entry, examples } = outlineOf(story);
    return findingsInForce(workspace, story, [
      ...(story.adopted ? [] : inBacklog(entry)).map((fault) => findingOf(fault, { story: story.id })),
      ...examples.flatMap((example) => {
        const fault = conflictOf(example);
        return fault ? findingOf(fault, { story: story.id, item: example.item }) : [];
      }),
    ]);
  };
}
