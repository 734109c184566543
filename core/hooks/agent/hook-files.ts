import path from 'node:path';
import { withUnixLineEndings } from '../../../shared/text/decode-text';
import { blocksIn } from '../../files/marked-block';
import {
  CLAUDE_SETTINGS,
  GITHUB_WORKFLOWS,
  GITLAB_FILE,
  LEFTHOOK_FILES,
  PRE_COMMIT_FILE,
} from '../../gate/set-up-files';

/** The part of a file that sets up the gate, in a form to compare; empty when it has none. */
export type GatePart = (text: string) => string;

const RUNS_GATE = /gate\.cjs|amigos/;

interface ClaudeSettings {
  disableAllHooks?: boolean;
  hooks?: { PreToolUse?: { matcher?: string; hooks?: object[] }[] };
}

/** Key order is left out, since it changes nothing. */
export function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_key, held: unknown) =>
    held && typeof held === 'object' && !Array.isArray(held)
      ? Object.fromEntries(Object.entries(held).sort(([a], [b]) => (a < b ? -1 : 1)))
      : held,
  );
}

function claudePart(text: string): string {
  try {
    const settings = JSON.parse(text) as ClaudeSettings;
    const own = (settings.hooks?.PreToolUse ?? []).flatMap(({ matcher, hooks = [] }) =>
      hooks
        .map((hook) => sortedJson({ matcher, hook }))
        .filter((hook) => RUNS_GATE.test(hook) && /\bhook"[,\]}]/.test(hook)),
    );
    return [...own, ...(settings.disableAllHooks ? ['disabled'] : [])].join();
  } catch {
    // Settings that cannot be read set up no hook.
    return '';
  }
}

const blocks: GatePart = (text) => blocksIn(text).join('\n');
const wholeIfMarked: GatePart = (text) => (blocks(text) ? withUnixLineEndings(text).trim() : '');
// An `exit` above the block would disarm it.
const downToLastBlock: GatePart = (text) => /^[^]*# <<< amigos/.exec(withUnixLineEndings(text))?.[0] ?? '';

/** How to read the gate's part of a hook's or job's file; undefined for any other file. */
export function gatePartOf(file: string): GatePart | undefined {
  const slashed = file.replaceAll(path.sep, '/').toLowerCase();
  const is = (name: string): boolean => slashed.endsWith(`/${name}`);
  if (is(CLAUDE_SETTINGS) || is('.claude/settings.local.json')) return claudePart;
  if (is('pre-commit') || is('pre-commit.legacy')) return downToLastBlock;
  if (is('.git/config')) return (text) => /^\s*hookspath\s*=.*/im.exec(text)?.[0].trim() ?? '';
  if (slashed.includes(`/${GITHUB_WORKFLOWS}/`)) return wholeIfMarked;
  if (![GITLAB_FILE, PRE_COMMIT_FILE, ...LEFTHOOK_FILES].some(is)) return undefined;
  return slashed.endsWith('.json') ? (text) => /"node .*?gate\.cjs.*?"/.exec(text)?.[0] ?? '' : blocks;
}

/** The folders that hold such files. */
export const HOOK_FOLDER = /[\\/]\.(claude|husky|githooks|git[\\/]hooks|github([\\/]workflows)?)$/;
