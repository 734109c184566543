import { createScanner, findNodeAtLocation, parseTree, stripComments, type Node } from 'jsonc-parser';
import { z } from 'zod';
import { Failure } from '../../../shared/contract/failure';
import { lineEnding } from '../../files/marked-block';
import { lineAt, parseJsonFile } from '../../files/stored-file';

// These edits touch no byte outside the entry, so that removing it gives the file back as it was.

export interface JsonFile {
  file: string;
  /** Comments and trailing commas are allowed. */
  comments?: boolean;
}

const end = (node: Node): number => node.offset + node.length;
const cut = (text: string, from: number, to: number): string => text.slice(0, from) + text.slice(to);

/** Plain JSON in which everything keeps its offset. */
function plain(text: string, { file, comments }: JsonFile): string {
  let json = text.replace(/^\uFEFF/, ' ');
  if (comments) {
    const blanked = (comment: string): string => comment.replace(/[^\r\n]/g, ' ');
    json = json
      .replace(
        /("(?:\\.|[^"\\])*")|\/\/.*|\/\*[^]*?\*\//g,
        (match, string?: string) => string ?? blanked(match),
      )
      .replace(/("(?:\\.|[^"\\])*")|,(?=\s*[\]}])/g, (_match, string?: string) => string ?? ' ');
  }
  parseJsonFile(json, z.looseObject({}), file, Infinity);
  return json;
}

const treeOf = (text: string, place: JsonFile): Node => parseTree(plain(text, place)) as Node;

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(end(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

export function jsonValue(text: string, place: JsonFile, keys: string[]): unknown {
  const json = plain(text, place);
  const node = findNodeAtLocation(parseTree(json) as Node, keys);
  return node && JSON.parse(json.slice(node.offset, end(node)));
}

/** The entries of the list at `keys`, if there is one. */
export function jsonList(text: string, place: JsonFile, keys: string[]): unknown[] {
  const value = jsonValue(text, place, keys);
  return Array.isArray(value) ? value : [];
}

/** Puts `entry` at `keys` or, if there is a list already, at its end. Whatever is missing on the way is made. */
function add(text: string, place: JsonFile, keys: string[], entry: unknown, whole: unknown): string {
  let parent = treeOf(text, place);
  const missing = [...keys];
  for (let child; missing[0] && (child = findNodeAtLocation(parent, [missing[0]])); missing.shift())
    parent = child;
  const [key, ...inner] = missing;
  if (parent.type !== (key ? 'object' : 'array')) {
    const name = keys.slice(0, keys.length - missing.length).join('.');
    const at = { file: place.file, line: lineAt(text, parent.offset) };
    throw new Failure('invalid-file', `“${name}” should be ${key ? 'an object' : 'a list'}.`, at);
  }

  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const value = key ? inner.reduceRight((held, name) => ({ [name]: held }), whole) : entry;
  const newLine = (depth: number): string => lineEnding(text) + unit.repeat(depth);
  const depth = keys.length - missing.length;
  const printed = `\n${key ? `"${key}": ` : ''}${JSON.stringify(value, null, unit)}`.replaceAll(
    '\n',
    newLine(depth + 1),
  );
  // The entry goes after any comments, so that each stays beside what it is about.
  const [head, tail] = [text.slice(0, end(parent) - 1).trimEnd(), text.slice(end(parent) - 1)];
  const gap = text.slice(head.length, end(parent) - 1);
  const last = parent.children?.at(-1);
  if (!last) return head + printed + (gap.includes('\n') ? gap : newLine(depth)) + tail;
  if (commaAfter(text, last) !== undefined) return `${head}${printed},${gap}${tail}`;
  return `${head.slice(0, end(last))},${head.slice(end(last))}${printed}${gap}${tail}`;
}

/** Appends `entry` to the list at `keys`. */
export function addToJsonList(text: string, place: JsonFile, keys: string[], entry: unknown): string {
  return add(text, place, keys, entry, [entry]);
}

/** Sets the value at `keys`, where there is none yet. */
export function addToJson(text: string, place: JsonFile, keys: string[], value: unknown): string {
  return add(text, place, keys, value, value);
}

/** Removes the value at `keys`, and whatever held nothing else, not even a comment. Null when that is the whole file. */
export function removeFromJson(text: string, place: JsonFile, keys: (string | number)[]): string | null {
  const value = findNodeAtLocation(treeOf(text, place), keys);
  if (!value) return text;
  const holdsComment = (holder: Node): boolean => {
    const [from, to] = holder.parent ? [holder.offset, end(holder)] : [0, text.length];
    const around = `${text.slice(from, value.offset)}0${text.slice(end(value), to)}`;
    return stripComments(around) !== around;
  };
  let node = value;
  while (
    node.parent &&
    (node.parent.type === 'property' || (node.parent.children?.length === 1 && !holdsComment(node.parent)))
  )
    node = node.parent;
  const siblings = node.parent?.children;
  if (!siblings) return null;

  const previous = siblings[siblings.indexOf(node) - 1];
  const ownComma = commaAfter(text, node);
  const rest = ownComma === undefined ? text : cut(text, ownComma, ownComma + 1);
  const before = text.slice(0, node.offset).trimEnd();
  // A line comment before the entry would swallow what follows the entry on its line.
  const needsBreak =
    stripComments(`${before}}`).at(-1) !== '}' && !/^[ \t]*\r?\n/.test(rest.slice(end(node)));
  const without = cut(rest, needsBreak ? node.offset : before.length, end(node));
  const comma = ownComma === undefined && previous ? commaAfter(text, previous) : undefined;
  return comma === undefined ? without : cut(without, comma, comma + 1);
}
