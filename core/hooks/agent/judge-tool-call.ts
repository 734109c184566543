import path from 'node:path';
import { fileEdits } from './file-edits';
import { judgeShell } from './judge-shell';
import { judgeWrite, type Refusal, type TextAfterWrite } from './judge-write';
import { textIn, type ToolCall } from './tool-call';

const SHELLS = new Set([
  ...['Bash', 'PowerShell', 'Monitor'], // Claude Code and Codex
  ...['run_shell_command'], // Gemini CLI
  ...['bash', 'powershell', 'write_bash', 'write_powershell', 'run_in_terminal'], // Copilot
  ...['Shell'], // Cursor
]);

function judgeCommand({ tool, input, cwd }: ToolCall, home?: string): Refusal | undefined {
  const line = textIn(input, 'command', 'input') ?? '';
  const folder = path.resolve(cwd, textIn(input, 'dir_path', 'workdir', 'working_directory', 'cwd') ?? '');
  // PowerShell's backslashes part folders, and escape nothing. On Windows, a tool of any name may run it.
  const inPowerShell = (): Refusal | undefined => judgeShell(line.replaceAll('\\', '/'), folder, home);
  if (/powershell/i.test(tool)) return inPowerShell();
  return judgeShell(line, folder, home) ?? (process.platform === 'win32' ? inPowerShell() : undefined);
}

/** Several edits of one file are judged by their end result. */
function judgeEdits(call: ToolCall): Refusal | undefined {
  const byFile = new Map<string, TextAfterWrite[]>();
  for (const { file, outcome } of fileEdits(call)) {
    const whole = path.resolve(call.cwd, file);
    byFile.set(whole, [...(byFile.get(whole) ?? []), outcome]);
  }
  for (const [file, outcomes] of byFile) {
    const refusal = judgeWrite(file, (before) => {
      let text: ReturnType<TextAfterWrite> = before;
      for (const outcome of outcomes) if (typeof (text = outcome(text ?? null)) !== 'string') break;
      return text;
    });
    if (refusal) return refusal;
  }
  return undefined;
}

/** Why an agent's tool call must not run, if it must not. Nothing is written or run. */
export function judgeToolCall(call: ToolCall, home?: string): Refusal | undefined {
  return SHELLS.has(call.tool) ? judgeCommand(call, home) : judgeEdits(call);
}
