export const AGENT_IDS = ['claude', 'codex', 'gemini', 'copilot', 'cursor'] as const;
export type AgentId = (typeof AGENT_IDS)[number];

/** A file of an agent's settings, from the top of the repository. */
export interface AgentFile {
  file: string;
  /** The agent reads it even with comments in it. */
  comments?: true;
}

/** Where an agent lists its MCP servers. */
export interface ServerFile extends AgentFile {
  key: string;
  /** What an entry needs besides its command. */
  fields?: object;
  /** How the file names the repository's top, for an agent that may start a server elsewhere. */
  top?: string;
}

/** Where an agent lists what it runs before a tool call. */
export interface HookFile extends AgentFile {
  event: string;
  /** The tools that write files or run commands. */
  matcher: string;
  /** What a hook needs besides its command. */
  fields: object;
  /** A hook stands in the list itself, and not in a group for its matcher. */
  flat?: true;
  /** What a file needs besides its hooks. */
  skeleton?: object;
  /** The environment variable that holds the repository's top. Without one, git is asked. */
  top?: string;
}

export interface Agent {
  name: string;
  /** Files and folders, besides those below, by which a repository shows that its team uses the agent. */
  signs: string[];
  servers: ServerFile[];
  /** Only where the format was confirmed in a run of the real agent: `npm run try:agents`. */
  hook?: HookFile;
  /** Other files that can turn its hooks off. */
  switches?: AgentFile[];
  /** What each developer must do before the agent uses the set-up. */
  consent: string;
}

const GEMINI_SETTINGS: AgentFile = { file: '.gemini/settings.json', comments: true };

export const AGENTS: Record<AgentId, Agent> = {
  claude: {
    name: 'Claude Code',
    signs: [],
    servers: [{ file: '.mcp.json', key: 'mcpServers' }],
    hook: {
      file: '.claude/settings.json',
      event: 'PreToolUse',
      matcher: 'Edit|MultiEdit|Write|NotebookEdit|Bash|PowerShell|Monitor',
      // Without onFailure, a timeout lets the edit through.
      fields: { timeout: 30, onFailure: 'block' },
      top: 'CLAUDE_PROJECT_DIR',
    },
    switches: [{ file: '.claude/settings.local.json' }],
    consent: 'Claude Code asks each developer once before it starts the MCP server.',
  },
  codex: {
    name: 'Codex',
    // Codex's sandbox can leave an empty file of this name, so only a folder counts.
    signs: ['.codex/'],
    servers: [{ file: '.codex/config.toml', key: 'mcp_servers' }],
    hook: {
      file: '.codex/hooks.json',
      event: 'PreToolUse',
      matcher: 'Bash|apply_patch',
      fields: { timeout: 30 },
    },
    switches: [{ file: '.codex/config.toml' }],
    consent:
      'In Codex, each developer trusts the project, and then the hook under /hooks. Until then it is skipped.',
  },
  gemini: {
    name: 'Gemini CLI',
    signs: ['.gemini', 'GEMINI.md'],
    servers: [{ ...GEMINI_SETTINGS, key: 'mcpServers' }],
    hook: {
      ...GEMINI_SETTINGS,
      event: 'BeforeTool',
      matcher: '^(replace|write_file|run_shell_command)$',
      fields: { timeout: 30_000 },
    },
    consent: 'Gemini CLI uses the hook and the MCP server only in a folder that the developer trusts.',
  },
  copilot: {
    name: 'Copilot',
    signs: ['.github/copilot-instructions.md', '.github/copilot', '.github/instructions', '.github/hooks'],
    servers: [
      {
        file: '.vscode/mcp.json',
        comments: true,
        key: 'servers',
        fields: { type: 'stdio' },
        top: '${workspaceFolder}',
      },
      { file: '.github/mcp.json', key: 'mcpServers' },
    ],
    hook: {
      file: '.github/hooks/amigos.json',
      event: 'preToolUse',
      matcher: 'bash|powershell|write_bash|write_powershell|create|edit|str_replace_editor|apply_patch',
      fields: { timeoutSec: 30 },
      flat: true,
      skeleton: { version: 1 },
    },
    switches: [
      { file: '.github/copilot/settings.json', comments: true },
      { file: '.github/copilot/settings.local.json', comments: true },
    ],
    consent: 'Copilot uses the hook and the MCP server only in a folder that the developer trusts.',
  },
  cursor: {
    name: 'Cursor',
    signs: ['.cursor', '.cursorrules'],
    servers: [{ file: '.cursor/mcp.json', comments: true, key: 'mcpServers', top: '${workspaceFolder}' }],
    consent: 'Cursor gets the MCP server and no edit hook. The commit hook and CI still check its work.',
  },
};

export const isAgent = (name: string): name is AgentId => name in AGENTS;
