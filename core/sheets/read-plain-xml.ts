import type { XmlElement } from './read-xml';

export const MAX_DEPTH = 200;

// Most elements have none, and a dictionary for each would be most of the tree's memory.
const NO_ATTRIBUTES: XmlElement['attributes'] = Object.freeze(Object.create(null));
const NAME = '[A-Za-z_][\\w.:-]*';
const SPACE = '[ \\t\\n]';
const VALUE = `"[^"<\\t\\n]*"|'[^'<\\t\\n]*'`;
const TEXT_THEN_TAG = new RegExp(
  `([^<]*)<(/?)(${NAME})((?:${SPACE}+${NAME}=(?:${VALUE}))*)${SPACE}*(/?)>`,
  'y',
);
const ATTRIBUTE = new RegExp(`(${NAME})=(${VALUE})`, 'g');
const DECLARATION = /^<\?xml version="1\.0"(?: encoding="[\w-]+")?(?: standalone="(?:yes|no)")? ?\?>/;
const BLANK = new RegExp(`^${SPACE}*$`);
const UNUSUAL = /[^\t\n -\ud7ff\ue000-\ufffd]|]]>|&(?!(?:lt|gt|amp|quot|apos);)/;
const ENTITIES: Record<string, string> = {
  '&lt;': '<',
  '&gt;': '>',
  '&amp;': '&',
  '&quot;': '"',
  '&apos;': "'",
};

const unescaped = (text: string): string =>
  text.includes('&') ? text.replace(/&\w+;/g, (entity) => ENTITIES[entity] as string) : text;

function attributesIn(source: string): XmlElement['attributes'] | undefined {
  const attributes: XmlElement['attributes'] = Object.create(null);
  for (const [, name = '', quoted = ''] of source.matchAll(ATTRIBUTE)) {
    if (name in attributes) return undefined;
    attributes[name] = unescaped(quoted.slice(1, -1));
  }
  return attributes;
}

/**
 * Reads well-formed XML that has only elements, attributes and text, in a third of a full parser's time.
 * For anything else it gives undefined, and the full parser has the last word.
 */
export function readPlainXml(source: string): XmlElement | undefined {
  const text = source.replaceAll('\r\n', '\n');
  if (UNUSUAL.test(text)) return undefined;
  const open: XmlElement[] = [];
  const names: string[] = [];
  let line = 1;
  let lineEnd = text.indexOf('\n');
  TEXT_THEN_TAG.lastIndex = DECLARATION.exec(text)?.[0].length ?? 0;
  for (let match; (match = TEXT_THEN_TAG.exec(text));) {
    const before = match[1] as string;
    const name = match[3] as string;
    const parent = open[open.length - 1];
    if (!parent && !BLANK.test(before)) return undefined;
    if (before && parent?.children.length === 0) parent.text = unescaped(before);
    let element = parent;
    if (match[2]) {
      if (match[4] || match[5] || names.pop() !== name) return undefined;
      open.pop();
    } else {
      const attributes = match[4] ? attributesIn(match[4]) : NO_ATTRIBUTES;
      if (!attributes || open.length === MAX_DEPTH) return undefined;
      for (; lineEnd >= 0 && lineEnd < TEXT_THEN_TAG.lastIndex; line++)
        lineEnd = text.indexOf('\n', lineEnd + 1);
      element = { name: name.slice(name.indexOf(':') + 1), attributes, children: [], text: '', line };
      parent?.children.push(element);
      if (!match[5]) {
        open.push(element);
        names.push(name);
      }
    }
    if (open.length === 0) return BLANK.test(text.slice(TEXT_THEN_TAG.lastIndex)) ? element : undefined;
  }
  return undefined;
}
