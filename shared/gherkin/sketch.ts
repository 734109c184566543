import { capitalised } from '../text/plain-text';
import { keywordsFor } from './keywords';
import { scenarioKeyword } from './parse-scenario';
import type { Phase } from './phases';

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
  const heading =
    examples.length > 0 ? keywordsFor(language, 'scenarioOutline')[0] : scenarioKeyword(language);
  const lines = steps.flatMap(({ phase, text, keyword, argument = [] }, at) => {
    const continues = steps[at - 1]?.phase === phase;
    const fitting = continues
      ? [...keywordsFor(language, 'and'), ...keywordsFor(language, 'but')]
      : keywordsFor(language, phase);
    // The shortest reads best before any text: "Et", not "Et que".
    const plainest = keywordsFor(language, continues ? 'and' : phase).find((word) => !/ qu/.test(word));
    return [
      `  ${keyword && fitting.includes(keyword) ? keyword : plainest}${text}`,
      ...argument.map((line) => line && `    ${line}`),
    ];
  });
  const tables = examples.flatMap((block) => [
    '',
    `  ${keywordsFor(language, 'examples')[0]}: ${block.name}`.trimEnd(),
    ...block.rows.map((row) => `    ${row}`),
  ]);
  return [...(tags.length > 0 ? [tags.join(' ')] : []), `${heading}: ${name}`, ...lines, ...tables].join(
    '\n',
  );
}
