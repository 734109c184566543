import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { FILE, lockedWorkspace } from './support/lock';

const SCRIPT = 'specs/gate.cjs';
const REFUSED = { status: 2, stderr: expect.stringContaining('would change what was approved') };
const PASSED = { status: 0, stderr: '' };

function age(file, days) {
  const then = new Date(Date.now() - days * 24 * 60 * 60 * 1000);
  utimesSync(file, then, then);
}

async function installed() {
  const box = await lockedWorkspace();
  await box.call('guard.install', { only: ['claude'] });
  const folder = path.join(box.config, 'hook-bytecode');
  const run = (args, input, env) => {
    const options = { cwd: box.root, env: { ...box.env(), ...env }, input, encoding: 'utf8' };
    const { status, stderr } = spawnSync(process.execPath, [SCRIPT, ...args], options);
    return { status, stderr };
  };
  const edit = (to, env) => {
    const input = { file_path: path.join(box.root, FILE), old_string: '14 days', new_string: to };
    return run(['hook'], JSON.stringify({ tool_name: 'Edit', tool_input: input }), env);
  };
  const kept = () => (existsSync(folder) ? readdirSync(folder).map((name) => path.join(folder, name)) : []);
  return { box, folder, run, edit, kept };
}

test('the first call keeps bytecode, which later calls accept and judge alike with', async () => {
  const { edit, kept } = await installed();
  expect(edit('21 days')).toEqual(REFUSED);
  const [file, ...others] = kept();
  expect(others).toEqual([]);
  // Bytecode of this age would be written again if V8 refused it.
  age(file, 2);
  const { mtimeMs } = statSync(file);
  expect([edit('21 days'), edit('14 days\n# two weeks')]).toEqual([REFUSED, PASSED]);
  expect(statSync(file).mtimeMs).toBe(mtimeMs);
});

test.each([
  ['empty', () => ''],
  ['cut short', (bytes) => bytes.subarray(0, bytes.length / 2)],
  ['zeroed', (bytes) => Buffer.alloc(bytes.length)],
])('bytecode that is %s changes no verdict, and is replaced after a day', async (_, damage) => {
  const { edit, kept } = await installed();
  edit('21 days');
  const [file] = kept();
  writeFileSync(file, damage(readFileSync(file)));
  const damaged = readFileSync(file);
  expect([edit('21 days'), edit('14 days\n# two weeks')]).toEqual([REFUSED, PASSED]);
  expect(readFileSync(file).equals(damaged)).toBe(true);
  age(file, 2);
  expect(edit('21 days')).toEqual(REFUSED);
  expect(readFileSync(file).equals(damaged)).toBe(false);
});

test('the hook judges where nothing can be kept', async () => {
  const { box, edit } = await installed();
  const env = { AMIGOS_CONFIG_DIR: path.join(box.root, FILE) };
  expect([edit('21 days', env), edit('14 days\n# two weeks', env)]).toEqual([REFUSED, PASSED]);
});

test('writing bytecode clears that which is over a month old', async () => {
  const { box, folder, edit, kept } = await installed();
  for (const days of [29, 31]) {
    box.write(path.relative(box.root, path.join(folder, `${days}.cache`)), '');
    age(path.join(folder, `${days}.cache`), days);
  }
  edit('21 days');
  expect(kept().filter((file) => statSync(file).size === 0)).toEqual([path.join(folder, '29.cache')]);
});

test('verify keeps no bytecode', async () => {
  const { run, kept } = await installed();
  expect(run(['verify']).status).toBe(0);
  expect(kept()).toEqual([]);
});

test('a script that was checked out with CRLF works', async () => {
  const { box, run, edit } = await installed();
  box.write(SCRIPT, box.read(SCRIPT).replaceAll('\n', '\r\n'));
  expect([edit('21 days'), run(['verify']).status]).toEqual([REFUSED, 0]);
});

test.each([
  ['is missing', ''],
  ['is broken', '//hook function ('],
])('a script whose hook %s refuses, and says how to mend it', async (_, line) => {
  const { box, run, edit } = await installed();
  box.write(SCRIPT, box.read(SCRIPT).replace(/^\/\/hook .*/m, line));
  const failed = { status: 2, stderr: expect.stringMatching(/gate\.cjs cannot start.*install-hooks/) };
  expect([edit('14 days\n# two weeks'), run(['verify'])]).toEqual([failed, failed]);
});
