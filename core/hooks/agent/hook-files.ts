import path from 'node:path';
import { AGENTS, type AgentFile } from '../../../shared/hooks/agents';
import { withUnixLineEndings } from '../../../shared/text/decode-text';
import { blocksIn } from '../../files/marked-block';
import { GITHUB_WORKFLOWS, GITLAB_FILE, LEFTHOOK_FILES, PRE_COMMIT_FILE } from '../../gate/set-up-files';

/** The part of a file that sets up the gate, in a form to compare; empty when it has none. */
export type GatePart = (text: string) => string;

const RUNS_GATE = /gate\.cjs|amigos/;

/** What turns hooks off, in the words of each agent's settings. */
interface AgentSettings {
  disableAllHooks?: boolean;
  hooksConfig?: { enabled?: boolean; disabled?: string[] };
  version?: unknown;
  hooks?: Record<string, { matcher?: string; hooks?: object[] }[]>;
}

const AGENT_FILES = Object.values(AGENTS).flatMap(({ hook, switches = [] }) =>
  hook ? [hook, ...switches] : [],
);
const EVENTS = new Set(Object.values(AGENTS).flatMap(({ hook }) => hook?.event ?? []));
// jsonc-parser would slow the start of every call.
const STRING_OR_COMMENT = /("(?:\\.|[^"\\])*")|\/\/.*|\/\*[^]*?\*\//g;
const HOOKS_OFF_IN_TOML = /(?:^|[{,.])[ \t]*["']?(?:codex_)?hooks["']?[ \t]*=[ \t]*false/m;

/** Key order is left out, since it changes nothing. */
export function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_key, held: unknown) =>
    held && typeof held === 'object' && !Array.isArray(held)
      ? Object.fromEntries(Object.entries(held).sort(([a], [b]) => (a < b ? -1 : 1)))
      : held,
  );
}

function agentPart({ file, comments }: AgentFile, text: string): string {
  if (file.endsWith('.toml')) return HOOKS_OFF_IN_TOML.test(text.replace(/#.*/g, '')) ? 'disabled' : '';
  try {
    const json = comments ? text.replace(STRING_OR_COMMENT, '$1') : text;
    const { hooks: lists, version, hooksConfig, disableAllHooks } = JSON.parse(json) as AgentSettings;
    const own = [...EVENTS].flatMap((event) =>
      (lists?.[event] ?? [])
        .flatMap((entry) =>
          (entry.hooks ?? [entry]).map((hook) =>
            sortedJson({ version, event, matcher: entry.matcher, hook }),
          ),
        )
        .filter((hook) => RUNS_GATE.test(hook) && /\bhook("[,\]}]|;)/.test(hook)),
    );
    const named = (hooksConfig?.disabled ?? []).filter((name) => RUNS_GATE.test(name));
    return [
      ...own,
      ...named,
      ...(disableAllHooks || hooksConfig?.enabled === false ? ['disabled'] : []),
    ].join();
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
  const settings = AGENT_FILES.find((known) => is(known.file));
  if (settings) return (text) => agentPart(settings, text);
  if (is('pre-commit') || is('pre-commit.legacy')) return downToLastBlock;
  if (is('.git/config')) return (text) => /^\s*hookspath\s*=.*/im.exec(text)?.[0].trim() ?? '';
  if (slashed.includes(`/${GITHUB_WORKFLOWS}/`)) return wholeIfMarked;
  if (![GITLAB_FILE, PRE_COMMIT_FILE, ...LEFTHOOK_FILES].some(is)) return undefined;
  return slashed.endsWith('.json') ? (text) => /"node .*?gate\.cjs.*?"/.exec(text)?.[0] ?? '' : blocks;
}

/** The folders that hold such files. */
export const HOOK_FOLDER =
  /[\\/]\.(claude|codex|gemini|husky|githooks|git[\\/]hooks|github([\\/](workflows|hooks))?)$/;
