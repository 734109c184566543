import type { Background, DocString, Examples, Feature, Rule, Scenario, TableRow } from '@cucumber/messages';
import { isStepKind, keywordOf, LANGUAGES, lineStartOf, spellingsOf, STEP_KINDS } from './keywords';
import { parseGherkin, type SyntaxFault } from './parse-scenario';
import { docStringLines, headingLine, indented } from './print';
import { rowsOf } from './step-data';
import { PROSE_MARK } from './to-markdown';
import { nodesOf, placedIn } from './walk';

/** Markdown with Gherkin as plain Gherkin, line for line, so that everything else reads one syntax. */
export interface PlainGherkin {
  text: string;
  /** Markdown has no language line: the runner is told. */
  language: string;
  faults: SyntaxFault[];
}

const [HEADING, STEP, DATA] = ['  ', '    ', '      '];

/** The language with the most headings and steps here. English wins a draw. */
function languageOf(lines: string[]): string {
  const headings = lines.flatMap((line) => /^\s*#{1,6}\s([^:]+):/.exec(line)?.[1] ?? []);
  const bullets = lines.flatMap((line) => /^\s*[*+-]\s*(.*)/.exec(line)?.[1] ?? []);
  const score = (language: string): number => {
    const own = spellingsOf(language, 'feature', 'scenario', 'scenarioOutline');
    const found = headings.filter((heading) => own.includes(heading)).length;
    const steps = found > 0 ? spellingsOf(language, ...STEP_KINDS) : [];
    return found && found + bullets.filter((bullet) => steps.some((word) => bullet.startsWith(word))).length;
  };
  const scored = ['en', ...LANGUAGES.keys()].map((language) => ({ language, score: score(language) }));
  return scored.reduce((best, next) => (next.score > best.score ? next : best)).language;
}

/** Without a Feature heading, the runner takes the first line for the title, whatever it holds. */
function titleOf({ keyword, name, language }: Feature, lines: string[]): { keyword: string; name: string } {
  if (keyword) return { keyword, name };
  const heading =
    lines
      .find((line) => /^#\s/.test(line))
      ?.slice(1)
      .trim() ?? name.replace(/^#+\s/, '');
  const start = lineStartOf(heading, language);
  const title = start?.kind === 'feature' ? heading.slice(start.start.length).trim() : heading;
  return { keyword: keywordOf(language, 'feature'), name: title };
}

function docStringOf({ location, content, mediaType, delimiter }: DocString, lines: string[]): string[] {
  const written = docStringLines(content, mediaType);
  // One blank line and none both read as no content.
  if (content === '' && lines[location.line]?.trim() !== delimiter) written.splice(1, 0, '');
  return indented(written, DATA);
}

/** What Cucumber's own parser found, by line. */
function gherkinLines(feature: Feature, lines: string[]): Map<number, string> {
  const found = new Map<number, string>();
  const head = (node: Feature | Rule | Background | Scenario | Examples, indent: string): void => {
    for (const { location, name } of 'tags' in node ? node.tags : []) {
      const before = found.get(location.line);
      found.set(location.line, before ? `${before} ${name}` : indent + name);
    }
    found.set(node.location.line, indent + headingLine(node === feature ? titleOf(feature, lines) : node));
  };
  const table = (rows: readonly TableRow[] = []): void =>
    rows.forEach(({ location: { line } }) => found.set(line, DATA + (lines[line - 1] ?? '').trim()));
  for (const node of nodesOf(feature)) {
    head(node, node === feature ? '' : HEADING);
    for (const { location, keyword, text, dataTable, docString } of 'steps' in node ? node.steps : []) {
      found.set(location.line, STEP + keyword + text);
      table(dataTable?.rows);
      if (docString)
        docStringOf(docString, lines).forEach((line, at) => found.set(docString.location.line + at, line));
    }
    for (const examples of 'examples' in node ? node.examples : []) {
      head(examples, STEP);
      table(rowsOf(examples));
    }
  }
  return found;
}

/** Prose under the feature or a rule is its description. Elsewhere, or where it would pass for Gherkin, it is a comment. */
function proseLine(line: string, describes: boolean, language: string): string {
  const text = line.trim();
  const hidden = /^<!--(.*)-->$/.exec(text)?.[1];
  const kind = lineStartOf(text, language)?.kind;
  if (text === '') return '';
  const isPlain = describes && hidden === undefined && !/^[@#]/.test(text) && (!kind || isStepKind(kind));
  return isPlain ? line : `${STEP}# ${hidden?.trim() ?? PROSE_MARK + text}`;
}

/** Between backticks the runner takes all of `@a @b` for one tag, which plain Gherkin cannot say. */
function tagFaults(feature: Feature): SyntaxFault[] {
  const tags = nodesOf(feature)
    .flatMap((node) => [node, ...('examples' in node ? node.examples : [])])
    .flatMap((node) => ('tags' in node ? node.tags : []));
  return tags
    .filter(({ name }) => /.[\s@]/.test(name))
    .map(({ name, location: { line } }) => ({
      line,
      message: `“${name}” is read as a single tag. Give each tag its own backticks, with no space inside.`,
    }));
}

export function fromMarkdown(markdown: string): PlainGherkin {
  const ended = markdown.split('\n');
  const lines = ended.map((line) => line.replace(/\r$/, ''));
  const language = languageOf(lines);
  const { parsed, faults } = parseGherkin(markdown, language, 'markdown');
  const feature = parsed?.feature;
  if (!parsed) return { text: markdown, language, faults };
  // Any Markdown parses. Without a sign of Gherkin, it holds no feature.
  if (!feature || !(feature.keyword || feature.tags[0] || placedIn(feature)[0]))
    return { text: '', language, faults };
  const found = gherkinLines(feature, lines);
  const parents = new Set(nodesOf(feature).flatMap((node) => ('children' in node ? node.location.line : [])));
  let describes = false;
  const plain = lines.map((line, at) => {
    const own = found.get(at + 1);
    if (own !== undefined) describes = parents.has(at + 1);
    return (own ?? proseLine(line, describes, language)) + (line === ended[at] ? '' : '\r');
  });
  return { text: plain.join('\n'), language, faults: tagFaults(feature) };
}
