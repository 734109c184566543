import type { Background, DocString, Examples, Feature, Rule, Scenario, TableRow } from '@cucumber/messages';
import { diffArrays } from 'diff';
import { parseGherkin } from './parse-scenario';
import { headingLine, indented } from './print';
import { rowsOf } from './step-data';
import { nodesOf } from './walk';

/** A Markdown file, and the plain Gherkin that it was read as. */
export interface MarkdownSource {
  markdown: string;
  text: string;
}

/** Starts a comment that stands for a line of prose, so that it is written as prose again. */
export const PROSE_MARK = '» ';

const DELIMITER_ROW = /^\s*\|[\s|:-]*-[\s|:-]*$/;
const indentOf = (line = ''): string => /^\s*/.exec(line)?.[0] ?? '';

function noteOf(comment: string): string {
  return comment.startsWith(PROSE_MARK) ? comment.slice(PROSE_MARK.length) : `<!-- ${comment} -->`;
}

/** For each line, the Markdown that it was read from, unless it is new. */
function keptLines(lines: string[], source?: MarkdownSource): (string | undefined)[] {
  const [before = [], written = []] = [source?.text, source?.markdown].map((text) => text?.split(/\r?\n/));
  const comments = new Map(
    before.flatMap((line, at) => (/^\s*#/.test(line) ? [[line.trim(), written[at]]] : [])),
  );
  let at = 0;
  return diffArrays(before, lines).flatMap(({ added, removed, value }) => {
    // Prose moves along with its scenario.
    if (added) return value.map((line) => comments.get(line.trim()));
    at += value.length;
    return removed ? [] : written.slice(at - value.length, at);
  });
}

/** Gives each line of the Gherkin its lines of Markdown. */
class Writer {
  private readonly kept: (string | undefined)[];
  private readonly written: string[][];
  private readonly model: string;

  constructor(
    private readonly lines: string[],
    source?: MarkdownSource,
  ) {
    this.kept = keptLines(lines, source);
    this.model = source?.markdown ?? '';
    this.written = lines.map((line, at) => {
      const comment = /^\s*#(.*)/.exec(line)?.[1]?.trim();
      return [this.kept[at] ?? (comment === undefined ? line.replace(/^ {1,2}/, '') : noteOf(comment))];
    });
  }

  write(feature: Feature): string[] {
    // The runner takes the first line that is no tag for the feature's.
    for (let at = 0; at < feature.location.line - 1; at++)
      if (!/^\s*@/.test(this.lines[at] ?? '')) this.written[at] = [];
    let depth = 2;
    for (const node of nodesOf(feature)) {
      const isParent = 'children' in node;
      const level = this.heading(node, node === feature ? 1 : isParent ? 2 : depth);
      depth = isParent ? level + 1 : level;
      if ('steps' in node) this.steps(node);
      for (const examples of 'examples' in node ? node.examples : []) {
        this.heading(examples, level + 1);
        this.table(rowsOf(examples));
      }
    }
    return this.written.flat();
  }

  private put(line: number, markdown: string): void {
    this.written[line - 1] = [this.kept[line - 1] ?? markdown];
  }

  /** Returns the level that it has. */
  private heading(node: Feature | Rule | Background | Scenario | Examples, level: number): number {
    const { line } = node.location;
    const tags = 'tags' in node ? node.tags : [];
    for (const { location } of tags) {
      const own = tags.filter((tag) => tag.location.line === location.line);
      this.put(location.line, own.map(({ name }) => `\`${name}\``).join(' '));
    }
    this.put(line, `${'#'.repeat(Math.min(level, 6))} ${headingLine(node)}`);
    return /^\s*(#+)/.exec(this.kept[line - 1] ?? '')?.[1]?.length ?? level;
  }

  private steps({ steps }: Background | Scenario): void {
    const bullet = /^#.*\n\s*^([*+-]) /m.exec(this.model)?.[1] ?? '*';
    for (const { location, keyword, text, dataTable, docString } of steps) {
      this.put(location.line, `${bullet} ${keyword}${text}`);
      this.table(dataTable?.rows ?? []);
      if (docString) this.docString(docString);
    }
  }

  /** Rows count only when they are indented by two to five spaces. Markdown wants a row of dashes under the first. */
  private table(rows: readonly TableRow[]): void {
    const places = rows.map(({ location }) => location.line - 1);
    const [first, last = 0] = [places[0], places.at(-1)];
    if (first === undefined || places.every((at) => this.kept[at] !== undefined)) return;
    const model = places.map((at) => this.kept[at]).find(Boolean);
    const indent = model ? indentOf(model) : '  ';
    for (let at = first; at <= last + 1; at++)
      if (DELIMITER_ROW.test(this.kept[at] ?? '')) this.written[at] = [];
    for (const at of places) this.put(at + 1, indent + (this.lines[at] ?? '').trim());
    const cells = (this.lines[first] ?? '').trim().replace(/\\./g, '--').split('|').slice(1, -1);
    const dashes = cells.map((cell) => ` ${'-'.repeat(Math.max(1, cell.length - 2))} |`);
    this.written[first]?.push(`${indent}|${dashes.join('')}`);
  }

  private docString({ location: { line }, content, mediaType = '', delimiter }: DocString): void {
    const last = this.lines.findIndex((text, at) => at >= line && text.trimStart().startsWith(delimiter));
    const kept = this.kept.slice(line - 1, last + 1);
    const opening = /^\s*(`{3,})/.exec(kept[0] ?? '')?.[1];
    if (opening && kept.at(-1)?.trim() === opening && !kept.includes(undefined)) return;
    const longest = (content.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
    const fence = '`'.repeat(longest + 1);
    this.written.fill([], line - 1, last + 1);
    this.written[line - 1] = indented([fence + mediaType, ...(content ? content.split('\n') : []), fence]);
  }
}

/** Plain Gherkin as Markdown with Gherkin. Every line that `source` has already stays as it is written there. */
export function toMarkdown(gherkin: string, language: string, source?: MarkdownSource): string {
  if (gherkin === source?.text) return source.markdown;
  const feature = parseGherkin(gherkin, language).parsed?.feature;
  if (!feature) return gherkin;
  return new Writer(gherkin.split(/\r?\n/), source)
    .write(feature)
    .join(gherkin.includes('\r\n') ? '\r\n' : '\n');
}
