// npm run dev [-- FOLDER]: runs the app, and reloads it when a source file changes.
import type { ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { watch } from 'chokidar';
import { buildGate } from './build-gate';
import { bundle } from './bundles';
import { startElectron, startServe } from './launch';
import { hasDisplay } from './run';

/** The page may run scripts only from its own folder, so it asks there which build is the latest. */
const reloader = (build: string): string => `setInterval(async () => {
  const latest = await fetch('latest-build.js').then((reply) => reply.text(), () => '');
  if (Number(latest) > ${build}) location.reload();
}, 500);`;

const hasElectron =
  hasDisplay() &&
  Boolean(process.env.ELECTRON_OVERRIDE_DIST_PATH || existsSync('node_modules/electron/path.txt'));
let hosts: ChildProcess[] = [];
let port = 0;

async function stopHosts(): Promise<void> {
  const running = hosts.filter(({ exitCode, signalCode }) => exitCode === null && signalCode === null);
  await Promise.all(running.map((host) => host.kill() && once(host, 'exit')));
}

async function startHosts(): Promise<void> {
  const server = startServe(['--json', '--port', String(port)]);
  const app = hasElectron ? [startElectron()] : [];
  app[0]?.stderr.pipe(process.stderr);
  hosts = [server, ...app];
  for await (const printed of server.stdout) {
    const { url, port: taken } = JSON.parse(printed);
    if (url && !port) console.log(`Three Amigos is at ${url}`);
    port = taken ?? port;
    return;
  }
}

async function rebuild(files: string[]): Promise<void> {
  const build = String(Date.now());
  const isPageOnly = files.every((file) => file.startsWith('renderer'));
  const options = { sourcemap: 'both' } as const;
  await Promise.all([
    bundle('renderer', { ...options, banner: { js: reloader(build) } }),
    ...(isPageOnly ? [] : [bundle('cli', options), bundle('electron', options), buildGate()]),
  ]);
  if (!isPageOnly) await stopHosts().then(startHosts);
  writeFileSync('dist/renderer/latest-build.js', build);
  console.log(isPageOnly ? 'Built the page.' : 'Built and started the app.');
}

process.env.AMIGOS_DEV_TOKEN = randomBytes(24).toString('hex');
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stopHosts().then(() => process.exit()));
rmSync('dist', { recursive: true, force: true });

/** What the running app lacks. A build that fails leaves it here for the next. */
const changed = ['.'];
let queue = Promise.resolve();

function schedule(): void {
  queue = queue.then(async () => {
    // An editor's “save all” is one build.
    await sleep(100);
    const files = changed.slice();
    if (files.length === 0) return;
    // esbuild prints its own errors.
    await rebuild(files).then(
      () => changed.splice(0, files.length),
      (error: Error) => console.error(error.message.split('\n')[0]),
    );
  });
}

watch(['shared', 'core', 'cli', 'electron', 'renderer'], { ignoreInitial: true, ignored: /\.test\.ts$/ })
  .on('ready', schedule)
  .on('all', (_event, file) => {
    changed.push(file);
    schedule();
  });
