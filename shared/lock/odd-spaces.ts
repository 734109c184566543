import type { Background, Examples, Feature, Rule, Scenario, TableRow } from '@cucumber/messages';
import type { SyntaxFault } from '../gherkin/parse-scenario';
import { cellsOf, rowsOf } from '../gherkin/step-data';
import { nodesOf, rulesOf } from '../gherkin/walk';

const SPECIAL_SPACE = /[^\S \t\r\n]/g;
// Java and Python trim control characters too, which would uncover a tag or a keyword behind one.
// eslint-disable-next-line no-control-regex
const COVERED = /^\s*[\x00-\x08\x0e-\x1f]/m;

/** A line's number, and the part of it that the parser keeps. */
type Kept = [line: number, text: string];

function keptOfRows(rows: readonly TableRow[]): Kept[] {
  return rows.map((row) => [row.location.line, cellsOf(row).join('')]);
}

function keptOf(node: Feature | Rule | Background | Scenario | Examples): Kept[] {
  const kept: Kept[] = [[node.location.line, node.keyword + node.name]];
  if ('tags' in node) kept.push(...node.tags.map(({ location }): Kept => [location.line, '']));
  if ('tableBody' in node) kept.push(...keptOfRows(rowsOf(node)));
  for (const { location, keyword, text, dataTable } of 'steps' in node ? node.steps : [])
    kept.push([location.line, keyword + text], ...keptOfRows(dataTable?.rows ?? []));
  return 'examples' in node ? [...kept, ...node.examples.flatMap(keptOf)] : kept;
}

function specialSpacesIn(text = ''): number {
  return text.match(SPECIAL_SPACE)?.length ?? 0;
}

/** A character that only some parsers take for padding. The others would lose a step, or find a tag in a comment. */
export function oddSpace(text: string, feature: Feature | undefined): SyntaxFault | undefined {
  const parents = feature ? [feature, ...rulesOf(feature)] : [];
  const covered = parents.find(({ description }) => COVERED.test(description));
  if (covered) {
    const message =
      'A line of this description starts with a control character, which some runners ignore. Remove it.';
    return { line: covered.location.line, message };
  }
  if (specialSpacesIn(text) === 0) return undefined;
  const lines = text.split('\n');
  const padded = (feature ? nodesOf(feature) : [])
    .flatMap(keptOf)
    .find(([line, kept]) => specialSpacesIn(lines[line - 1]) > specialSpacesIn(kept));
  const message =
    'This line is padded with a special space, which runners read in different ways. Use blanks or tabs.';
  return padded && { line: padded[0], message };
}
