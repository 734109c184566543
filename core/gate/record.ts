import { RECORD_FORMAT, type Seal } from '../../shared/lock/approval';
import type { Problem } from '../../shared/lock/problem';
import { sha256 } from '../files/sha256';
import { faultLine, isObject } from './layout';
import type { Tree } from './tree';

/** The start of a record's digest, by which its file is named. */
export function shortId(digest: string): string {
  return digest.slice(0, 12);
}

export function seal<Body extends object>(body: Body): Body & Seal {
  return {
    format: RECORD_FORMAT,
    digest: sha256(JSON.stringify({ format: RECORD_FORMAT, ...body })),
    ...body,
  };
}

export function damaged(file: string, message: string, story: string | null = null, line = 1): Problem {
  const fix = 'Records are never edited or deleted. Bring this one back from git.';
  return { kind: 'damaged', file, line, story, scenario: null, message, fix };
}

export type Read<Value> = { value: Value; problem?: undefined } | { value?: undefined; problem: Problem };

export function readJson(tree: Tree, file: string, story: string | null): Read<Record<string, unknown>> {
  const text = String(tree.read(file) ?? '').replace(/^\uFEFF/, '');
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    return { problem: damaged(file, 'This record is not valid JSON.', story, faultLine(text, error)) };
  }
  if (isObject(value) && value.format === RECORD_FORMAT) return { value };
  if (!isObject(value) || !(Number(value.format) > RECORD_FORMAT))
    return { problem: damaged(file, 'This record states no format.', story) };
  const message = `This record is in format ${String(value.format)}, and this version reads up to ${RECORD_FORMAT}.`;
  return { problem: { ...damaged(file, message, story), fix: 'Update Three Amigos.' } };
}

/** Reads a record whose content must give its digest, and whose digest must give its name. */
export function readSealed<Body>(
  tree: Tree,
  file: string,
  story: string | null,
  isWhole: (body: Record<string, unknown>) => boolean,
): Read<Body & Seal> {
  const { value, problem } = readJson(tree, file, story);
  if (problem) return { problem };
  const { digest, signature, ...body } = value;
  if (
    digest !== sha256(JSON.stringify(body)) ||
    !file.startsWith(`${shortId(digest)}.`, file.lastIndexOf('/') + 1)
  )
    return { problem: damaged(file, 'This record was altered after it was made.', story) };
  if (!isWhole(body)) return { problem: damaged(file, 'This record lacks some of its parts.', story) };
  return { value: value as Body & Seal };
}

/** Whether a value is an object with strings under these names. */
export function hasTexts(value: unknown, ...names: string[]): value is Record<string, unknown> {
  return isObject(value) && names.every((name) => typeof value[name] === 'string');
}
