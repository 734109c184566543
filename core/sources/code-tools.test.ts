import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CODE_BUDGET } from '../../shared/sources/limits';
import { sandbox } from '../../tests/support/sandbox';
import { testWorkspace } from '../../tests/support/workspace';
import { findInCode } from './code';
import { codeTools } from './code-tools';
import { WITHHELD, withoutSecrets } from './secrets';

async function start(files) {
  const box = await testWorkspace();
  for (const [file, content] of Object.entries(files)) box.write(file, content);
  box.git('init');
  box.git('add', '-f', '.');
  const open = async () => {
    await box.call('sources.allowCode', { allowed: true });
    const { tools, read } = await codeTools(box.session);
    return { read, use: (name, input) => tools.find((tool) => tool.name === `${name}_code`).run(input) };
  };
  return { ...box, open };
}

const FEE = 'export function fee(days) {\r\n  return Math.ceil(days / 7);\r\n}\r\n';

test('consent is off until given, holds for one workspace, and ends at once', async () => {
  const box = await start({ 'src/fee.js': FEE });
  await box.workspace.write([box.workspace.sectionChange('sources', { readCode: [box.workspace.root] })]);
  expect(await codeTools(box.session)).toBeNull();
  const { use } = await box.open();
  const other = await testWorkspace({ host: { configFolder: box.config } });
  expect(await codeTools(other.session)).toBeNull();
  await box.call('sources.allowCode', { allowed: false });
  await expect(use('read', { file: 'src/fee.js' })).rejects.toThrow('no longer');
});

test('code is found and read at file and line, and each use is recorded', async () => {
  const box = await start({ 'src/fee.js': FEE });
  const { use, read } = await box.open();
  expect(await use('list', { folder: 'src/' })).toBe('src/fee.js');
  expect(await use('search', { text: 'math.CEIL(' })).toBe('src/fee.js:2: return Math.ceil(days / 7);');
  expect(await use('read', { file: './src/fee.js', from: 2 })).toBe(
    '2:   return Math.ceil(days / 7);\n3: }\n(The file has 3 lines.)',
  );
  expect(await use('search', { text: '--help' })).toBe('Nothing was found.');
  expect(read().map(({ sent }) => sent)).toEqual([['src/fee.js'], ['src/fee.js:2'], ['src/fee.js:2-3'], []]);
  expect(await findInCode(box.workspace, 'src/fee.js:1', 'Math.ceil(days / 7)')).toMatchObject({ line: 2 });
  expect(await findInCode(box.workspace, 'src/fee.js', 'Math.floor(days / 7)')).toBeNull();
});

test('no tool shows an ignored, untracked, linked or secret file, and each refusal is recorded', async () => {
  const hidden = 'the hidden words';
  const box = await start({
    '.gitignore': 'forced.js\n',
    'forced.js': hidden,
    '.env.local': hidden,
    'key.js': `-----BEGIN RSA ${'PRIVATE'} KEY-----\n${hidden}`,
    'db.js': `const password = 'hidden-value';\n`,
  });
  const outside = sandbox();
  outside.write('far.js', hidden);
  box.write('new.js', hidden);
  symlinkSync(path.join(outside.root, 'far.js'), path.join(box.root, 'link.js'));
  symlinkSync('.env.local', path.join(box.root, 'near.js'));
  box.git('add', 'link.js', 'near.js');
  const { use, read } = await box.open();
  const far = path.relative(box.root, path.join(outside.root, 'far.js'));
  const files = ['forced.js', '.env.local', 'key.js', 'new.js', 'link.js', 'near.js', far, '.git/config'];
  for (const file of files) {
    await expect(use('read', { file }), file).rejects.toMatchObject({ name: 'Failure' });
    expect(await findInCode(box.workspace, file, hidden)).toBeNull();
  }
  expect(read().filter(({ refused, sent }) => refused && sent.length === 0)).toHaveLength(files.length);
  expect(await use('search', { text: 'hidden' })).toBe('Nothing was found.');
  expect(await use('read', { file: 'db.js' })).toBe(`1: ${WITHHELD}`);
});

test('reading stops at the budget, in calls and in characters', async () => {
  const box = await start({ 'small.js': 'a', 'large.js': `${'x'.repeat(250)}\n`.repeat(200) });
  const first = await box.open();
  for (let call = 0; call < CODE_BUDGET.calls; call++) await first.use('read', { file: 'small.js' });
  await expect(first.use('read', { file: 'small.js' })).rejects.toThrow('budget');
  const { use, read } = await box.open();
  await use('read', { file: 'large.js' });
  expect(await use('read', { file: 'large.js' })).toMatch(/\n34: x+\n\(The budget/);
  expect(read()[1].sent).toEqual(['large.js:1-34']);
  await expect(use('read', { file: 'small.js' })).rejects.toThrow('budget');
});

test.each([
  [`key = AKIA${'A'.repeat(16)}`, true],
  [`use("ghp_${'a'.repeat(36)}")`, true],
  ['url: postgres://app:pa55word@db.example/app', true],
  ['"apiKey": "abcdefgh"', true],
  ['DB_PASSWORD=pa55word1', true],
  ['const password = form.password;', false],
  ['password: ${DB_PASSWORD}', false],
  ['if (token === undefined) return;', false],
  ['A password has at least 12 characters.', false],
])('“%s” is withheld: %s', (line, isSecret) => {
  expect(withoutSecrets(line)).toBe(isSecret ? WITHHELD : line);
});
