import MarkdownIt, { type Token } from 'markdown-it';
import { splitLines } from './lines';

/** A block of a document, or a span within one. A span or a table's cell has the place of what holds it. */
export interface MarkdownNode {
  /** The parser's name for it, such as `heading`, `list_item`, `tr`, `fence`, `strong` or `text`. */
  type: string;
  /** Its HTML element, such as `h2`. The paragraphs of a tight list have none. */
  tag: string;
  /** The source of a heading's, paragraph's or cell's words; the content of code or text. */
  text: string;
  /** A fence's language. */
  info: string;
  /** From 1. */
  line: number;
  /** The offsets at which its first line starts and its last line ends. */
  start: number;
  end: number;
  children: MarkdownNode[];
}

// HTML and links stay the text that they are: a document comes from anybody who can push a branch.
const parser = new MarkdownIt().disable([
  'link',
  'image',
  'autolink',
  'reference',
  'entity',
  'strikethrough',
]);

/** The blocks of a CommonMark document, with GitHub's tables. */
export function parseMarkdown(source: string): MarkdownNode[] {
  const lines = splitLines(source);
  const root: MarkdownNode = {
    type: '',
    tag: '',
    text: '',
    info: '',
    line: 1,
    start: 0,
    end: 0,
    children: [],
  };
  const open: MarkdownNode[] = [];
  const add = ({ type, tag, content, markup, info, map, nesting, hidden, children }: Token): void => {
    const parent = open.at(-1) ?? root;
    if (nesting < 0) open.pop();
    else if (children) {
      parent.text = content;
      children.forEach(add);
    } else {
      const node = {
        ...parent,
        type: type.replace(/_open$/, ''),
        tag: hidden ? '' : tag,
        info: info.trim(),
        children: [],
      };
      node.text = type === 'hr' ? markup : content;
      const [first, last] = map ? [lines[map[0]], lines[map[1] - 1]] : [];
      if (first && last) [node.line, node.start, node.end] = [first.number, first.start, last.end];
      parent.children.push(node);
      if (nesting > 0) open.push(node);
    }
  };
  parser.parse(source, {}).forEach(add);
  return root.children;
}

/** Text without its backslash escapes, entities and backticks. Stars stay: `2*3*4` is no emphasis. */
export function unescaped(text: string): string {
  return text.replace(
    /\\.|&#?\w+;|`([^`]+)`/g,
    (found, code?: string) => code ?? parser.utils.unescapeAll(found),
  );
}
