import type { Step } from '@cucumber/messages';
import { argumentsOf, cellsOf, rowsOf, type Argument } from '../gherkin/step-data';
import { allTagsOf, tagsOf, type Placed } from '../gherkin/walk';

// docs/lock-format.md specifies this form. Any change to it needs a new version.
const CANONICAL_VERSION = 1;

export interface StepMeaning {
  keyword: string;
  text: string;
  arguments: Argument[];
}

interface Heading {
  keyword: string;
  name: string;
  description: string;
}

export interface Meaning extends Heading {
  version: number;
  language: string;
  tags: string[];
  backgrounds: (Heading & { steps: StepMeaning[] })[];
  steps: StepMeaning[];
  examples: (Heading & { tags: string[]; rows: string[][] })[];
}

/** Prose without its indentation and blank lines. */
export function plainProse(text: string): string {
  if (text === '') return text;
  const lines = text.split('\n').map((line) => line.trim());
  return lines.filter(Boolean).join('\n');
}

function stepMeaning(step: Step): StepMeaning {
  return { keyword: step.keyword.trim(), text: step.text, arguments: argumentsOf(step) };
}

// Keywords count as they are written: some runners silently skip an "Example", or an outline without examples.
function headingOf({ keyword, name, description }: Heading): Heading {
  return { keyword, name, description: plainProse(description) };
}

function counted(tags: string[], except: readonly string[]): string[] {
  return [...new Set(tags)].filter((tag) => !except.includes(tag)).sort();
}

/** What a scenario means, less the tags in `ignored`. */
export function meaningOf(placed: Placed, ignored: readonly string[]): Meaning {
  const { feature, scenario, backgrounds } = placed;
  const tags = counted(allTagsOf(placed), ignored);
  return {
    version: CANONICAL_VERSION,
    language: feature.language,
    ...headingOf(scenario),
    tags,
    backgrounds: backgrounds.map((one) => ({ ...headingOf(one), steps: one.steps.map(stepMeaning) })),
    steps: scenario.steps.map(stepMeaning),
    examples: scenario.examples.map((examples) => ({
      ...headingOf(examples),
      tags: counted(tagsOf(examples), [...ignored, ...tags]),
      rows: rowsOf(examples).map(cellsOf),
    })),
  };
}

/** The text whose SHA-256 is the scenario's hash. */
export function canonicalForm(placed: Placed, ignored: readonly string[]): string {
  return JSON.stringify(meaningOf(placed, ignored));
}

export function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
