import { execFile } from 'node:child_process';
import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { PRODUCT, sandbox, temporaryFolder } from './support/sandbox';
import { startServe } from './support/serve';

const STORY = `As a library member, I want to renew a loan online, so that I avoid a late fee.

Given a loan that is due tomorrow
When the member renews the loan
Then the due date moves by 14 days
`;
const isWindows = process.platform === 'win32';

/** Runs a program as a user would: nothing of this checkout is on the PATH. */
function run(program, args, { root, env }) {
  const own = ([name]) =>
    /^(npm_(package|lifecycle|command|config_local_prefix)|AMIGOS_BUILT|NODE_ENV)/.test(name);
  const clean = Object.fromEntries(Object.entries(env()).filter((variable) => !own(variable)));
  const PATH = process.env.PATH.split(path.delimiter).filter((folder) => !/node_modules.\.bin/.test(folder));
  return promisify(execFile)(program, args, {
    cwd: root,
    env: { ...clean, PATH: PATH.join(path.delimiter) },
    shell: isWindows,
  });
}

/** Packing builds afresh, which must not happen under the other tests. */
function copyOfSource() {
  const source = sandbox();
  const built = /^(\.git|node_modules|dist|release|test-results)$/;
  cpSync(PRODUCT, source.root, {
    recursive: true,
    filter: (file) => !built.test(path.relative(PRODUCT, file)),
  });
  return source;
}

const SOURCES = {
  async 'npm pack'(source) {
    symlinkSync(path.join(PRODUCT, 'node_modules'), path.join(source.root, 'node_modules'), 'junction');
    const { stdout } = await run('npm', ['pack', '--silent'], source);
    return path.join(source.root, stdout.trim().split('\n').at(-1));
  },
  'a git URL'(source) {
    source.git('init');
    source.git('add', '--all');
    source.git('commit', '--message', 'Source');
    return `git+${pathToFileURL(source.root)}`;
  },
};

test.each(Object.keys(SOURCES))(
  'installed from %s, amigos goes from a draft to a locked feature file',
  async (from) => {
    const box = sandbox();
    const prefix = temporaryFolder();
    const spec = await SOURCES[from](copyOfSource());
    await run(
      'npm',
      ['install', '--global', '--prefix', prefix, '--prefer-offline', '--no-audit', spec],
      box,
    );
    const installed = path.join(prefix, isWindows ? '' : 'lib', 'node_modules/three-amigos');
    expect(existsSync(path.join(installed, 'node_modules'))).toBe(false);
    expect(readFileSync(path.join(installed, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8')).toContain(
      'gherkin-lint',
    );
    const command = path.join(prefix, isWindows ? 'amigos.cmd' : 'bin/amigos');
    const amigos = async (...args) => JSON.parse((await run(command, [...args, '--json'], box)).stdout);

    box.write('renew.md', STORY);
    await amigos('init');
    const { story } = await amigos('refine', 'renew.md', '--offline');
    await amigos('approve', story.id ?? story, '--as', 'owner', '--defer-open', 'Later');
    const feature = (await amigos('export')).files.find((file) => file.endsWith('.feature'));
    expect(await amigos('verify')).toMatchObject({ ok: true, scenarios: 1 });
    box.write(feature, box.read(feature).replace('14 days', '41 days'));
    await expect(amigos('verify')).rejects.toMatchObject({ code: 1 });

    const server = await startServe(box, {
      command: [process.execPath, path.join(installed, 'dist/cli/amigos.js'), 'serve'],
    });
    try {
      expect(await (await fetch(server.url)).text()).toContain('<title>Three Amigos</title>');
      expect((await fetch(`${server.url}main.js`)).status).toBe(200);
    } finally {
      await server.stop();
    }

    // npm leaves some files out of a package, whatever it is told.
    const [fromPackage, fromSource] = [sandbox(), sandbox()];
    await run(command, ['init', '--example'], fromPackage);
    await fromSource.amigos(['init', '--example']);
    const files = (example) =>
      example.git('init') && example.git('status', '--porcelain', '--untracked-files=all');
    expect(files(fromPackage)).toBe(files(fromSource));
  },
);

test('the lockfile names no registry', () => {
  expect(readFileSync(path.join(PRODUCT, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});
