import path from 'node:path';
import { applyTool } from './apply-tool';
import { judgeShell } from './judge-shell';
import { judgeWrite, type Refusal } from './judge-write';
import type { ToolCall } from './tool-call';

const EDITS = ['Edit', 'MultiEdit', 'Write'];
const SHELLS = ['Bash', 'PowerShell'];

/** Why an agent's tool call must not run, if it must not. Nothing is written or run. */
export function judgeToolCall({ tool, input, cwd }: ToolCall, home?: string): Refusal | undefined {
  const { file_path: file, notebook_path: notebook, command } = input;
  if (EDITS.includes(tool) && typeof file === 'string')
    return judgeWrite(path.resolve(cwd, file), (before) => applyTool(tool, input, before));
  if (tool === 'NotebookEdit' && typeof notebook === 'string')
    return judgeWrite(path.resolve(cwd, notebook), () => null);
  if (!SHELLS.includes(tool) || typeof command !== 'string') return undefined;
  // PowerShell's backslashes part folders, and escape nothing.
  return judgeShell(tool === 'PowerShell' ? command.replaceAll('\\', '/') : command, cwd, home);
}
