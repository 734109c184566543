import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { judgeToolCall } from '../../core/hooks/agent/judge-tool-call';
import { readToolCall } from '../../core/hooks/agent/tool-call';
import { AGENT_IDS } from '../../shared/hooks/agents';
import { FILE, lockedWorkspace } from '../support/lock';

const STEP = 'Then the due date moves by 14 days';
const [HARMFUL, HARMLESS] = [STEP.replace('14', '21'), `${STEP}\n# two weeks`];

let box;
beforeAll(async () => {
  box = await lockedWorkspace({ git: true });
  box.write('.gemini/settings.json', '// Ours\n{\n  "ui": {}\n}\n');
  await box.call('guard.install', { only: [...AGENT_IDS] });
});

const judge = (event) => judgeToolCall(readToolCall(JSON.stringify(event), box.root));
const named = (tool, input) => ({ tool_name: tool, tool_input: input });
const copilot = (tool, input) => ({ toolName: tool, toolArgs: input });
const wrapped = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');
const update = (to, from = STEP) =>
  `*** Update File: ${FILE}\n@@ Scenario: A first renewal\n-${from}\n${to.replace(/^/gm, '+')}`;
const whole = (to) => box.read(FILE).replace(STEP, to);

test.each([
  ['Codex’s patch', (to) => named('apply_patch', { command: wrapped(update(to)) })],
  ['Gemini’s replace', (to) => named('replace', { file_path: FILE, old_string: STEP, new_string: to })],
  ['Gemini’s write', (to) => named('write_file', { file_path: FILE, content: whole(to) })],
  ['Copilot’s edit', (to) => copilot('edit', { path: FILE, old_str: STEP, new_str: to })],
  [
    'Copilot’s edit in a string',
    (to) => copilot('edit', JSON.stringify({ path: FILE, old_str: STEP, new_str: to })),
  ],
  ['Copilot’s create', (to) => copilot('create', { path: FILE, file_text: whole(to) })],
  [
    'Copilot’s insert',
    (to) =>
      copilot('str_replace_editor', {
        command: 'insert',
        path: FILE,
        insert_line: 13,
        new_str: to.split('\n').at(-1),
      }),
  ],
  ['Copilot’s patch', (to) => copilot('apply_patch', wrapped(update(to)))],
  ['Copilot’s edit under Claude’s name', (to) => named('Edit', { path: FILE, old_str: STEP, new_str: to })],
  ['Copilot’s patch under Claude’s name', (to) => named('Edit', wrapped(update(to)))],
  ['Copilot’s create under Claude’s name', (to) => named('Write', { path: FILE, file_text: whole(to) })],
  ['VS Code’s patch', (to) => named('apply_patch', { input: wrapped(update(to)).replaceAll('\n', '\r\n') })],
  [
    'VS Code’s edits',
    (to) =>
      named('multi_replace_string_in_file', {
        replacements: [{ filePath: 'a.js' }, { filePath: FILE, oldString: STEP, newString: to }],
      }),
  ],
])('%s is judged by its result', (_, event) => {
  expect(judge(event(HARMFUL))?.reason).toMatch(/what was approved/);
  expect(judge(event(HARMLESS))).toBeUndefined();
});

test.each([
  ['Claude’s Monitor', (command) => named('Monitor', { command })],
  [
    'Gemini’s shell, in a folder',
    (command) =>
      named('run_shell_command', { command: command.replace('features/', ''), dir_path: 'features' }),
  ],
  ['Copilot’s bash', (command) => copilot('bash', JSON.stringify({ command }))],
  ['Copilot’s running shell', (input) => copilot('write_bash', { input })],
  ['Copilot’s PowerShell', (command) => copilot('powershell', { command: command.replace('/', '\\') })],
  ['VS Code’s terminal', (command) => named('run_in_terminal', { command })],
  ['Cursor’s shell', (command) => named('Shell', { command })],
])('a command in %s is read', (_, event) => {
  expect(judge(event(`rm ${FILE}`))).toBeDefined();
  expect(judge(event(`cat ${FILE}`))).toBeUndefined();
});

test.each([
  [
    'deletes it',
    named('apply_patch', { command: wrapped('*** Add File: a.js', '+1', `*** Delete File: ${FILE}`) }),
  ],
  [
    'moves it',
    named('apply_patch', { command: wrapped(`*** Update File: ${FILE}`, '*** Move to: old.txt') }),
  ],
  [
    'moves a file onto it',
    named('apply_patch', { command: wrapped('*** Update File: a.js', `*** Move to: ${FILE}`) }),
  ],
  [
    'changes it in a second section',
    named('apply_patch', { command: wrapped(update(HARMLESS), update(HARMFUL)) }),
  ],
  [
    'may be matched loosely',
    named('replace', { file_path: FILE, old_string: STEP.replace(' ', '  '), new_string: HARMFUL }),
  ],
  ['leaves the edit to a model', named('insert_edit_into_file', { filePath: FILE, code: '// …' })],
])('a call that %s is refused', (_, event) => {
  expect(judge(event)).toMatchObject({ story: box.id });
});

test.each([
  ['a read', copilot('view', { path: FILE })],
  ['a view through the editor', named('Edit', { command: 'view', path: FILE })],
  ['a read in VS Code', named('read_file', { filePath: FILE })],
  ['a patch of code', named('Edit', wrapped('*** Add File: a.md', `+*** Delete File: ${FILE}`))],
  ['a tool without arguments', { toolName: 'list_agents' }],
  ['arguments of another shape', copilot('edit', [1])],
  ['a Monitor of a socket', named('Monitor', { ws: {} })],
])('%s passes', (_, event) => {
  expect(judge(event)).toBeUndefined();
});

test.each([
  ['Copilot', copilot('bash', { command: `rm ${FILE}` }), true],
  [
    'Copilot under Claude’s names',
    { hook_event_name: 'PreToolUse', timestamp: '', ...named('Bash', { command: `rm ${FILE}` }) },
    true,
  ],
  [
    'Gemini',
    {
      hook_event_name: 'BeforeTool',
      timestamp: '',
      ...named('run_shell_command', { command: `rm ${FILE}` }),
    },
    false,
  ],
])('%s gets the reason where it looks for it', async (_, event, asJson) => {
  const { status, stdout, stderr } = await box.amigos(['hook'], { input: `\uFEFF${JSON.stringify(event)}` });
  expect([status, stderr]).toEqual([2, expect.stringContaining('brief new')]);
  expect(stdout && JSON.parse(stdout)).toEqual(
    asJson ? { permissionDecision: 'deny', permissionDecisionReason: stderr.trim() } : '',
  );
});

describe('the set-up of every agent', () => {
  const edit = (file, from, to) =>
    judge(named('Edit', { file_path: path.join(box.root, file), old_string: from, new_string: to }));

  test.each([
    ['.claude/settings.json', '|Monitor', ''],
    ['.claude/settings.json', 'exit 2', 'exit 0'],
    ['.codex/hooks.json', '|apply_patch', ''],
    ['.codex/config.toml', '# >>>', '[features]\nhooks = false\n# >>>'],
    ['.gemini/settings.json', 'BeforeTool', 'AfterTool'],
    ['.gemini/settings.json', '"ui"', '"hooksConfig": {"enabled": false}, "ui"'],
    ['.github/hooks/amigos.json', '"version": 1', '"version": 0'],
    ['.github/hooks/amigos.json', '"version"', '"disableAllHooks": true, "version"'],
    ['.github/copilot/settings.local.json', '', '{"disableAllHooks": true}'],
  ])('is watched: %s, from %j to %j', (file, from, to) => {
    expect(edit(file, from, to)?.reason).toMatch(/set-up/);
  });

  test.each(['.codex', '.gemini', '.github/hooks', '.github'])('is watched in rm -r %s', (folder) => {
    expect(judge(named('Bash', { command: `rm -r ${folder}` }))?.reason).toMatch(/set-up/);
  });

  test.each([
    ['.gemini/settings.json', '"ui": {}', '"ui": {"theme": "any"} /* ours */'],
    ['.codex/config.toml', '# >>>', 'model = "any" # hooks = false\n# >>>'],
    ['.mcp.json', '"amigos": {', '"db": {}, "amigos": {'],
  ])('leaves the rest of %s free', (file, from, to) => {
    expect(box.read(file)).toContain(from);
    expect(edit(file, from, to)).toBeUndefined();
  });
});
