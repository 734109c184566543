import path from 'node:path';
import { withUnixLineEndings } from '../../../shared/text/decode-text';
import type { TextAfterWrite } from './judge-write';
import { textOf } from './read-file';

// The patch format of apply_patch, the edit tool of Codex and of Copilot with OpenAI's models.

export const PATCH_START = '*** Begin Patch';
const FILE_HEADING = /^[ \t]*\*\*\* (Add|Update|Delete) File: (.+)$/m;
const MOVE = /^\*\*\* Move to: (.+)\n/m;
const END_OF_FILE = '*** End of File';

/** As in the tool, an exact match wins over one that differs in its blanks. */
const READINGS = [(line: string) => line, (line: string) => line.trimEnd(), (line: string) => line.trim()];

function seek(lines: string[], sought: string[], from: number): number {
  for (const read of READINGS)
    for (let at = from; at + sought.length <= lines.length; at++)
      if (sought.every((line, step) => read(line) === read(lines[at + step] ?? ''))) return at;
  return -1;
}

/** Null where a hunk is not found, since the tool matches more loosely still. */
function updated(before: string | null, hunks: string): string | null {
  const lines = withUnixLineEndings(before ?? '')
    .replace(/\n$/, '')
    .split('\n');
  let from = 0;
  for (const hunk of hunks.split(/^(?=@@)/m)) {
    const rows = hunk.replace(/\n+$/, '').split('\n');
    const anchor = rows[0]?.startsWith('@@') ? rows.shift()?.slice(3) : undefined;
    if (anchor) from = seek(lines, [anchor], from) + 1;
    if (anchor && from === 0) return null;
    const side = (other: string): string[] =>
      rows.filter((row) => row !== END_OF_FILE && !row.startsWith(other)).map((row) => row.slice(1));
    const [old, put] = [side('+'), side('-')];
    if (old.length === 0) {
      lines.push(...put);
      continue;
    }
    const at = seek(lines, old, rows.includes(END_OF_FILE) ? Math.max(0, lines.length - old.length) : from);
    if (at < 0) return null;
    lines.splice(at, old.length, ...put);
    from = at + put.length;
  }
  return `${lines.join('\n')}\n`;
}

export function patchEdits(patch: string, cwd: string): { file: string; outcome: TextAfterWrite }[] {
  const [, ...parts] = withUnixLineEndings(patch)
    .replace(/^[ \t]*\*\*\* End Patch\s*$/gm, '')
    .split(FILE_HEADING);
  const edits: ReturnType<typeof patchEdits> = [];
  for (let at = 0; at < parts.length; at += 3) {
    const [action, file, body] = [parts[at], parts[at + 1]?.trim() ?? '', parts[at + 2]?.slice(1) ?? ''];
    const [hunks, destination] = [body.replace(MOVE, ''), MOVE.exec(body)?.[1]?.trim()];
    if (action === 'Add') edits.push({ file, outcome: () => body.replace(/^\+/gm, '') });
    else if (action === 'Update' && !destination)
      edits.push({ file, outcome: (before) => updated(before, hunks) });
    else edits.push({ file, outcome: () => null });
    if (destination)
      edits.push({ file: destination, outcome: () => updated(textOf(path.resolve(cwd, file)), hunks) });
  }
  return edits;
}
