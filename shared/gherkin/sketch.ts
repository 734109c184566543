import { capitalised } from '../text/plain-text';
import { keywordOf, keywordsFor } from './keywords';
import type { Phase } from './phases';
import { indented, tagLines, titleLine } from './print';

export interface SketchStep {
  phase: Phase;
  text: string;
  /** The writer's own, where it is a keyword of the language. */
  keyword?: string;
  /** The lines of its table or doc string. */
  argument?: string[];
}

/** A scenario before it is written as Gherkin. */
export interface Sketch {
  name?: string;
  tags?: string[];
  steps: SketchStep[];
  /** Each block's rows, the header first. */
  examples?: { name: string; rows: string[] }[];
}

export function stepsFrom(texts: Partial<Record<Phase, (string | undefined)[]>>): SketchStep[] {
  return (['given', 'when', 'then'] as const).flatMap((phase) =>
    (texts[phase] ?? []).flatMap((text) => (text ? { phase, text } : [])),
  );
}

/** The writer's name, or else its outcome, with as much of its situation as tells it from the names taken. */
export function nameOf({ name, steps }: Sketch, taken: Set<string>): string {
  const last = (phase: Phase): string | undefined =>
    steps.filter((step) => step.phase === phase).at(-1)?.text;
  const outcome = steps.find(({ phase }) => phase === 'then')?.text ?? last('when') ?? '';
  const situations = [last('given'), last('when')].flatMap((text) => (text ? `${text}: ${outcome}` : []));
  const names = name ? [name] : [outcome, ...situations].map((text) => capitalised(text.replace(/:$/, '')));
  let free = names.find((candidate) => !taken.has(candidate));
  for (let count = 2; !free || taken.has(free); count++) free = `${names[0]} (${count})`;
  taken.add(free);
  return free;
}

export function printSketch(
  { name = '', tags = [], steps, examples = [] }: Sketch,
  language: string,
): string {
  const lines = steps.flatMap(({ phase, text, keyword, argument = [] }, at) => {
    const continues = steps[at - 1]?.phase === phase;
    const fitting = continues ? keywordsFor(language, 'and', 'but') : keywordsFor(language, phase);
    const usual = keywordOf(language, continues ? 'and' : phase);
    return [`${keyword && fitting.includes(keyword) ? keyword : usual}${text}`, ...indented(argument)];
  });
  const tables = examples.flatMap((block) => [
    '',
    titleLine(language, 'examples', block.name),
    ...indented(block.rows),
  ]);
  const heading = keywordOf(language, examples.length > 0 ? 'scenarioOutline' : 'scenario');
  return [...tagLines(tags), `${heading}: ${name}`, ...indented([...lines, ...tables])].join('\n');
}
