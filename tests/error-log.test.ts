import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { PRODUCT } from './support/sandbox';
import { startServe } from './support/serve';
import { testWorkspace } from './support/workspace';

const SECRET = 'sk-ant-secret: a member can renew\n    at the desk (/dist/cli/renewal.js:1:1)';
const thrown = `Object.assign(new TypeError(${JSON.stringify(SECRET)}), { code: 'sk-ant-secret' })`;
const FAULTS = {
  inCore: `const { stringify } = JSON;
    JSON.stringify = (value, ...rest) => { if (value?.PreToolUse) throw ${thrown}; return stringify(value, ...rest); };`,
  uncaught: `process.stdout.write = () => void process.nextTick(() => { throw ${thrown}; });`,
};

async function withLog() {
  const box = await testWorkspace();
  const log = path.join(box.config, 'errors.log');
  const failing = (fault, flags = '') => {
    box.write('fault.mjs', FAULTS[fault]);
    const env = { NODE_OPTIONS: `${flags} --import=${pathToFileURL(path.join(box.root, 'fault.mjs'))}` };
    return box.amigos(['install-hooks'], { env });
  };
  return { box, log, failing, logged: () => (existsSync(log) ? readFileSync(log, 'utf8') : '') };
}

test.each(['', '--enable-source-maps'])(
  'an unexpected error is logged by kind, command and lines of source, without its message %s',
  async (flags) => {
    const { failing, logged } = await withLog();
    expect(await failing('inCore', flags)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('sk-ant'),
    });
    expect(logged()).toMatch(
      /^\S+Z TypeError in amigos, guard\.install \(.*\)\n( {4}at \S+\.ts:\d+:\d+\n)+\n$/,
    );
    const [, file, line] = /at (\S+):(\d+):/.exec(logged());
    expect(readFileSync(path.join(PRODUCT, file), 'utf8').split('\n')[line - 1]).toContain('JSON.stringify');
    expect(logged()).not.toMatch(/secret|renew/);
  },
);

test('an error that ends the program is logged', async () => {
  const { failing, logged } = await withLog();
  expect((await failing('uncaught')).status).toBe(1);
  expect(logged()).toMatch(/^\S+ TypeError in amigos \(.*\)\n\n$/);
});

test('bad input and refused requests are not logged', async () => {
  const { box, logged } = await withLog();
  expect((await box.amigos(['status', 'no such story'])).status).toBe(2);
  // Only the build of `npm run dev` takes a token from outside.
  const server = await startServe(box, { env: { AMIGOS_DEV_TOKEN: 'chosen' } });
  const { status } = await fetch(new URL('/chosen/', server.url));
  await server.stop();
  expect([status, logged()]).toEqual([401, '']);
});

test('a full log is set aside, and only one older log is kept', async () => {
  const { box, log, failing } = await withLog();
  const old = path.join(box.config, 'errors.old.log');
  writeFileSync(old, 'oldest');
  writeFileSync(log, 'x'.repeat(200_000));
  await failing('inCore');
  expect([statSync(old).size, statSync(log).size < 2000]).toEqual([200_000, true]);
});

test('a log that cannot be written hides no error', async () => {
  const { box, log, failing } = await withLog();
  box.write(path.relative(box.root, path.join(log, 'in the way')), '');
  expect(await failing('inCore')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('sk-ant'),
  });
});
