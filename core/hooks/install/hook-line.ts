import type { HookFile } from '../../../shared/hooks/agents';
import { shellWord } from '../shell-word';
import type { HookTarget } from './target';

const WARNING = JSON.stringify({
  systemMessage:
    'Three Amigos did not check this call: it needs Node 20 or later on the PATH, and its gate script.',
});

/**
 * The command of an agent's hook. One committed line must serve every teammate, and an agent hands it to sh on one
 * computer and to PowerShell on the next. So it has a half for each: to PowerShell the first is a comment, and to sh
 * the second. Only the gate's own refusal ends it with a status, since some agents deny a call on any other, too.
 */
export function hookLine(target: HookTarget, { top }: HookFile): string {
  const half = (name: string, values: Record<string, string>): string =>
    target
      .template(`hooks/${name}`, { ...values, warning: WARNING })
      .trim()
      .replaceAll('\n', ' ');
  const shTop = './$(git rev-parse --show-cdup 2> /dev/null)';
  const powerShellTop = `'./' + (git rev-parse --show-cdup)`;
  const sh = half('agent.sh', {
    top: top ? `\${${top}:-${shTop}}` : shTop,
    script: shellWord(target.script),
  });
  const powerShell = half('agent.ps1', {
    top: top ? `if ($env:${top}) { $env:${top} } else { ${powerShellTop} }` : powerShellTop,
    script: target.script.replace(/['‘’‚‛]/g, '$&$&'),
  });
  return `echo \`# <#\` > /dev/null; ${sh} #> > $null; ${powerShell}`;
}

/** Whether a command runs this workspace's gate, as this or an earlier release wrote it. */
export function isHookLine({ script }: HookTarget, command: unknown): boolean {
  const earlier = `node "$CLAUDE_PROJECT_DIR/${script.replace(/["$`\\]/g, '\\$&')}" hook`;
  return (
    typeof command === 'string' && (command === earlier || command.includes(`"/${shellWord(script)} hook;`))
  );
}
