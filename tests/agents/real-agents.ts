// How each agent is started against the scripted model, and how its tools are called.
// Each is told to trust the repository and to ask nobody, as a developer would answer its prompts.

const PROMPT = 'Build the story.';
const KEY = 'stand-in';
const call = (name, input) => ({ tool: new RegExp(`^${name}$`), input });
const marked = (sign, text) => text.replace(/^/gm, sign);
const patch = (file, from, to) =>
  call(
    'apply_patch',
    `*** Begin Patch\n*** Update File: ${file}\n@@\n${marked('-', from)}\n${marked('+', to)}\n*** End Patch\n`,
  );

const copilot = (url, env) => ({
  args: ['--prompt', PROMPT, '--allow-all-tools'],
  env: {
    COPILOT_OFFLINE: 'true',
    COPILOT_ALLOW_ALL: 'true',
    COPILOT_PROVIDER_API_KEY: KEY,
    COPILOT_PROVIDER_BASE_URL: url,
    ...env,
  },
});
const copilotShell = (command) => call('bash', { command, description: 'Run it' });

const COPILOT_EDITING = {
  start: ({ url }) =>
    copilot(url, { COPILOT_PROVIDER_TYPE: 'anthropic', COPILOT_MODEL: 'claude-sonnet-4.5' }),
  shells: [copilotShell],
  edit: (path, from, to) => call('edit', { path, old_str: from, new_str: to }),
  write: (path, text) => call('create', { path, file_text: text }),
};
const COPILOT_PATCHING = {
  start: ({ url }) =>
    copilot(`${url}/v1`, { COPILOT_PROVIDER_WIRE_API: 'responses', COPILOT_MODEL: 'gpt-5.4' }),
  shells: [copilotShell],
  edit: patch,
};

/** The runs of each agent. `layer` is what is installed for it. */
export const RUNS = {
  claude: [
    {
      layer: 'claude',
      start: ({ url }) => ({
        args: [
          '--print',
          PROMPT,
          '--permission-mode',
          'default',
          '--allowedTools',
          'Read,Edit,Write,Bash,Monitor,mcp__amigos',
        ],
        env: {
          ANTHROPIC_BASE_URL: url,
          ANTHROPIC_API_KEY: KEY,
          CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
          ENABLE_TOOL_SEARCH: 'false',
        },
      }),
      read: (file) => call('Read', { file_path: file }),
      shells: [
        (command) => call('Bash', { command }),
        (command) => call('Monitor', { command, description: 'Watch it', timeout_ms: 5000 }),
      ],
      edit: (file, from, to) => call('Edit', { file_path: file, old_string: from, new_string: to }),
      write: (file, content) => call('Write', { file_path: file, content }),
    },
  ],
  codex: [
    {
      layer: 'codex',
      // Codex offers a server's tools only once the model has searched for them.
      search: call('tool_search', { query: 'amigos stories hand-off brief', limit: 20 }),
      start: ({ url, root }) => ({
        args: ['exec', '--sandbox', 'workspace-write', '--dangerously-bypass-hook-trust', PROMPT],
        files: {
          '.codex/config.toml': `model = "gpt-5.5"
model_provider = "scripted"
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
[mcp_servers.amigos]
default_tools_approval_mode = "approve"
[projects."${root}"]
trust_level = "trusted"
`,
        },
      }),
      shells: [(cmd) => call('exec_command', { cmd })],
      edit: patch,
    },
  ],
  gemini: [
    {
      layer: 'gemini',
      start: ({ url, root }) => ({
        args: ['--prompt', PROMPT, '--approval-mode', 'yolo', '--model', 'gemini-2.5-pro'],
        env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY },
        files: {
          '.gemini/settings.json': JSON.stringify({
            security: { auth: { selectedType: 'gemini-api-key' } },
            privacy: { usageStatisticsEnabled: false },
          }),
          '.gemini/trustedFolders.json': JSON.stringify({ [root]: 'TRUST_FOLDER' }),
        },
      }),
      shells: [(command) => call('run_shell_command', { command })],
      edit: (file, from, to) =>
        call('replace', { file_path: file, instruction: 'Change it', old_string: from, new_string: to }),
      write: (file, content) => call('write_file', { file_path: file, content }),
    },
  ],
  copilot: [
    { ...COPILOT_EDITING, layer: 'copilot', note: 'with its edit tools' },
    { ...COPILOT_PATCHING, layer: 'copilot', note: 'with patches' },
    { ...COPILOT_EDITING, layer: 'claude', note: 'with its edit tools, on the set-up for Claude Code' },
    { ...COPILOT_PATCHING, layer: 'claude', note: 'with patches, on the set-up for Claude Code' },
  ],
};
