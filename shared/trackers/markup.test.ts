import fc from 'fast-check';
import { Parser } from 'htmlparser2';
import MarkdownIt from 'markdown-it';
import { expect, it } from 'vitest';
import { oneLine } from '../markdown/print';
import { asDocument, asHtml, asMarkdown, asWiki } from './markup';

const PIECES =
  String.raw`@all @org/team #12 GH-3 :+1: https://example.com www.example.com [~tom] [a|b] [a](b) ![a](b)
  {code} {noformat} {NoFormat} {{x}} <b> </pre> <!-- &amp; *b* _i_ ~~s~~ -d- +u+ ^s^ ??c?? !a.png! (y) :) \ \\ | || # h1. bq.
  1. 2) - + = > --- $x$ /close SHOP-12 word é`.split(/\s+/);
const texts = fc
  .array(fc.constantFrom(...PIECES, '`', '```', ' ', ' ', '\n'), { minLength: 1, maxLength: 8 })
  .map((pieces) => pieces.join(''))
  .filter((text) => text.trim() !== '');

const blocksOf = (text) => [
  { kind: 'heading', text },
  { kind: 'paragraph', text },
  { kind: 'list', items: [text] },
  { kind: 'code', text },
];

/** What a browser would show of HTML: its elements, its words, and the words that stand outside code. */
function shown(html) {
  const [tags, words, prose] = [[], [], []];
  let depth = 0;
  new Parser({
    onopentag: (name) => (name === 'code' ? depth++ : tags.push(name)),
    onclosetag: (name) => name === 'code' && depth--,
    ontext: (text) => words.push(text) && prose.push(depth ? ' ' : text),
  }).end(html);
  return { tags, words: oneLine(words.join('')), prose: prose.join('') };
}

const markdown = new MarkdownIt({ html: true });

it.each([
  ['Markdown', (blocks) => markdown.render(asMarkdown(blocks))],
  ['HTML', asHtml],
])('text stays text in %s, and mentions, references and links stand only in code', (_name, render) => {
  fc.assert(
    fc.property(texts, (text) => {
      const { tags, words, prose } = shown(render(blocksOf(text)));
      expect(tags).toEqual(['h3', 'p', 'ul', 'li', 'pre']);
      expect(words).toBe(oneLine(`${text} `.repeat(4)));
      expect(prose).not.toMatch(/@|#\d|GH-\d|:\/\/|www\.|:\+1:/);
    }),
    { numRuns: 500 },
  );
});

it('no mark of wiki markup is left in a line, and no text closes a block', () => {
  fc.assert(
    fc.property(texts, (text) => {
      const line = asWiki([{ kind: 'paragraph', text }]);
      expect(line.replace(/&#\d+;/g, ' ')).not.toMatch(/[[\]{}|*_^~+?!#@:()\\<>&-]|^(?:h\d|bq)\./);
      expect(line.replace(/&#(\d+);/g, (_all, code) => String.fromCharCode(code))).toBe(oneLine(text));
      expect(asWiki([{ kind: 'code', text }]).match(/\{noformat/gi)).toHaveLength(2);
    }),
    { numRuns: 500 },
  );
});

it('Jira Cloud gets text only in plain text nodes', () => {
  const text = '[~tom] {code} @all';
  const leaves = (node) => node.content?.flatMap(leaves) ?? [node];
  expect(leaves(JSON.parse(asDocument(blocksOf(text))))).toEqual(Array(4).fill({ type: 'text', text }));
});
