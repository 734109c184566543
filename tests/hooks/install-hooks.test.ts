import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { sandbox, temporaryFolder } from '../support/sandbox';
import { testWorkspace } from '../support/workspace';

const HOOK = '.git/hooks/pre-commit';
const VERIFY = 'node specs/gate.cjs verify --staged';

async function repository(files = {}) {
  const box = await testWorkspace();
  box.git('init', '--template=');
  for (const [file, text] of Object.entries(files)) {
    box.write(file, text);
    if (text.startsWith('#!')) chmodSync(path.join(box.root, file), 0o755);
  }
  return { ...box, install: (input = {}) => box.call('guard.install', input) };
}

/** Every file with its text and mode. */
function snapshot(box, folder = '') {
  return readdirSync(path.join(box.root, folder), { withFileTypes: true }).flatMap((entry) => {
    const file = path.posix.join(folder, entry.name);
    if (entry.isDirectory()) return snapshot(box, file);
    return [[file, box.read(file), lstatSync(path.join(box.root, file)).mode]];
  });
}

const HOOK_MANAGERS = {
  'a bare repository': {},
  'a shell hook': { [HOOK]: '#!/bin/bash\nset -e\nexec npm test' },
  'a Python hook': { [HOOK]: '#!/usr/bin/env python3\nprint("ok")\n' },
  husky: { '.husky/pre-commit': 'npm test\n' },
  'lefthook in YAML': {
    'lefthook.yml':
      '# ours\r\npre-commit:\r\n    commands:\r\n        lint:\r\n            run: npm run lint',
  },
  'lefthook in TOML': { 'lefthook.toml': '[pre-commit.commands.lint]\nrun = "npm run lint"\n' },
  'lefthook in JSON': { 'lefthook.json': '{"pre-push": {"jobs": []}}' },
  'pre-commit': {
    '.pre-commit-config.yaml': '\uFEFFrepos:\n-   repo: meta\n    hooks:\n    -   id: identity\n',
  },
  'Claude Code settings': {
    '.claude/settings.json':
      '{\r\n\t"permissions": {"allow": ["Bash(ls)"]},\r\n\t"hooks": {\r\n\t\t"PreToolUse": [\r\n\t\t\t{"matcher": "Bash", "hooks": []}\r\n\t\t]\r\n\t}\r\n}',
  },
  attributes: { '.gitattributes': '* text=auto\r\n*.png binary' },
  'ignore files': { '.prettierignore': 'dist\r\ncoverage', 'specs/.gitattributes': '*.yaml -diff\n' },
  'a GitLab pipeline': {
    '.gitlab-ci.yml': 'stages: [build, check]\nunit:\n  stage: check\n  script: [make]',
  },
};

describe.each(Object.entries(HOOK_MANAGERS))('with %s', (_name, files) => {
  test('a preview writes nothing, a second run changes nothing, and undo gives every byte back', async () => {
    const box = await repository(files);
    const before = snapshot(box);
    const preview = await box.install({ dryRun: true });
    expect(snapshot(box)).toEqual(before);
    expect(await box.install()).toEqual(preview);
    expect((await box.call('guard.status', {})).installed).toEqual(expect.arrayContaining(['git', 'claude']));
    expect((await box.install()).changes).toEqual([]);
    await box.install({ undo: true });
    expect(snapshot(box)).toEqual(before);
  });
});

test('hook managers get the gate in their own configuration, beside what is there', async () => {
  const box = await repository({
    ...HOOK_MANAGERS.husky,
    ...HOOK_MANAGERS['lefthook in YAML'],
    ...HOOK_MANAGERS['pre-commit'],
  });
  await box.install();
  expect(box.read('.husky/pre-commit')).toMatch(/verify --staged[^]*\nnpm test\n$/);
  expect(parse(box.read('lefthook.yml'))['pre-commit'].commands).toEqual({
    amigos: { run: VERIFY },
    lint: { run: 'npm run lint' },
  });
  expect(parse(box.read('.pre-commit-config.yaml')).repos).toMatchObject([
    { repo: 'local', hooks: [{ entry: VERIFY, always_run: true }] },
    { repo: 'meta' },
  ]);
});

test('the Claude Code hook joins existing settings, and blocks when it times out', async () => {
  const box = await repository(HOOK_MANAGERS['Claude Code settings']);
  await box.install();
  expect(JSON.parse(box.read('.claude/settings.json'))).toMatchObject({
    permissions: { allow: ['Bash(ls)'] },
    hooks: { PreToolUse: [{ matcher: 'Bash' }, { hooks: [{ type: 'command', onFailure: 'block' }] }] },
  });
});

test('the GitLab job takes a stage that exists, and only the service in use gets a job', async () => {
  const box = await repository(HOOK_MANAGERS['a GitLab pipeline']);
  await box.install();
  expect(parse(box.read('.gitlab-ci.yml'))).toMatchObject({
    unit: { script: ['make'] },
    amigos: { stage: '.post' },
  });
  expect(existsSync(path.join(box.root, '.github'))).toBe(false);
});

test.each([
  ['.claude/settings.json', '{\n  "hooks": {,}\n}', 2],
  ['.claude/settings.json', '{\n  "hooks": []\n}', 2],
  ['.gitlab-ci.yml', 'a:\n  b: [1\nc: 2\n', 3],
  ['lefthook.yml', 'a: 1\n<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> other\n', 2],
  ['.github/workflows/amigos.yml', 'name: Ours\n', undefined],
])('a %s that cannot take the gate is named, and nothing is written', async (file, text, line) => {
  const box = await repository({ [file]: text });
  const before = snapshot(box);
  const failure = await box.install().catch((error) => error);
  expect([failure.place.file, failure.place.line]).toEqual([file, line]);
  expect(snapshot(box)).toEqual(before);
});

test('a broken file of one layer does not hide the others, nor keep them from being removed', async () => {
  const box = await repository();
  await box.install({ only: ['git'] });
  box.write('lefthook.json', '{');
  box.write('.claude/settings.json', '{"hooks": CLAUDE_PROJECT_DIR');
  expect((await box.call('guard.status', {})).installed).toEqual(['git']);
  await box.install({ undo: true });
  expect(existsSync(path.join(box.root, HOOK))).toBe(false);
});

test('the script stays until the last layer goes', async () => {
  const box = await repository();
  await box.install({ only: ['git', 'github'] });
  await box.install({ undo: true, only: ['git'] });
  expect(await box.call('guard.status', {})).toMatchObject({ installed: ['github'], outdated: false });
  box.write('specs/gate.cjs', '// older');
  expect(await box.call('guard.status', {})).toMatchObject({ outdated: true });
  await box.install({ undo: true });
  expect(existsSync(path.join(box.root, 'specs/gate.cjs'))).toBe(false);
});

test.each([
  ['deleted', {}, (box) => rmSync(path.join(box.root, HOOK)), [], []],
  ['altered', {}, (box) => box.write(HOOK, box.read(HOOK).replace('--staged', '--help')), ['git'], ['git']],
  ['bypassed', {}, (box) => box.git('config', 'core.hooksPath', '.githooks'), ['git'], ['git']],
  ['left for a shared folder', {}, (box) => box.git('config', 'core.hooksPath', temporaryFolder()), [], []],
  [
    'deleted beside an idle husky',
    HOOK_MANAGERS.husky,
    (box) => rmSync(path.join(box.root, HOOK)),
    ['git'],
    ['git'],
  ],
])('a hook that was %s does not pass for installed', async (_name, files, change, installed, behind) => {
  const box = await repository(files);
  await box.install({ only: ['git'] });
  change(box);
  expect(await box.call('guard.status', {})).toMatchObject({ installed, behind });
});

test('the merge driver needs no script, shows no other git setting, and is each clone’s own to install', async () => {
  const box = await repository();
  box.git('remote', 'add', 'origin', 'https://owner:secret@example.com/loans.git');
  const { changes } = await box.install({ only: ['merge'] });
  expect(changes.map(({ file }) => file)).toEqual(['.gitattributes', '.git/config']);
  expect(JSON.stringify(changes)).not.toContain('secret');
  expect(await box.call('guard.status', {})).toMatchObject({ installed: ['merge'], outdated: false });
  box.git('config', '--remove-section', 'merge.amigos');
  expect((await box.call('guard.status', {})).installed).toEqual([]);
});

test('while git’s configuration is locked, nothing is installed', async () => {
  const box = await repository({ '.git/config.lock': '' });
  const before = snapshot(box);
  await expect(box.install({ only: ['claude', 'merge'] })).rejects.toThrow(/lock/);
  expect(snapshot(box)).toEqual(before);
});

test('a hooks folder that other repositories share is left alone', async () => {
  const box = await repository();
  const shared = temporaryFolder();
  box.git('config', 'core.hooksPath', shared);
  expect((await box.install({ only: ['git'] })).notices.join()).toContain(VERIFY);
  expect(readdirSync(shared)).toEqual([]);
});

test.skipIf(process.platform === 'win32')(
  'a linked hook is set aside, and its target is untouched',
  async () => {
    const box = await repository({ 'tools/check': '#!/bin/sh\ntrue\n' });
    mkdirSync(path.join(box.root, '.git/hooks'));
    symlinkSync('../../tools/check', path.join(box.root, HOOK));
    await box.install();
    expect(box.read('tools/check')).toBe('#!/bin/sh\ntrue\n');
    await box.install({ undo: true });
    expect(lstatSync(path.join(box.root, HOOK)).isSymbolicLink()).toBe(true);
  },
);

test('two workspaces in one repository are installed and removed apart', async () => {
  const top = sandbox();
  top.git('init');
  const [shop, bank] = await Promise.all(
    ['shop', 'my bank'].map((name) => {
      mkdirSync(path.join(top.root, name));
      return testWorkspace({ root: path.join(top.root, name) });
    }),
  );
  await shop.call('guard.install', {});
  await bank.call('guard.install', {});
  expect(top.read('.gitlab-ci.yml')).not.toContain('.post');
  await shop.call('guard.install', { undo: true });
  expect(top.read(HOOK)).toContain("node 'my bank/specs/gate.cjs' verify");
  expect(top.read(HOOK)).not.toContain('shop');
  expect(await bank.call('guard.status', {})).toMatchObject({
    installed: ['git', 'claude', 'github', 'gitlab', 'merge'],
    behind: [],
  });
  expect(top.git('check-attr', 'merge', 'shop/a.feature', 'my bank/specs/stories/a.yaml')).toMatch(
    /unspecified\n.*: amigos-my_20bank$/,
  );
});

test('outside git, only Claude Code is set up, and a notice says why', async () => {
  const { changes, notices } = await (await testWorkspace()).call('guard.install', {});
  expect(changes.map(({ file }) => file)).toEqual(['specs/gate.cjs', '.claude/settings.json', '.mcp.json']);
  expect(notices.join()).toContain('git init');
});

test.each([
  [
    '.pre-commit-config.yaml',
    'repos:\n- repo: x\n  hooks:\n  - id: check-added-large-files\n',
    [/SKIP=check-added/],
  ],
  ['.pre-commit-config.yaml', 'repos:\n- repo: x\n  hooks:\n  - id: identity\n', []],
  ['biome.jsonc', '{}\n', [/Biome skips specs.gate.cjs/]],
])(
  'a %s that would complain of the script’s size gets a notice when it is written',
  async (file, text, notices) => {
    const box = await repository({ [file]: text });
    const install = async () => (await box.install({ only: ['git'] })).notices;
    expect(await install()).toEqual(notices.map((notice) => expect.stringMatching(notice)));
    expect(await install()).toEqual([]);
  },
);

test('a specs folder that is the workspace’s root gets every layer, and gives them back', async () => {
  const box = sandbox();
  box.git('init', '--template=');
  await box.json(['init', '--specs', '.']);
  const before = snapshot(box);
  await box.json(['install-hooks']);
  expect(box.git('check-attr', 'merge', 'a.feature')).toMatch(/amigos$/);
  await box.json(['install-hooks', '--undo']);
  expect(snapshot(box)).toEqual(before);
});
