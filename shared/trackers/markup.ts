import { blocks, fenced, oneLine } from '../markdown/print';

/** A part of a comment. It holds plain text, which each printer keeps from becoming markup. */
export type Block =
  { kind: 'heading' | 'paragraph' | 'code'; text: string } | { kind: 'list'; items: string[] };

export function textsOf(block: Block): string[] {
  return block.kind === 'list' ? block.items : [block.text];
}

// Mentions, references, links and emoji are found after escapes are undone. Only code is safe from that.
const LIVE_WORD = /@|[#!]\d|GH-\d|:\/\/|www\.|:[\w+-]+:|\$\S*\$|\b(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{7,40}\b/i;

function wordByWord(text: string, plain: (word: string) => string, code: (word: string) => string): string {
  return oneLine(text)
    .split(' ')
    .map((word) => (LIVE_WORD.test(word) ? code(word) : plain(word)))
    .join(' ');
}

function codeSpan(word: string): string {
  const longest = (word.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [ticks, pad] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return ticks + pad + word + pad + ticks;
}

function markdownLine(text: string): string {
  return wordByWord(text, (word) => word.replace(/[\\`*_~|<>[\]&#$]/g, '\\$&'), codeSpan)
    .replace(/^[-+=/]/, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2');
}

/** GitHub's Markdown. */
export function asMarkdown(parts: Block[]): string {
  return blocks(
    ...parts.map((block) => {
      if (block.kind === 'list') return block.items.map((item) => `- ${markdownLine(item)}`).join('\n');
      if (block.kind === 'code') return fenced(block.text, 'gherkin');
      return `${block.kind === 'heading' ? '### ' : ''}${markdownLine(block.text)}`;
    }),
  );
}

const entity = (mark: string): string => `&#${mark.charCodeAt(0)};`;
const htmlText = (text: string): string => text.replace(/[&<>"]/g, entity);

/** The HTML of Azure DevOps. */
export function asHtml(parts: Block[]): string {
  const line = (text: string): string =>
    wordByWord(text, htmlText, (word) => `<code>${htmlText(word)}</code>`);
  return parts
    .map((block) => {
      if (block.kind === 'list')
        return `<ul>${block.items.map((item) => `<li>${line(item)}</li>`).join('')}</ul>`;
      if (block.kind === 'code') return `<pre><code>${htmlText(block.text)}</code></pre>`;
      return block.kind === 'heading' ? `<h3>${line(block.text)}</h3>` : `<p>${line(block.text)}</p>`;
    })
    .join('\n');
}

// A backslash cannot escape itself in wiki markup, nor stop a link or a smiley. An entity can.
function wikiLine(text: string): string {
  return oneLine(text).replace(/[!#&(-+\-/:-@[-`{-~]|(?<=^(?:h\d|bq))\./g, entity);
}

/** The wiki markup of Jira Data Center. */
export function asWiki(parts: Block[]): string {
  return blocks(
    ...parts.map((block) => {
      if (block.kind === 'list') return block.items.map((item) => `* ${wikiLine(item)}`).join('\n');
      // Nothing can be escaped in this macro, so an invisible space keeps the text from closing it.
      if (block.kind === 'code')
        return `{noformat}\n${block.text.replace(/\{(?=noformat)/gi, '{\u200b')}\n{noformat}`;
      return `${block.kind === 'heading' ? 'h3. ' : ''}${wikiLine(block.text)}`;
    }),
  );
}

/** Jira Cloud's document format, as JSON. Its text nodes are never read as markup. */
export function asDocument(parts: Block[]): string {
  const node = (type: string, text: string): object => ({ type, content: [{ type: 'text', text }] });
  const content = parts.map((block) => {
    if (block.kind === 'code') return node('codeBlock', block.text);
    if (block.kind !== 'list')
      return {
        ...node(block.kind, oneLine(block.text)),
        ...(block.kind === 'heading' && { attrs: { level: 3 } }),
      };
    const items = block.items.map((item) => ({
      type: 'listItem',
      content: [node('paragraph', oneLine(item))],
    }));
    return { type: 'bulletList', content: items };
  });
  return JSON.stringify({ type: 'doc', version: 1, content });
}

/** For a terminal. */
export function asText(parts: Block[]): string {
  return blocks(
    ...parts.map((block) =>
      block.kind === 'list'
        ? block.items.map((item) => `- ${item}`).join('\n')
        : block.kind === 'code'
          ? block.text.replace(/^(?=.)/gm, '    ')
          : block.text,
    ),
  );
}
