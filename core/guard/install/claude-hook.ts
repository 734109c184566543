import { GATE_SCRIPT } from '../../../shared/guard/set-up';
import { CLAUDE_SETTINGS } from '../set-up-files';
import { addToJsonList, jsonList, removeFromJson } from './edit-json';
import { rewrite, type LayerSetUp, type Site } from './site';

const LIST = ['hooks', 'PreToolUse'];

interface Group {
  matcher: string;
  hooks: { type: string; command: string; timeout: number; onFailure: string }[];
}

function commandOf(site: Site): string {
  return `node "$CLAUDE_PROJECT_DIR/${site.script.replace(/["$`\\]/g, '\\$&')}" hook`;
}

function groupOf(site: Site): Group {
  return {
    matcher: 'Edit|MultiEdit|Write|NotebookEdit|Bash|PowerShell',
    // Without onFailure, a missing script or a timeout lets the edit through.
    hooks: [{ type: 'command', command: commandOf(site), timeout: 30, onFailure: 'block' }],
  };
}

function withoutHook(site: Site, text: string): string | null {
  const groups = jsonList(text, CLAUDE_SETTINGS, LIST) as (Partial<Group> | null)[];
  for (const [at, group] of groups.entries()) {
    const hooks = Array.isArray(group?.hooks) ? group.hooks : [];
    const own = hooks.findIndex((hook) => hook?.command === commandOf(site));
    if (own < 0) continue;
    const rest = removeFromJson(
      text,
      CLAUDE_SETTINGS,
      hooks.length === 1 ? [...LIST, at] : [...LIST, at, 'hooks', own],
    );
    return rest && withoutHook(site, rest);
  }
  return text;
}

function withHook(site: Site, text: string | null): string {
  const group = groupOf(site);
  const settings = text?.trim() ? text : '{}\n';
  const groups = jsonList(settings, CLAUDE_SETTINGS, LIST);
  if (groups.some((other) => JSON.stringify(other) === JSON.stringify(group))) return settings;
  return addToJsonList(withoutHook(site, settings) ?? '{}\n', CLAUDE_SETTINGS, LIST, group);
}

export const claudeHook: LayerSetUp = {
  install: (site) => ({ steps: rewrite(site, CLAUDE_SETTINGS, (text) => withHook(site, text)) }),
  remove: (site) =>
    rewrite(site, CLAUDE_SETTINGS, (text) => (text?.includes(GATE_SCRIPT) ? withoutHook(site, text) : text)),
};
