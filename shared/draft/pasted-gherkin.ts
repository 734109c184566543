import type { Step, TableRow } from '@cucumber/messages';
import { keywordsFor, keywordsOf, STEP_KINDS, type StepKind } from '../gherkin/keywords';
import { parseBlock } from '../gherkin/parse-scenario';
import { phasesOf } from '../gherkin/phases';
import { docStringLines, tableLines } from '../gherkin/print';
import type { Sketch } from '../gherkin/sketch';
import { cellsOf, rowsOf } from '../gherkin/step-data';

const LONGEST_DESCRIPTION = 20;

/** Where the lines that Gherkin could take for the block at `start` end, and the line straight below them. */
function extentOf(draft: string, start: number, language: string): { end: number; next: string } {
  const opens = (line: string, ...kinds: StepKind[]): boolean =>
    keywordsFor(language, ...kinds).some((word) => line.startsWith(word));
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
    if (docString || mark || isExamples || line.startsWith('|') || opens(line, ...STEP_KINDS)) {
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

function tableOf(rows: readonly TableRow[]): string[] {
  // Markdown's line under a table's headings is no data.
  const isData = (row: string[], at: number): boolean =>
    at !== 1 || !row.every((cell) => /^:?-{3,}:?$/.test(cell));
  return tableLines(rows.map(cellsOf).filter(isData));
}

function argumentOf({ dataTable, docString }: Step): string[] | undefined {
  if (!docString) return dataTable && tableOf(dataTable.rows);
  const { content, mediaType, delimiter } = docString;
  return [...tableOf(dataTable?.rows ?? []), ...docStringLines(content, mediaType, delimiter)];
}

/** The scenario or background at `start`, exactly as the parser reads it. Undefined when it is prose that only looks like one. */
export function pastedAt(
  draft: string,
  start: number,
  language: string,
): (Sketch & { end: number }) | undefined {
  const { end, next } = extentOf(draft, start, language);
  const text = draft.slice(start, end).replace(/\r\n?/g, '\n');
  const { scenario, background } = parseBlock(text, language);
  const node = scenario ?? background;
  const keywords = keywordsOf(language);
  const isStep = (line: string): boolean =>
    keywords.step(line.replace(/^[\s*_>+-]+/, '').replace(/\*+/, '')) !== undefined;
  const goesOn = isStep(next) || (/^\s*\p{Ll}/u.test(next) && !keywords.block(next.trim()));
  if (!node || goesOn || node.description.split('\n').slice(0, 1).some(isStep)) return undefined;
  const phases = phasesOf(node.steps);
  if (
    scenario &&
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
    examples: scenario?.examples.flatMap((block) =>
      block.tableHeader ? { name: block.name, rows: tableOf(rowsOf(block)) } : [],
    ),
  };
}
