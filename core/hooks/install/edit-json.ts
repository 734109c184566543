import { findNodeAtLocation, getNodeValue, parseTree, type Node } from 'jsonc-parser';
import { z } from 'zod';
import { Failure } from '../../../shared/contract/failure';
import { lineEnding } from '../../files/marked-block';
import { lineAt, parseJsonFile } from '../../files/stored-file';

// These edits touch no byte outside the entry, so that removing it gives the file back as it was.

const end = (node: Node): number => node.offset + node.length;

function treeOf(text: string, file: string): Node {
  const json = text.replace(/^\uFEFF/, ' ');
  parseJsonFile(json, z.looseObject({}), file, Infinity);
  return parseTree(json) as Node;
}

/** The entries of the list at `keys`, if there is one. */
export function jsonList(text: string, file: string, keys: string[]): unknown[] {
  const node = findNodeAtLocation(treeOf(text, file), keys);
  return node?.type === 'array' ? (getNodeValue(node) as unknown[]) : [];
}

/** Appends `entry` to the list at `keys`, making whatever is missing on the way. */
export function addToJsonList(text: string, file: string, keys: string[], entry: unknown): string {
  let parent = treeOf(text, file);
  const missing = [...keys];
  for (let child; missing[0] && (child = findNodeAtLocation(parent, [missing[0]])); missing.shift())
    parent = child;
  const [key, ...inner] = missing;
  if (parent.type !== (key ? 'object' : 'array')) {
    const name = keys.slice(0, keys.length - missing.length).join('.');
    const place = { file, line: lineAt(text, parent.offset) };
    throw new Failure('invalid-file', `“${name}” should be ${key ? 'an object' : 'a list'}.`, place);
  }

  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const value = key ? inner.reduceRight<unknown>((held, name) => ({ [name]: held }), [entry]) : entry;
  const newLine = (depth: number): string => lineEnding(text) + unit.repeat(depth);
  const depth = keys.length - missing.length;
  const printed = `\n${key ? `"${key}": ` : ''}${JSON.stringify(value, null, unit)}`.replaceAll(
    '\n',
    newLine(depth + 1),
  );
  const last = parent.children?.at(-1);
  return last
    ? `${text.slice(0, end(last))},${printed}${text.slice(end(last))}`
    : text.slice(0, parent.offset + 1) + printed + newLine(depth) + text.slice(end(parent) - 1);
}

/** Removes the value at `keys`, and whatever held nothing else. Null when that is the whole file. */
export function removeFromJson(text: string, file: string, keys: (string | number)[]): string | null {
  let node = findNodeAtLocation(treeOf(text, file), keys);
  if (!node) return text;
  while (node.parent && (node.parent.type === 'property' || node.parent.children?.length === 1))
    node = node.parent;
  const siblings = node.parent?.children;
  if (!siblings) return null;
  const at = siblings.indexOf(node);
  const [previous, next] = [siblings[at - 1], siblings[at + 1]];
  return previous
    ? text.slice(0, end(previous)) + text.slice(end(node))
    : text.slice(0, node.offset) + text.slice(next?.offset);
}
