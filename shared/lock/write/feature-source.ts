import type { Background, Feature, Rule, Scenario } from '@cucumber/messages';
import { Failure } from '../../contract/failure';
import { headingLine, indented } from '../../gherkin/print';
import { readFeature } from '../../gherkin/read-feature';
import { nodesOf, rulesOf, tagsOf, type Placed } from '../../gherkin/walk';
import { indentOf, unitsOf, type Unit } from './units';

export type Node = Feature | Rule | Background | Scenario;
type Tagged = Feature | Rule | Scenario;

const isComment = (line = ''): boolean => line.trimStart().startsWith('#');
const isBlank = (line = ''): boolean => line.trim() === '';

function firstLineOf(node: Node): number {
  return ('tags' in node ? node.tags[0] : undefined)?.location.line ?? node.location.line;
}

interface Parse {
  feature: Feature;
  rules: Rule[];
  scenarios: Placed[];
}

/** Orders edits so that none moves the lines of those that are still to come. */
export function bottomUp<Edit>(edits: Edit[], lineOf: (edit: Edit) => number): Edit[] {
  return [...edits].sort((a, b) => lineOf(a) - lineOf(b)).reverse();
}

/**
 * A feature file's lines, counted from 1, beside their parse. An edit leaves the nodes above it valid. The text is parsed
 * anew only when nodes are asked for again, so many edits from the bottom up cost one parse.
 */
export class FeatureSource {
  /** With the carriage returns that they have. */
  readonly lines: string[];
  private parsed?: Parse;
  private readonly lastLines = new WeakMap<Node, number>();
  private readonly ending: string;
  private readonly isUnterminated: boolean;

  /** `language` is for a text without a language line. */
  constructor(
    text: string,
    private readonly language?: string,
  ) {
    this.ending = /^[^\n]*\r\n/.test(text) ? '\r' : '';
    this.isUnterminated = !text.endsWith('\n');
    this.lines = (this.isUnterminated ? `${text}${this.ending}\n` : text).split('\n').slice(0, -1);
    this.parse();
  }

  get text(): string {
    const text = `${this.lines.join('\n')}\n`;
    return this.isUnterminated ? text.slice(0, -1).replace(/\r$/, '') : text;
  }

  get feature(): Feature {
    return this.parse().feature;
  }

  get rules(): Rule[] {
    return this.parse().rules;
  }

  get scenarios(): Placed[] {
    return this.parse().scenarios;
  }

  private parse(): Parse {
    if (this.parsed) return this.parsed;
    const { feature, scenarios, faults } = readFeature(this.lines.join('\n'), this.language);
    if (!feature) throw new Failure('invalid-gherkin', faults[0]?.message ?? 'There is no feature.');
    const nodes = nodesOf(feature);
    for (const [at, node] of nodes.entries()) {
      const next = nodes[at + 1];
      let last = next ? firstLineOf(next) - 1 : this.lines.length;
      while (last > node.location.line && (isBlank(this.line(last)) || isComment(this.line(last)))) last--;
      this.lastLines.set(node, last);
    }
    return (this.parsed = { feature, rules: rulesOf(feature), scenarios });
  }

  line(number: number): string {
    return this.lines[number - 1] ?? '';
  }

  indentOf(node: Node): string {
    return indentOf(this.line(node.location.line));
  }

  /** The last line that is the node's own: for a feature or a rule, that of its description. */
  lastLineOf(node: Node): number {
    return this.lastLines.get(node) ?? node.location.line;
  }

  /** The comments right above a node, where a blank line sets them off from what comes before. */
  commentsAbove(node: Node): string[] {
    const first = firstLineOf(node);
    let top = first;
    while (isComment(this.line(top - 1))) top--;
    return isBlank(this.line(top - 1)) ? this.lines.slice(top - 1, first - 1) : [];
  }

  unitsOf(node: Scenario | Background, free?: string[]): Unit[] {
    return unitsOf(node, this.lines, this.lastLineOf(node), free);
  }

  /** Puts `lines` in the place of those from `first` to `last`. */
  replace(first: number, last: number, lines: string[]): void {
    const old = this.lines.slice(first - 1, last);
    const ended = lines.map((line) =>
      line.endsWith('\r') || old.includes(line) ? line : line + this.ending,
    );
    if (ended.join('\n') === old.join('\n') && ended.length === old.length) return;
    this.lines.splice(first - 1, old.length, ...ended);
    this.parsed = undefined;
  }

  insertAfter(line: number, lines: string[]): void {
    const isCrowded = line < this.lines.length && !isBlank(this.line(line + 1));
    this.replace(line + 1, line, ['', ...lines, ...(isCrowded ? [''] : [])]);
  }

  removeLines(first: number, last: number): void {
    const hasGap = isBlank(this.line(first - 1)) && isBlank(this.line(last + 1));
    this.replace(hasGap && first > 1 ? first - 1 : first, last, []);
  }

  remove(node: Node): void {
    this.removeLines(firstLineOf(node) - this.commentsAbove(node).length, this.lastLineOf(node));
  }

  rename(node: Node, name: string): void {
    const { line } = node.location;
    if (node.name !== name) this.replace(line, line, [this.indentOf(node) + headingLine({ ...node, name })]);
  }

  /** Replaces a feature's or a rule's description. Comments within it stay. */
  describe(node: Feature | Rule, prose: string[]): void {
    const [first, last] = [node.location.line + 1, this.lastLineOf(node)];
    const old = this.lines.slice(first - 1, last);
    const model = old.find((line) => !isBlank(line) && !isComment(line));
    const indent = model === undefined ? `${this.indentOf(node)}  ` : indentOf(model);
    this.replace(first, last, [...old.filter(isComment), ...indented(prose, indent)]);
  }

  /** Gives a node just these tags, and leaves those that it has where they are. */
  retag(node: Tagged, wanted: string[]): void {
    const absent = [...new Set(wanted)].filter((tag) => !tagsOf(node).includes(tag));
    const first = firstLineOf(node);
    const lastTagLine = node.tags.at(-1)?.location.line;
    const lines = this.lines.slice(first - 1, node.location.line - 1).flatMap((line, at) => {
      const own = tagsOf({ tags: node.tags.filter(({ location }) => location.line === first + at) });
      const tags = [
        ...own.filter((tag) => wanted.includes(tag)),
        ...(first + at === lastTagLine ? absent : []),
      ];
      if (tags.join() === own.join()) return line;
      const rest = [...tags, ...(/\s(#.*)/.exec(line)?.slice(1) ?? [])];
      return rest.length > 0 ? indentOf(line) + rest.join(' ') : [];
    });
    if (lastTagLine === undefined && absent.length > 0) lines.push(this.indentOf(node) + absent.join(' '));
    this.replace(first, node.location.line - 1, lines);
  }
}
