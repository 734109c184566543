import { readdirSync } from 'node:fs';
import path from 'node:path';
import type { Step } from '@cucumber/messages';
import type { KnownStep } from '../../shared/api/checks';
import { stepDefinitionsIn, type StepDefinition } from '../../shared/checks/step-definitions';
import { isFeatureName } from '../../shared/gherkin/feature-name';
import { parseScenario } from '../../shared/gherkin/parse-scenario';
import { readFeatureAs } from '../../shared/gherkin/read-feature';
import { phasesOf } from '../../shared/gherkin/phases';
import { nodesOf } from '../../shared/gherkin/walk';
import { accepted } from '../../shared/story/item';
import { inSlices } from '../story/in-slices';
import { perStory } from '../story/per-story';
import { readableStories } from '../story/story-store';
import { workspaceCache } from '../workspace/cache';
import type { Workspace } from '../workspace/workspace';

const MOST_FOLDERS = 3000;
const NOT_OURS = /^(?:\..*|node_modules|vendor|dist|build|target|bin|obj|venv|__pycache__)$/;
const SOURCE = /\.(?:[cm]?[jt]sx?|py|rb|java|kt|cs|go|php)$/;

/** Breadth first and bounded, so that a huge repository costs no more than a large one. */
function filesUnder(workspace: Workspace, top: string): string[] {
  const folders = [top];
  const files: string[] = [];
  for (const folder of folders) {
    try {
      for (const entry of readdirSync(workspace.absolute(folder), { withFileTypes: true })) {
        const file = path.posix.join(folder, entry.name);
        if (entry.isFile()) files.push(file);
        else if (entry.isDirectory() && !NOT_OURS.test(entry.name) && folders.length < MOST_FOLDERS)
          folders.push(file);
      }
    } catch {
      // Known steps are suggestions: a folder that cannot be read has none.
    }
  }
  return files.sort();
}

type Wording = Omit<KnownStep, 'hasCode'>;

function wordingsOf(steps: readonly Step[] = []): Wording[] {
  const phases = phasesOf(steps);
  return steps.map(({ text }, at) => ({ type: phases[at] ?? null, text }));
}

interface Contents {
  steps: Wording[];
  definitions: StepDefinition[];
}

function parseContents(file: string, text: string): Contents {
  const isFeature = isFeatureName(file);
  const feature = isFeature ? readFeatureAs(file, text).feature : undefined;
  const steps = (feature ? nodesOf(feature) : []).flatMap((node) =>
    'steps' in node ? wordingsOf(node.steps) : [],
  );
  return { steps, definitions: isFeature ? [] : stepDefinitionsIn(text) };
}

const parsed = workspaceCache<Contents>();

function contentsOf(workspace: Workspace, file: string): Contents {
  const text = workspace.readText(file) ?? '';
  return parsed(workspace, file, text, () => parseContents(file, text));
}

const stepsOf = perStory(({ scenarios, language }): Wording[] =>
  accepted(scenarios).flatMap(({ gherkin }) => wordingsOf(parseScenario(gherkin, language).scenario?.steps)),
);

async function stepFiles(workspace: Workspace, signal?: AbortSignal): Promise<Contents[]> {
  const inFeatures = filesUnder(workspace, workspace.features).filter(
    (file) => isFeatureName(file) || SOURCE.test(file),
  );
  const elsewhere = filesUnder(workspace, '.').filter(
    (file) => SOURCE.test(file) && /step|glue|Context\.php/i.test(file),
  );
  const files: Contents[] = [];
  for await (const file of inSlices(new Set([...inFeatures, ...elsewhere]), signal))
    files.push(contentsOf(workspace, file));
  return files;
}

/** Tells whether a step definition in the repository matches a step's text. */
export async function stepMatcher(
  workspace: Workspace,
  signal?: AbortSignal,
): Promise<(step: string) => boolean> {
  const definitions = (await stepFiles(workspace, signal)).flatMap((file) => file.definitions);
  return (step) => definitions.some(({ pattern }) => pattern.test(step));
}

/** The repository's step wording: steps that have code first, then the most used. */
export async function knownSteps(workspace: Workspace, signal?: AbortSignal): Promise<KnownStep[]> {
  const files = await stepFiles(workspace, signal);
  const written: Wording[] = [];
  for await (const story of inSlices(await readableStories(workspace, signal), signal))
    if (!story.adopted && !story.archived) written.push(...stepsOf(story));

  const counted = new Map<string, Wording & { uses: number }>();
  for (const step of [...files.flatMap(({ steps }) => steps), ...written]) {
    const key = `${step.type} ${step.text}`;
    counted.set(key, { ...step, uses: (counted.get(key)?.uses ?? 0) + 1 });
  }
  const definitions = files.flatMap((file) => file.definitions);
  const unused = new Set(definitions.filter(({ isRegExp }) => !isRegExp));
  const steps = [...counted.values()]
    .sort((a, b) => b.uses - a.uses)
    .map(({ type, text }): KnownStep => {
      const definition = definitions.find(({ pattern }) => pattern.test(text));
      if (definition) unused.delete(definition);
      return { type, text, hasCode: definition !== undefined };
    });
  return [
    ...steps.filter(({ hasCode }) => hasCode),
    ...[...unused].map(({ type, text }) => ({ type, text, hasCode: true })),
    ...steps.filter(({ hasCode }) => !hasCode),
  ];
}
