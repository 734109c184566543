import { withUnixLineEndings } from '../../../shared/text/decode-text';
import type { ToolInput } from './tool-call';

// An edit may name a straight quote where the file has a curly one.
const straighten = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

function replace(
  text: string,
  { old_string: old, new_string: replacement, replace_all: all }: ToolInput,
): string | undefined {
  if (typeof old !== 'string' || typeof replacement !== 'string') return undefined;
  const [sought, put] = [withUnixLineEndings(old), withUnixLineEndings(replacement)];
  if (sought === '') return text.trim() === '' ? put : undefined;
  const at = text.includes(sought) ? text.indexOf(sought) : straighten(text).indexOf(straighten(sought));
  if (at < 0) return undefined;
  const found = text.slice(at, at + sought.length);
  return all ? text.split(found).join(put) : text.slice(0, at) + put + text.slice(at + found.length);
}

/** The file as the tool would leave it, or undefined when that cannot be told. */
export function applyTool(tool: string, input: ToolInput, before: string | null): string | undefined {
  if (tool === 'Write')
    return typeof input.content === 'string' ? input.content.replace(/^\uFEFF/, '') : undefined;
  const edits = tool === 'MultiEdit' ? input.edits : [input];
  if (!Array.isArray(edits)) return undefined;
  return (edits as (ToolInput | null)[]).reduce<string | undefined>(
    (text, edit) => (text === undefined ? text : replace(text, edit ?? {})),
    withUnixLineEndings(before ?? ''),
  );
}
