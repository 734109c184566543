import { withUnixLineEndings } from '../../../shared/text/decode-text';
import type { TextAfterWrite } from './judge-write';
import { PATCH_START, patchEdits } from './patch-edits';
import { isObject, textIn, type ToolCall, type ToolInput } from './tool-call';

export interface FileEdit {
  file: string;
  outcome: TextAfterWrite;
}

/** The tools that write files. Some agents ignore a hook's matcher, and tell it of every read as well. */
const WRITERS = new Set([
  ...['Edit', 'MultiEdit', 'Write', 'NotebookEdit'], // Claude Code, and other agents when they run its hook
  ...['apply_patch'], // Codex and Copilot
  ...['replace', 'write_file'], // Gemini CLI
  ...['create', 'edit', 'str_replace', 'str_replace_editor'], // Copilot CLI
  ...['create_file', 'replace_string_in_file', 'multi_replace_string_in_file', 'insert_edit_into_file'], // VS Code
  ...['StrReplace', 'Delete'], // Cursor
]);

// An edit may name a straight quote where the file has a curly one.
const straighten = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

function replace(text: string, old: string, replacement: string, all: boolean): string | undefined {
  const [sought, put] = [withUnixLineEndings(old), withUnixLineEndings(replacement)];
  if (sought === '') return text.trim() === '' ? put : undefined;
  const at = text.includes(sought) ? text.indexOf(sought) : straighten(text).indexOf(straighten(sought));
  if (at < 0) return undefined;
  const found = text.slice(at, at + sought.length);
  return all ? text.split(found).join(put) : text.slice(0, at) + put + text.slice(at + found.length);
}

function outcomeOf(tool: string, input: ToolInput): TextAfterWrite {
  const whole = textIn(input, 'content', 'contents', 'file_text');
  const old = textIn(input, 'old_string', 'old_str', 'oldString');
  const put = textIn(input, 'new_string', 'new_str', 'newString');
  const all = Boolean(input.replace_all || input.allow_multiple) || Number(input.expected_replacements) > 1;
  // Claude Code's edit fails without the exact text. Other agents' look for something like it.
  const ifMissing = /^(Multi)?Edit$/.test(tool) && 'old_string' in input ? undefined : null;
  return (before) => {
    const text = withUnixLineEndings(before ?? '');
    if (old !== undefined && put !== undefined) return replace(text, old, put, all) ?? ifMissing;
    if (put !== undefined && typeof input.insert_line === 'number') {
      const lines = text.split('\n');
      lines.splice(input.insert_line, 0, put);
      return lines.join('\n');
    }
    return whole?.replace(/^\uFEFF/, '') ?? null;
  };
}

/** What a tool call would do to files, in its order. Paths are as the agent gave them. */
export function fileEdits({ tool, input, cwd }: ToolCall): FileEdit[] {
  if (!WRITERS.has(tool) || input.command === 'view') return [];
  const fileIn = (edit: ToolInput): string | undefined =>
    textIn(edit, 'file_path', 'path', 'filePath', 'notebook_path');
  const patch = textIn(input, 'command', 'input', 'patch');
  if (patch?.includes(PATCH_START)) return patchEdits(patch, cwd);
  const parts = input.edits ?? input.replacements;
  return (Array.isArray(parts) ? parts.filter(isObject) : [input]).flatMap((edit) => {
    const file = fileIn(edit) ?? fileIn(input);
    return file === undefined ? [] : [{ file, outcome: outcomeOf(tool, edit) }];
  });
}
