import { chmodSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PRODUCT, sandbox } from './support/sandbox';
import { startServe } from './support/serve';

function failingElectron() {
  const folder = sandbox();
  folder.write(
    'electron',
    '#!/bin/sh\necho "[1:FATAL:sandbox.cc(1)] The sandbox cannot start." >&2\nexit 1\n',
  );
  chmodSync(path.join(folder.root, 'electron'), 0o755);
  return folder.root;
}

test.runIf(process.platform === 'linux').each([
  ['there is no display', { DISPLAY: '', WAYLAND_DISPLAY: '' }],
  [
    'Electron could not start (The sandbox cannot start)',
    { DISPLAY: 'unused', ELECTRON_OVERRIDE_DIST_PATH: failingElectron() },
  ],
])('npm start says that %s, and serves the named folder', async (reason, env) => {
  const box = sandbox();
  const command = [process.execPath, '--import', 'tsx', 'scripts/start.ts', box.root];
  const server = await startServe({ ...box, root: PRODUCT }, { command, env: { ...env, AMIGOS_BUILT: '1' } });
  const body = JSON.stringify({ id: '1', name: 'workspace.state', input: {} });
  const { result } = await (await fetch(`${server.url}api/call`, { method: 'POST', body })).json();
  await server.stop();
  expect(server.output().split('\n')[0]).toBe(`Serving the browser version, because ${reason}.`);
  expect(result.value.folder).toBe(box.root);
});
