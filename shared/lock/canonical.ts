import type { Step, TableRow } from '@cucumber/messages';
import { allTagsOf, tagsOf, type Placed } from './feature';

// docs/lock-format.md specifies this form. Any change to it needs a new version.
export const CANONICAL_VERSION = 1;

export type Argument = { table: string[][] } | { docString: string; mediaType: string };

export interface StepMeaning {
  type: string;
  text: string;
  arguments: Argument[];
}

export interface Meaning {
  version: number;
  language: string;
  name: string;
  description: string;
  tags: string[];
  backgrounds: { name: string; description: string; steps: StepMeaning[] }[];
  steps: StepMeaning[];
  examples: { name: string; description: string; tags: string[]; rows: string[][] }[];
}

/** Prose without its indentation and blank lines. */
export function plainProse(text: string): string {
  const lines = text.split('\n').map((line) => line.trim());
  return lines.filter(Boolean).join('\n');
}

export function cellsOf(row: TableRow): string[] {
  return row.cells.map(({ value }) => value);
}

export function argumentsOf({ dataTable, docString }: Step): Argument[] {
  const found: Argument[] = dataTable ? [{ table: dataTable.rows.map(cellsOf) }] : [];
  if (!docString) return found;
  const text = { docString: docString.content, mediaType: docString.mediaType ?? '' };
  return dataTable && dataTable.location.line < docString.location.line ? [...found, text] : [text, ...found];
}

/** What a scenario means, less the tags in `ignored`. */
export function meaningOf(placed: Placed, ignored: readonly string[]): Meaning {
  const { feature, scenario, backgrounds } = placed;
  const counted = (names: string[], except: readonly string[]): string[] =>
    [...new Set(names)].filter((name) => !except.includes(name)).sort();
  const tags = counted(allTagsOf(placed), ignored);
  let type = 'Unknown';
  const stepMeaning = (step: Step): StepMeaning => {
    const own: string = step.keywordType ?? 'Unknown';
    if (own !== 'Conjunction') type = own;
    return { type, text: step.text, arguments: argumentsOf(step) };
  };
  return {
    version: CANONICAL_VERSION,
    language: feature.language,
    name: scenario.name,
    description: plainProse(scenario.description),
    tags,
    backgrounds: backgrounds.map(({ name, description, steps }) => ({
      name,
      description: plainProse(description),
      steps: steps.map(stepMeaning),
    })),
    steps: scenario.steps.map(stepMeaning),
    examples: scenario.examples.map((examples) => ({
      name: examples.name,
      description: plainProse(examples.description),
      tags: counted(tagsOf(examples), [...ignored, ...tags]),
      rows: examples.tableHeader ? [examples.tableHeader, ...examples.tableBody].map(cellsOf) : [],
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
