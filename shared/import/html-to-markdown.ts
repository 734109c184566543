import { Parser } from 'htmlparser2';
import type { Place } from '../contract/failure';
import { LIMITS, tooDeep } from './limits';
import { tableLines } from '../markdown/print';

interface Element {
  name: string;
  attributes: Record<string, string>;
  children: (Element | string)[];
}

const KNOWN_TAG = /<\/(?:div|p|li|ul|ol|span|b|i|u|a|em|strong|table|h[1-6]|pre)>|<br\s?\/?>|<img\s/i;
// Stand for "start a new line" and "leave an empty line", however many blocks meet at one place.
const LINE = '\u2028';
const PARAGRAPH = '\u2029';

export function looksLikeHtml(text: string): boolean {
  return KNOWN_TAG.test(text);
}

function parse(html: string, place: Place): Element {
  const root: Element = { name: '', attributes: {}, children: [] };
  const open = [root];
  new Parser({
    onopentag(name, attributes) {
      const element = { name, attributes, children: [] };
      open.at(-1)?.children.push(element);
      if (open.push(element) > LIMITS.nesting + 1) throw tooDeep('HTML', place);
    },
    onclosetag: () => void (open.length > 1 && open.pop()),
    ontext: (text) => void open.at(-1)?.children.push(text),
  }).end(html);
  return root;
}

function settled(text: string): string {
  const breaks = (run: string): string => {
    // A browser shows a line break at the end of a block only if the block is otherwise empty.
    const empty = run.includes(PARAGRAPH) || /\n.*\n|\u2028 *\n/s.test(run.slice(0, 200));
    return (empty ? '\n\n' : '\n') + (/\t*$/.exec(run.slice(-LIMITS.nesting))?.[0] ?? '');
  };
  return text.replace(/[ \t\n\u2028\u2029]+/g, (run) => (/[^ ]/.test(run) ? breaks(run) : ' ')).trim();
}

function descendants({ children }: Element, names: string[]): Element[] {
  return children.flatMap((child) =>
    typeof child === 'string' ? [] : names.includes(child.name) ? child : descendants(child, names),
  );
}

function literalText(node: Element | string): string {
  if (typeof node === 'string') return node;
  return node.children.map(literalText).join('') + (['br', 'div'].includes(node.name) ? '\n' : '');
}

function list({ name, children }: Element): string {
  let count = 0;
  const items = children.map((child) => {
    const text = settled(render(child)).replaceAll('\n\n', '\n').replaceAll('\n', '\n\t');
    if (typeof child === 'string' || child.name !== 'li') return text && `\t${text}`;
    return text && `${name === 'ol' ? `${++count}.` : '-'} ${text}`;
  });
  return LINE + items.filter(Boolean).join(LINE) + LINE;
}

function render(node: Element | string): string {
  if (typeof node === 'string') return node.replace(/\s+/g, ' ');
  const { name, attributes } = node;
  const inner = (): string => node.children.map(render).join('');
  const marked = (mark: string): string => inner().replace(/\S(?:.*\S)?/, `${mark}$&${mark}`);
  if (/^h[1-6]$/.test(name)) return `${PARAGRAPH}${'#'.repeat(Number(name[1]))} ${settled(inner())}${LINE}`;
  switch (name) {
    case 'script':
    case 'style':
    case 'head':
      return '';
    case 'br':
      return '\n';
    case 'p':
    case 'blockquote':
    case 'hr':
      return PARAGRAPH + inner() + PARAGRAPH;
    case 'div':
    case 'li':
      return LINE + inner() + LINE;
    case 'ul':
    case 'ol':
      return list(node);
    case 'b':
    case 'strong':
      return marked('**');
    case 's':
    case 'strike':
    case 'del':
      return marked('~~');
    case 'code':
      return marked('`');
    case 'pre':
      // No-break spaces carry the indentation past `settled`.
      return `${LINE}\`\`\`\n${literalText(node).trimEnd().replace(/[ \t]/g, '\u00a0')}\n\`\`\`${LINE}`;
    case 'a': {
      const [text, url = ''] = [inner(), attributes.href];
      return /^(?:https?|mailto):/.test(url) && text.trim() !== url ? `[${text}](${url})` : text;
    }
    case 'img':
      return `(image${attributes.alt ? `: ${attributes.alt}` : ''})`;
    case 'table': {
      const rows = descendants(node, ['tr']).map((row) => descendants(row, ['td', 'th']).map(render));
      return PARAGRAPH + tableLines(rows).join(LINE) + PARAGRAPH;
    }
    default:
      return inner();
  }
}

/**
 * The rich text of an Azure DevOps field as Markdown. A story stores a digest of this text, so any other spelling makes
 * an unchanged export look changed. Turndown and node-html-markdown fail “keeps the text that stored digests rest on”.
 */
export function htmlToMarkdown(html: string, place: Place): string {
  return settled(render(parse(html, place)))
    .replaceAll('\t', '   ')
    .replaceAll('\u00a0', ' ');
}
