import type { Step, TableRow } from '@cucumber/messages';
import { cellsOf, exampleRowsOf, PLACEHOLDER, type ExampleRow } from '../gherkin/step-data';
import { tagsOf } from '../gherkin/walk';
import { changeValue, docStringValues, replaceSpan, stepValues, type Span } from './change-value';
import type { FeatureScenario } from './feature-scenarios';
import type { ValueChange } from './proof';
import type { TestCase } from './reports/test-case';

export interface PlainStep {
  keyword: string;
  text: string;
  table?: string[][];
  docString?: { content: string; mediaType?: string };
}

/** A scenario, or one row of an outline, written out with no placeholders. */
export interface Copy {
  of: FeatureScenario;
  name: string;
  tags: string[];
  steps: PlainStep[];
}

export interface Mutant extends Omit<ValueChange, 'changedTo'> {
  /** The same scenario or row with nothing changed. */
  original: Copy;
  /** The position of the changed step among the scenario's own. */
  at: number;
  /** What to try in the value's place, in order, until the step is defined. */
  replacements: string[];
  withValue(value: string): Copy;
}

type Cell = Span & { column: string };

function fill(template: string, row: ExampleRow): { text: string; cells: Cell[] } {
  const cells: Cell[] = [];
  let shift = 0;
  const text = template.replace(PLACEHOLDER, (placeholder, column: string, offset: number) => {
    const value = row.values.get(column);
    if (value === undefined) return placeholder;
    cells.push({ start: offset + shift, end: offset + shift + value.length, column });
    shift += value.length - placeholder.length;
    return value;
  });
  return { text, cells };
}

function plainStep({ keyword, text, dataTable, docString }: Step, row: ExampleRow): PlainStep {
  return {
    keyword,
    text: fill(text, row).text,
    table: dataTable?.rows.map((one) => cellsOf(one).map((value) => fill(value, row).text)),
    docString: docString && {
      content: fill(docString.content, row).text,
      mediaType: docString.mediaType && fill(docString.mediaType, row).text,
    },
  };
}

// Gherkin does not mark a heading. Changing one would only show whether the step code reads columns by name.
function hasHeading([first, second]: readonly TableRow[]): boolean {
  return Boolean(second && first?.cells.every(({ value }) => !/^\P{L}*\d|<.*>/u.test(value)));
}

/** A text of a step, where its values are, and how to put a changed text back. */
interface Holder {
  template: string;
  lineAt(before: string): number;
  values(text: string, cells: Span[]): Span[];
  put(step: PlainStep, text: string): PlainStep;
}

function holdersOf({ text, location, dataTable, docString }: Step, took: string[]): Holder[] {
  const holders: Holder[] = [
    {
      template: text,
      lineAt: () => location.line,
      values: (filled, cells) => stepValues(filled, cells, took),
      put: (step, changed) => ({ ...step, text: changed }),
    },
  ];
  const rows = dataTable?.rows ?? [];
  const headed = hasHeading(rows);
  for (const [y, row] of rows.entries()) {
    if (y === 0 && headed) continue;
    for (const [x, cell] of row.cells.entries()) {
      holders.push({
        template: cell.value,
        lineAt: () => row.location.line,
        values: (filled, cells) => (cells.length > 0 ? cells : [{ start: 0, end: filled.length }]),
        put: (step, changed) => ({
          ...step,
          table: step.table?.map((values, r) =>
            values.map((value, c) => (r === y && c === x ? changed : value)),
          ),
        }),
      });
    }
  }
  if (docString) {
    holders.push({
      template: docString.content,
      lineAt: (before) => docString.location.line + before.split('\n').length,
      values: docStringValues,
      put: (step, content) => ({ ...step, docString: { ...step.docString, content } }),
    });
  }
  return holders;
}

/**
 * One mutant for each expected value. An Examples cell changes only where the outcome uses it,
 * or a value that is both put in and expected back would change on both sides and always survive.
 */
export function mutantsOf(scenario: FeatureScenario, ran: TestCase[]): Mutant[] {
  const { node } = scenario;
  const whole: ExampleRow = { line: node.location.line, tags: [], values: new Map() };
  const rows = node.examples.length > 0 ? exampleRowsOf(node) : [whole];
  return rows.flatMap((row) => {
    const original: Copy = {
      of: scenario,
      name: fill(node.name, row).text,
      tags: [...tagsOf(node), ...row.tags],
      steps: node.steps.map((step) => plainStep(step, row)),
    };
    const results = ran.find(({ line }) => line === row.line)?.steps ?? [];
    return node.steps.flatMap((step, at) => {
      if (scenario.steps.get(step.location.line)?.phase !== 'then') return [];
      const took = results.find(({ line }) => line === step.location.line)?.values ?? [];
      return holdersOf(step, took).flatMap((holder) => {
        const { text, cells } = fill(holder.template, row);
        return holder.values(text, cells).map((span): Mutant => {
          const value = text.slice(span.start, span.end);
          const cell = cells.find(({ start }) => start === span.start);
          // A step that accepts only certain words does accept what another row holds.
          const sibling =
            cell &&
            rows.map((other) => other.values.get(cell.column)).find((other) => other && other !== value);
          return {
            original,
            at,
            step: `${step.keyword}${fill(step.text, row).text}`,
            value,
            line: cell ? row.line : holder.lineAt(text.slice(0, span.start)),
            replacements: [...new Set([changeValue(value), ...(sibling ? [sibling] : [])])],
            withValue: (changed) => ({
              ...original,
              steps: original.steps.map((plain, index) =>
                index === at ? holder.put(plain, replaceSpan(text, span, changed)) : plain,
              ),
            }),
          };
        });
      });
    });
  });
}
