import { GATE_SCRIPT } from '../../../shared/hooks/set-up';
import { CLAUDE_SETTINGS } from '../../gate/set-up-files';
import { addToJsonList, jsonList, removeFromJson } from './edit-json';
import { rewrite, type LayerSetUp, type HookTarget } from './target';

const LIST = ['hooks', 'PreToolUse'];

interface Group {
  matcher: string;
  hooks: { type: string; command: string; timeout: number; onFailure: string }[];
}

function commandOf(target: HookTarget): string {
  return `node "$CLAUDE_PROJECT_DIR/${target.script.replace(/["$`\\]/g, '\\$&')}" hook`;
}

function groupOf(target: HookTarget): Group {
  return {
    matcher: 'Edit|MultiEdit|Write|NotebookEdit|Bash|PowerShell',
    // Without onFailure, a missing script or a timeout lets the edit through.
    hooks: [{ type: 'command', command: commandOf(target), timeout: 30, onFailure: 'block' }],
  };
}

function withoutHook(target: HookTarget, text: string): string | null {
  const groups = jsonList(text, CLAUDE_SETTINGS, LIST) as (Partial<Group> | null)[];
  for (const [at, group] of groups.entries()) {
    const hooks = Array.isArray(group?.hooks) ? group.hooks : [];
    const own = hooks.findIndex((hook) => hook?.command === commandOf(target));
    if (own < 0) continue;
    const rest = removeFromJson(
      text,
      CLAUDE_SETTINGS,
      hooks.length === 1 ? [...LIST, at] : [...LIST, at, 'hooks', own],
    );
    return rest && withoutHook(target, rest);
  }
  return text;
}

function withHook(target: HookTarget, text: string | null): string {
  const group = groupOf(target);
  const settings = text?.trim() ? text : '{}\n';
  const groups = jsonList(settings, CLAUDE_SETTINGS, LIST);
  if (groups.some((other) => JSON.stringify(other) === JSON.stringify(group))) return settings;
  return addToJsonList(withoutHook(target, settings) ?? '{}\n', CLAUDE_SETTINGS, LIST, group);
}

export const claudeHook: LayerSetUp = {
  install: (target) => ({ steps: rewrite(target, CLAUDE_SETTINGS, (text) => withHook(target, text)) }),
  remove: (target) =>
    rewrite(target, CLAUDE_SETTINGS, (text) =>
      text?.includes(GATE_SCRIPT) ? withoutHook(target, text) : text,
    ),
};
