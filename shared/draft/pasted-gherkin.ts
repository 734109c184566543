import { dialects } from '@cucumber/gherkin';
import type { Step, TableRow } from '@cucumber/messages';
import { keywordsFor, keywordsOf, type StepKind } from '../gherkin/keywords';
import { parseGherkin } from '../gherkin/parse-scenario';
import { phasesOf } from '../gherkin/phases';
import type { Sketch } from '../gherkin/sketch';
import { gherkinRows } from '../tables/write-scenario';

const LONGEST_DESCRIPTION = 20;

/** Where the lines that Gherkin could take for the block at `start` end, and the line straight below them. */
function extentOf(draft: string, start: number, language: string): { end: number; next: string } {
  const opens = (line: string, ...kinds: StepKind[]): boolean =>
    kinds.some((kind) => keywordsFor(language, kind).some((word) => line.startsWith(word)));
  const lines = /([^\r\n]*)(?:\r\n?|\n|$)/y;
  lines.lastIndex = start;
  let end = start + (lines.exec(draft)?.[1]?.length ?? 0);
  let [described, hasOutcome, afterBlank, previous] = [0, false, false, ''];
  let docString: string | undefined;
  while (lines.lastIndex < draft.length) {
    const at = lines.lastIndex;
    const raw = lines.exec(draft)?.[1] ?? '';
    const line = raw.trim();
    // A fence at the margin closes the Markdown around the Gherkin.
    const mark = /^\s*(""")|^\s+(```)/.exec(raw)?.slice(1).join('');
    const isExamples = keywordsFor(language, 'examples').some((word) => line.startsWith(`${word}:`));
    // Back at the margin after a blank line, the draft goes on with something else.
    const goesOn =
      !docString && hasOutcome && afterBlank && /^[^\s@]/.test(raw) && !isExamples && !previous.endsWith(':');
    if (goesOn) break;
    if (
      docString ||
      mark ||
      isExamples ||
      line.startsWith('|') ||
      opens(line, 'given', 'when', 'then', 'and', 'but')
    ) {
      docString = docString === mark ? undefined : (docString ?? mark);
      hasOutcome ||= opens(line, 'then');
      [end, described, previous] = [at + raw.length, Infinity, line];
    } else if (line && !/^(?:@|#(?!#+ ))/.test(line)) {
      const isDescription =
        !keywordsOf(language).block(line) &&
        !/^(?:[-*+]|#+) /.test(raw) &&
        ++described <= LONGEST_DESCRIPTION;
      if (!isDescription) return { end, next: afterBlank && hasOutcome ? '' : raw };
    }
    afterBlank = !line;
  }
  return { end, next: '' };
}

function rowsOf(rows: readonly TableRow[]): string[] {
  const cells = rows.map((row) => row.cells.map(({ value }) => value));
  // Markdown's line under a table's headings is no data.
  return gherkinRows(
    cells.filter((row, at) => at !== 1 || !row.every((cell) => /^:?-{3,}:?$/.test(cell))),
    '',
  );
}

function argumentOf({ dataTable, docString }: Step): string[] | undefined {
  if (!docString) return dataTable && rowsOf(dataTable.rows);
  const { delimiter, mediaType = '', content } = docString;
  const escaped = content.replaceAll(delimiter, [...delimiter].map((mark) => `\\${mark}`).join(''));
  return [
    ...rowsOf(dataTable?.rows ?? []),
    delimiter + mediaType,
    ...(content ? escaped.split('\n') : []),
    delimiter,
  ];
}

/** The scenario or background at `start`, exactly as the parser reads it. Undefined when it is prose that only looks like one. */
export function pastedAt(
  draft: string,
  start: number,
  language: string,
): (Sketch & { end: number }) | undefined {
  const { end, next } = extentOf(draft, start, language);
  const text = draft.slice(start, end).replace(/\r\n?/g, '\n');
  const [child] =
    parseGherkin(`${dialects[language]?.feature[0]}: story\n${text}`, language).parsed?.feature?.children ??
    [];
  const node = child?.scenario ?? child?.background;
  const keywords = keywordsOf(language);
  const isStep = (line: string): boolean =>
    keywords.step(line.replace(/^[\s*_>+-]+/, '').replace(/\*+/, '')) !== undefined;
  const goesOn = isStep(next) || (/^\s*\p{Ll}/u.test(next) && !keywords.block(next.trim()));
  if (!node || goesOn || node.description.split('\n').slice(0, 1).some(isStep)) return undefined;
  const phases = phasesOf(node.steps);
  if (
    child?.scenario &&
    !phases.includes('then') &&
    node.steps.some((step) => step.text.search(keywords.inside.then) >= 0)
  )
    return undefined;
  return {
    end,
    name: node.name,
    steps: node.steps.map((step, at) => ({
      phase: phases[at] ?? 'given',
      keyword: step.keyword,
      text: step.text,
      argument: argumentOf(step),
    })),
    examples: child?.scenario?.examples.flatMap(({ name, tableHeader, tableBody }) =>
      tableHeader ? { name, rows: rowsOf([tableHeader, ...tableBody]) } : [],
    ),
  };
}
