import { existsSync } from 'node:fs';
import path from 'node:path';
import { AGENT_IDS, AGENTS, type Agent, type AgentId } from '../../../shared/hooks/agents';
import { findProgram, thisComputer } from '../../git/git-program';
import type { Session } from '../../session/session';
import { agentParts, type AgentPart } from './agent-parts';
import { readIfAny, rewrite, type HookTarget, type LayerSetUp, type Step } from './target';

/** A file can hold both the hook and the server, and gets one step. */
function stepsOf(
  target: HookTarget,
  parts: AgentPart[],
  change: (text: string | null, part: AgentPart) => string | null,
): Step[] {
  return [...new Set(parts.map(({ file }) => file))].flatMap((file) =>
    rewrite(target, file, (text) => parts.filter((part) => part.file === file).reduce(change, text)),
  );
}

export function agentSetUp(agent: Agent): LayerSetUp {
  return {
    install(target) {
      const parts = agentParts(agent, target);
      const steps = stepsOf(target, parts, (text, part) => part.add(text));
      const kept = parts
        .filter(({ file, isTaken }) => isTaken?.(readIfAny(target, path.join(target.top, file)) ?? ''))
        .map(({ file }) => `${file} has your own MCP server named “${target.name}”, which stays as it is.`);
      return { steps, notices: [...kept, ...(steps.length > 0 ? [agent.consent] : [])] };
    },
    remove: (target) => stepsOf(target, agentParts(agent, target), (text, part) => text && part.remove(text)),
  };
}

/** Claude Code, and each agent of which the repository shows signs. */
export function likelyAgents({ top }: HookTarget): AgentId[] {
  return AGENT_IDS.filter((id) => {
    const { signs, servers } = AGENTS[id];
    const files = [...signs, ...servers.map(({ file }) => file)];
    return id === 'claude' || files.some((file) => existsSync(path.join(top, file)));
  });
}

/** Whether an agent on this computer would find `amigos`. What npx or an npm script puts on the PATH lasts one run. */
export function hasCommand({ host: { env } }: Session): boolean {
  const lasting = (env.PATH ?? env.Path ?? '')
    .split(path.delimiter)
    .filter((folder) => !/node_modules[\\/]\.bin$/.test(folder));
  const computer = { ...thisComputer(), searchPath: lasting.join(path.delimiter) };
  return ['amigos', 'amigos.cmd'].some((name) => findProgram(name, computer));
}
