import { chmodSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { addToJson, removeFromJson } from '../../core/hooks/install/edit-json';
import { AGENT_IDS } from '../../shared/hooks/agents';
import { NO_COMMAND } from '../../shared/hooks/set-up';
import { PRODUCT, sandbox } from '../support/sandbox';
import { testWorkspace } from '../support/workspace';

const ALL = { only: [...AGENT_IDS] };
const SERVER = { command: 'amigos', args: ['mcp'] };
const TEAM_FILES = {
  '.mcp.json': '{"mcpServers": {"db": {"command": "db"}}}',
  '.codex/config.toml': '# Ours\r\nmodel = "any" # for now\r\n\r\n[mcp_servers.db]\r\ncommand = "db"',
  '.codex/hooks.json': '{\n  "hooks": {\n    "Stop": [{ "hooks": [] }]\n  }\n}\n',
  '.gemini/settings.json':
    '// Ours\n{\n  "mcpServers": {\n    "db": { "url": "http://db/*" } // for now\n  }\n}\n',
  '.vscode/mcp.json': '\uFEFF{\r\n\t"servers": {\r\n\t\t"db": {}, /* for now */\r\n\t},\r\n}',
  '.cursor/mcp.json': '{\n  "mcpServers": {\n    // None, for now\n  }\n}\n',
};

async function repository(files = {}, host) {
  const box = await testWorkspace({ host });
  box.git('init');
  for (const [file, text] of Object.entries(files)) box.write(file, text);
  box.git('add', '--all');
  box.git('commit', '--message', 'Before set-up');
  const changed = () => box.git('status', '--porcelain', '-uall');
  return { ...box, changed, install: (input = ALL) => box.call('guard.install', input) };
}

test.each([
  ['no settings', {}],
  ['a team’s settings', TEAM_FILES],
])('with %s, every agent gets the server, and undo gives every byte back', async (_, files) => {
  const box = await repository(files);
  const preview = await box.install({ ...ALL, dryRun: true });
  expect(box.changed()).toBe('');
  expect(await box.install()).toEqual(preview);
  for (const file of ['.mcp.json', '.github/mcp.json', '.gemini/settings.json'])
    expect(parse(box.read(file)).mcpServers.amigos).toEqual(SERVER);
  expect(parseToml(box.read('.codex/config.toml')).mcp_servers.amigos).toEqual(SERVER);
  const inFolder = { command: 'amigos', args: ['mcp', '${workspaceFolder}'] };
  expect(parse(box.read('.vscode/mcp.json')).servers.amigos).toEqual({ type: 'stdio', ...inFolder });
  expect(parse(box.read('.cursor/mcp.json')).mcpServers.amigos).toEqual(inFolder);
  expect(await box.call('guard.status', {})).toMatchObject({ installed: AGENT_IDS, outdated: false });
  expect((await box.install()).changes).toEqual([]);
  await box.install({ undo: true });
  expect(box.changed()).toBe('');
});

test('a comment stays beside the entry that it is about', async () => {
  const box = await repository(TEAM_FILES);
  await box.install();
  expect(box.read('.gemini/settings.json')).toContain('"db": { "url": "http://db/*" }, // for now\n');
  expect(box.read('.vscode/mcp.json')).toContain('"db": {}, /* for now */\r\n');
});

test('wherever comments and commas stand, an entry goes in and comes out without harm to the rest', () => {
  const place = { file: 'mcp.json', comments: true };
  const gap = fc.constantFrom('', ' ', '\n  ', ' // a, "b"\n', '/* } */', '\r\n// c\r\n');
  const comments = (text) => text.match(/\/\/ a, "b"|\/\* \} \*\/|\/\/ c/g);
  const read = (text) => {
    const errors = [];
    return [parse(text, errors, { allowTrailingComma: true }), errors, comments(text)];
  };
  fc.assert(
    fc.property(
      fc.array(gap, { minLength: 6, maxLength: 6 }),
      fc.constantFrom('', ','),
      ([a, b, c, d, e, f], comma) => {
        const theirs = `{${a}"s": {${b}"x": 1${c}${comma}${d}}${e}}${f}`;
        const added = addToJson(theirs, place, ['s', 'ours'], 2);
        expect(read(added)).toEqual([{ s: { x: 1, ours: 2 } }, [], comments(theirs)]);
        expect(removeFromJson(added, place, ['s', 'ours'])).toBe(theirs);
        for (const text of [
          `{"s": {${a}"ours": 2${b},${c}"x": 1${d}}}`,
          `{"s": {"x": 1${a},${b}"ours": 2${c}${comma}${d}}}`,
        ])
          expect(read(removeFromJson(text, place, ['s', 'ours']))).toEqual([
            { s: { x: 1 } },
            [],
            comments(text),
          ]);
      },
    ),
    { seed: 15, numRuns: 500 },
  );
});

test.each([
  ['.mcp.json', '{"mcpServers": {"amigos": {"command": "tools/amigos", "args": ["mcp"]}}}'],
  ['.codex/config.toml', '[mcp_servers.amigos]\ncommand = "tools/amigos"\n'],
])('a team’s own server of that name in %s is neither replaced nor removed', async (file, text) => {
  const box = await repository({ [file]: text });
  expect((await box.install()).notices.join()).toContain(`${file} has your own MCP server`);
  expect(box.read(file)).toBe(text);
  await box.install({ undo: true });
  expect(box.changed()).toBe('');
});

test('a key that a team adds below Codex’s block keeps its table', async () => {
  const box = await repository();
  await box.install();
  box.write('.codex/config.toml', `${box.read('.codex/config.toml')}enabled = false\n`);
  await box.install({ undo: true });
  expect(parseToml(box.read('.codex/config.toml'))).toEqual({
    mcp_servers: { amigos: { ...SERVER, enabled: false } },
  });
});

test.each([
  ['.mcp.json', '{\n  "mcpServers": []\n}', 2, /should be an object/],
  ['.mcp.json', '{\n  // Claude Code reads no comments here.\n}', 2, /not valid JSON/],
  ['.gemini/settings.json', '// Ours\n{\n  "a": 1\n  "b": 2\n}', 4, /comma expected/],
  ['.codex/config.toml', 'a = 1\nb =\n', 2, /not valid TOML/],
  ['.codex/config.toml', 'mcp_servers = { db = { command = "db" } }\n', undefined, /Write it as a table/],
])('a %s that cannot take the server is named, and nothing is written', async (file, text, line, cause) => {
  const box = await repository({ [file]: text });
  const failure = await box.install().catch((error) => error);
  expect([failure.place.file, failure.place.line, failure.message]).toEqual([
    file,
    line,
    expect.stringMatching(cause),
  ]);
  expect(box.changed()).toBe('');
});

test.each([
  [{}, ['claude']],
  [{ 'GEMINI.md': '', '.cursor/rules/a.mdc': '' }, ['claude', 'gemini', 'cursor']],
  [{ '.codex/config.toml': '', '.github/copilot-instructions.md': '' }, ['claude', 'codex', 'copilot']],
  [{ '.codex': '' }, ['claude']],
])('given no choice, %o gets the agents %o, and is told of the others', async (files, agents) => {
  const box = await repository(files);
  const { notices } = await box.install({});
  const { installed } = await box.call('guard.status', {});
  expect(AGENT_IDS.filter((agent) => installed.includes(agent))).toEqual(agents);
  expect(notices.join()).toContain(
    `--only ${AGENT_IDS.filter((agent) => !agents.includes(agent)).join(' ')}`,
  );
});

test('Cursor alone needs no script', async () => {
  const box = await repository();
  await box.install({ only: ['cursor'] });
  expect(box.changed()).toBe('?? .cursor/mcp.json');
});

test.each([
  ['bin', false],
  ['node_modules/.bin', true],
  ['elsewhere', true],
])('with %s on the PATH, the command is said to be missing: %s', async (folder, lacksCommand) => {
  const computer = sandbox();
  for (const file of ['bin/amigos', 'node_modules/.bin/amigos']) {
    computer.write(file, '');
    chmodSync(path.join(computer.root, file), 0o755);
  }
  const box = await repository({}, { env: { PATH: path.join(computer.root, folder) } });
  expect((await box.install()).notices.includes(NO_COMMAND)).toBe(lacksCommand);
  expect(await box.call('guard.status', {})).toMatchObject({ lacksCommand });
});

test('workspaces below the top each get a server that names their folder, and are removed apart', async () => {
  const top = sandbox();
  top.git('init');
  const boxes = [];
  for (const name of ['shop', 'my shop']) {
    mkdirSync(path.join(top.root, name));
    boxes.push(await testWorkspace({ root: path.join(top.root, name) }));
    await boxes.at(-1).call('guard.install', ALL);
  }
  await boxes[0].call('guard.install', { undo: true });
  expect(Object.values(parse(top.read('.mcp.json')).mcpServers)).toEqual([
    { command: 'amigos', args: ['mcp', 'my shop'] },
  ]);
  expect(await boxes[0].call('guard.status', {})).toMatchObject({ installed: [] });
  expect(await boxes[1].call('guard.status', {})).toMatchObject({ installed: AGENT_IDS, behind: [] });
});

test.each(['update', 'undo'])('the hook of 0.1.0 is found, for an %s', async (wish) => {
  const theirs = { type: 'command', command: 'npm run lint' };
  const earlier = {
    type: 'command',
    command: 'node "$CLAUDE_PROJECT_DIR/specs/gate.cjs" hook',
    timeout: 30,
    onFailure: 'block',
  };
  const group = { matcher: 'Edit|MultiEdit|Write|NotebookEdit|Bash|PowerShell', hooks: [earlier, theirs] };
  const box = await repository({
    '.claude/settings.json': JSON.stringify({ hooks: { PreToolUse: [group] } }, null, 2),
    'specs/gate.cjs': readFileSync(path.join(PRODUCT, 'tests/fixtures/release-0.1.0/gate.cjs')),
  });
  expect(await box.call('guard.status', {})).toMatchObject({ installed: ['claude'], behind: ['claude'] });
  await box.install({ only: ['claude'], undo: wish === 'undo' });
  const now = {
    matcher: expect.stringContaining('Monitor'),
    hooks: [expect.objectContaining({ type: 'command' })],
  };
  expect(JSON.parse(box.read('.claude/settings.json')).hooks.PreToolUse).toEqual([
    { ...group, hooks: [theirs] },
    ...(wish === 'update' ? [now] : []),
  ]);
  expect(existsSync(path.join(box.root, '.mcp.json'))).toBe(wish === 'update');
  expect(await box.call('guard.status', {})).toMatchObject({ behind: [], outdated: false });
});

test('Share carries every agent’s files, but not one in which the team has unfinished work', async () => {
  const box = await repository(TEAM_FILES);
  const { changes } = await box.install();
  box.write('.cursor/mcp.json', box.read('.cursor/mcp.json').replace('None', 'Few'));
  box.write('.mcp.json', box.read('.mcp.json').replace('"db"}', '"db2"}'));
  const mixed = ['.cursor/mcp.json', '.mcp.json'];
  const status = await box.call('git.status', {});
  expect(status.left).toEqual(mixed.map((file) => ({ file, cause: 'mixed' })));
  const files = (list) => list.map(({ file }) => file).sort();
  expect(files(status.changes)).toEqual(files(changes).filter((file) => !mixed.includes(file)));
});
