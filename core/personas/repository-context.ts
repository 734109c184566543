import path from 'node:path';
import type { Story } from '../../shared/story/story';
import { knownSteps } from '../checks/known-steps';
import { currentApproval } from '../gate/current-approval';
import { asData } from '../models/ask-model';
import { closest, similarStories, wordsOfStory } from '../story/similar-stories';
import { readStories } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';

const GLOSSARY = /^glossary\.(md|txt)$/i;
const GLOSSARY_CHARACTERS = 12_000;
const STEP_CHARACTERS = 10_000;
const RELATED_STORIES = 5;
const RELATED_SCENARIOS = 8;

function firstLines(lines: string[], characters: number): string {
  let room = characters;
  const kept = lines.filter((line) => (room -= line.length + 1) >= 0);
  const rest = lines.length - kept.length;
  return [...kept, ...(rest > 0 ? [`(${rest} more lines are left out)`] : [])].join('\n');
}

function glossaryOf(workspace: Workspace): string {
  const [file] = [workspace.specs, '.', 'docs'].flatMap((folder) =>
    (folder === 'docs' && !workspace.list('.').includes(folder) ? [] : workspace.list(folder))
      .filter((name) => GLOSSARY.test(name))
      .map((name) => path.posix.join(folder, name)),
  );
  const text = file && workspace.readText(file)?.trim();
  return text ? firstLines(text.split(/\r\n?|\n/), GLOSSARY_CHARACTERS) : '';
}

/** The glossary and the step wording. They are the same for every story, so that they can be cached. */
export async function repositoryContext(workspace: Workspace): Promise<string | undefined> {
  const glossary = glossaryOf(workspace);
  const steps = (await knownSteps(workspace)).map(
    ({ type, text, hasCode }) => `${type ?? 'any'}: ${text}${hasCode ? '  (has code)' : ''}`,
  );
  const parts = [
    glossary && asData('glossary', glossary),
    steps.length > 0 && asData('steps', firstLines(steps, STEP_CHARACTERS)),
  ];
  return parts.filter(Boolean).join('\n\n') || undefined;
}

/** Approved scenarios of the stories that this one depends on, and of those that share the most words with it. */
export function relatedScenarios(workspace: Workspace, story: Story): { story: string; gherkin: string }[] {
  const { stories } = readStories(workspace);
  const needed = stories.filter(({ id }) => story.dependsOn.includes(id));
  const approved: { story: string; gherkin: string; isNeeded: boolean }[][] = [];
  for (const other of new Set([...needed, ...similarStories(story, stories)])) {
    const approval = currentApproval(workspace, other.id);
    if (!approval || approval.retired) continue;
    const { title, scenarios } = approval.snapshot;
    approved.push(
      scenarios.map(({ gherkin }) => ({ story: title, gherkin, isNeeded: needed.includes(other) })),
    );
    if (approved.length === RELATED_STORIES) break;
  }
  const all = approved.flat();
  const alike = closest(all, ({ gherkin }) => gherkin, wordsOfStory(story));
  return [...new Set([...alike, ...all.filter(({ isNeeded }) => isNeeded)])]
    .slice(0, RELATED_SCENARIOS)
    .map(({ isNeeded, ...scenario }) => scenario);
}
