import { AGENT_IDS, AGENTS, isAgent, type AgentId } from './agents';

export const LAYERS = ['git', ...AGENT_IDS, 'github', 'gitlab', 'merge'] as const;
export type Layer = (typeof LAYERS)[number];

const OTHER_NAMES: Record<Exclude<Layer, AgentId>, string> = {
  git: 'Git pre-commit hook',
  github: 'GitHub Actions job',
  gitlab: 'GitLab CI job',
  merge: 'Git merge driver',
};

export const layerName = (layer: Layer): string => (isAgent(layer) ? AGENTS[layer].name : OTHER_NAMES[layer]);

/** The script that every hook and job runs. It stands in the specs folder. */
export const GATE_SCRIPT = 'gate.cjs';

export interface SetUpChange {
  /** Relative to the top of the repository. */
  file: string;
  layer: Layer | 'script';
  action: 'create' | 'update' | 'delete' | 'move';
  /** Where a moved file goes. */
  to?: string;
  /** Left out for the script, which is too long to show. Of git's configuration, only the settings that change. */
  before?: string;
  after?: string;
}

export interface SetUp {
  changes: SetUpChange[];
  /** What is left for a person to do. */
  notices: string[];
}

/** Nothing, where only git's own folder changed. */
export function commitNotice(changes: SetUpChange[]): string[] {
  const isShared = changes.some(({ file }) => !/(^|\/)\.git\//.test(file));
  return isShared ? ['Commit the files, so that the team and CI have them.'] : [];
}

export const NO_COMMAND =
  '“amigos” is not on this computer’s PATH, so agents here cannot start the MCP server. Install the command-line program of Three Amigos. The hooks work without it.';

export interface HookStatus {
  installed: Layer[];
  /** What installing would set up, given no choice. */
  suggested: Layer[];
  /** The installed layers that are from another version, or only partly there. */
  behind: Layer[];
  /** The script is missing or is not this version's, or a layer is behind. */
  outdated: boolean;
  /** An agent is set up to start `amigos mcp`, and this computer has no such command. */
  lacksCommand: boolean;
}
