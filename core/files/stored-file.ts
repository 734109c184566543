import { findNodeAtLocation, parseTree, printParseErrorCode, type ParseError } from 'jsonc-parser';
import type { z } from 'zod';
import { Failure } from '../../shared/contract/failure';

export type KeyPath = (string | number)[];

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

export function refuseMergeMarkers(text: string, file: string): void {
  const marker = /(?<=^|\n)(<{7}|>{7})(\s|$)/.exec(text);
  if (!marker) return;
  const place = { file, line: lineAt(text, marker.index) };
  throw new Failure(
    'half-merged',
    'A git merge is unfinished here. Keep one side and remove the markers.',
    place,
  );
}

/** Checks what was read from a file, and names the line of the first thing wrong with it. */
export function validate<Schema extends z.ZodType>(
  data: unknown,
  schema: Schema,
  { file, format, lineOf }: { file: string; format: number; lineOf: (path: KeyPath) => number | undefined },
): z.output<Schema> {
  if (data === null) throw new Failure('invalid-file', 'This file is empty.', { file, line: 1 });
  const found = (data as { format?: unknown }).format;
  if (typeof found === 'number' && found > format) {
    const message = `This file is in format ${found}, and this version reads up to ${format}. Update Three Amigos.`;
    throw new Failure('newer-format', message, { file, line: lineOf(['format']) });
  }
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;

  const issue = parsed.error.issues[0];
  const path = (issue?.path ?? []) as KeyPath;
  const nearest = [...path, ...(issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])];
  while (nearest.length > 0 && lineOf(nearest) === undefined) nearest.pop();
  const message = path.length > 0 ? `${path.join('.')}: ${issue?.message}` : `${issue?.message}`;
  throw new Failure('invalid-file', message, { file, line: lineOf(nearest) ?? 1 });
}

export function parseJsonFile<Schema extends z.ZodType>(
  text: string,
  schema: Schema,
  file: string,
  format = 1,
): z.output<Schema> {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    refuseMergeMarkers(text, file);
    const errors: ParseError[] = [];
    parseTree(text, errors, { disallowComments: true });
    const [first] = errors;
    const cause = first
      ? printParseErrorCode(first.error)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase()
      : 'it is empty';
    throw new Failure('invalid-file', `This is not valid JSON: ${cause}.`, {
      file,
      line: lineAt(text, first?.offset ?? 0),
    });
  }
  const lineOf = (path: KeyPath): number | undefined => {
    const tree = parseTree(text);
    const node = tree && findNodeAtLocation(tree, path);
    return node && lineAt(text, node.offset);
  };
  return validate(data, schema, { file, format, lineOf });
}

export function printJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
