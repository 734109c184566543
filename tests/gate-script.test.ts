import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import js from '@eslint/js';
import { ESLint } from 'eslint';
import { expect, test } from 'vitest';
import { FILE, lockedWorkspace } from './support/lock';
import { PRODUCT, sandbox } from './support/sandbox';

const SCRIPT = 'specs/gate.cjs';
const BUILT = readFileSync(path.join(PRODUCT, 'dist/gate/gate.cjs'), 'utf8');
const REFUSED = { status: 2, stderr: expect.stringContaining('would change what was approved') };
const PASSED = { status: 0, stderr: '' };

async function installed(files = {}) {
  const box = await lockedWorkspace({ git: true });
  for (const [file, text] of Object.entries(files)) box.write(file, text);
  box.git('add', '--all');
  box.git('commit', '--allow-empty', '--message', 'Before set-up');
  const { changes } = await box.call('guard.install', { only: ['claude'] });
  const run = (args, input) => {
    const options = { cwd: box.root, env: box.env(), input, encoding: 'utf8' };
    const { status, stderr } = spawnSync(process.execPath, [SCRIPT, ...args], options);
    return { status, stderr };
  };
  const edit = (to) => {
    const input = { file_path: path.join(box.root, FILE), old_string: '14 days', new_string: to };
    return run(['hook'], JSON.stringify({ tool_name: 'Edit', tool_input: input }));
  };
  return { box, changes, run, edit };
}

test('a build in another folder, with linked libraries, gives the same bytes', () => {
  const copy = sandbox();
  for (const name of ['shared', 'core', 'cli', 'scripts', 'package.json', 'tsconfig.json', 'LICENSE'])
    cpSync(path.join(PRODUCT, name), path.join(copy.root, name), { recursive: true });
  symlinkSync(path.join(PRODUCT, 'node_modules'), path.join(copy.root, 'node_modules'), 'junction');
  copy.write('run.ts', "await (await import('./scripts/build-gate')).buildGate();");
  execFileSync(process.execPath, ['--import', 'tsx', 'run.ts'], { cwd: copy.root });
  expect(copy.read('dist/gate/gate.cjs') === BUILT).toBe(true);
});

test.each([
  ['Base64', /[A-Za-z0-9+/]{200}/],
  ['long lines, but for a library’s table of HTML entities', /^(?! *htmlDecodeTree = ).{8000}/m],
  ['ways to run text as code', /node:vm|node:zlib|\beval\(/],
  ['characters beyond ASCII', /[\u0080-\uffff]/],
  ['paths that leave the source', /^\/\/ (\.\.|\/|\w:)[\w/\\.-]+\.[cm]?[jt]s$/m],
])('the script is free of %s', (_, pattern) => {
  expect(pattern.exec(BUILT)?.[0].slice(0, 100)).toBeUndefined();
});

test('the script ends with the licence of each library in it', () => {
  const libraries = new Set(BUILT.match(/(?<=^\/\/ node_modules\/)(@[^/]+\/)?[^/]+/gm));
  const licences = BUILT.slice(BUILT.lastIndexOf('\n})();'));
  expect(libraries).toContain('@cucumber/gherkin');
  expect([...libraries].filter((name) => !licences.includes(`\n// ${name} `))).toEqual([]);
});

test('the hook starts no library but those that read and judge a feature file', async () => {
  const { box, edit } = await installed();
  const start = /^ {2}"node_modules\/((?:@[^/]+\/)?[^/]+)\/.*"\(.*\) \{$/gm;
  box.write(SCRIPT, BUILT.replace(start, '$& console.error("$1");'));
  const started = new Set(edit('14 days\n# two weeks').stderr.trim().split('\n'));
  expect([...started].sort()).toEqual([
    '@cucumber/gherkin',
    '@cucumber/messages',
    '@exodus/bytes',
    'diff',
    'picomatch',
  ]);
});

test.each([
  ['without an ignore file', { '.prettierrc': '{ "singleQuote": true, "semi": false, "useTabs": true }' }],
  ['with an ignore file', { '.prettierrc': '{ "endOfLine": "crlf" }', '.prettierignore': 'dist\n' }],
])('Prettier %s leaves the script alone', async (_, files) => {
  const { box } = await installed({ ...files, 'specs/ours.cjs': 'let  a' });
  const prettier = path.join(PRODUCT, 'node_modules/prettier/bin/prettier.cjs');
  execFileSync(process.execPath, [prettier, '--write', '.'], { cwd: box.root });
  expect(box.read('specs/ours.cjs')).toMatch(/^let a/);
  expect(box.read(SCRIPT) === BUILT).toBe(true);
});

test('ESLint has nothing to say of the script, and nothing to fix', async () => {
  const eslint = new ESLint({ overrideConfigFile: true, overrideConfig: js.configs.recommended, fix: true });
  const [{ messages, output }] = await eslint.lintText(BUILT, { filePath: 'gate.cjs' });
  expect([messages, output?.length]).toEqual([[], undefined]);
});

test('git keeps the script’s line endings and shows its diff, and Share carries all of the set-up', async () => {
  const { box, changes } = await installed({ '.prettierignore': 'dist\n', '.gitattributes': '* eol=crlf\n' });
  expect(box.git('check-attr', '--all', SCRIPT)).toBe(`${SCRIPT}: text: set\n${SCRIPT}: eol: lf`);
  const files = (list) => list.map(({ file }) => file).sort();
  expect(files(changes)).toEqual([
    '.claude/settings.json',
    '.mcp.json',
    '.prettierignore',
    'specs/.gitattributes',
    SCRIPT,
  ]);
  expect(files((await box.call('git.status', {})).changes)).toEqual(files(changes));
});

test('the script of 0.1.0 gives way to one that judges alike', async () => {
  const { box, run, edit } = await installed();
  box.write(SCRIPT, readFileSync(path.join(PRODUCT, 'tests/fixtures/release-0.1.0/gate.cjs')));
  box.git('clean', '--force', 'specs/.gitattributes');
  const verdicts = () => [edit('21 days'), edit('14 days\n# two weeks'), run(['verify']).status];
  expect(verdicts()).toEqual([REFUSED, PASSED, 0]);
  expect(await box.call('guard.status', {})).toMatchObject({ outdated: true });
  expect((await box.call('guard.install', { only: ['claude'] })).changes).toMatchObject([
    { file: SCRIPT, action: 'update' },
    { file: 'specs/.gitattributes', action: 'create' },
  ]);
  expect(verdicts()).toEqual([REFUSED, PASSED, 0]);
  expect(await box.call('guard.status', {})).toMatchObject({ outdated: false });
});

test('a script that was checked out with CRLF works', async () => {
  const { box, run, edit } = await installed();
  box.write(SCRIPT, box.read(SCRIPT).replaceAll('\n', '\r\n'));
  expect([edit('21 days'), run(['verify']).status]).toEqual([REFUSED, 0]);
});

test('a script that lacks a part refuses, and says how to mend it', async () => {
  const { box, run, edit } = await installed();
  box.write(SCRIPT, BUILT.replace('var init_failure =', 'var lost ='));
  const failed = { status: 2, stderr: expect.stringMatching(/gate\.cjs cannot start.*install-hooks/) };
  expect([edit('14 days\n# two weeks'), run(['verify'])]).toEqual([failed, failed]);
});
