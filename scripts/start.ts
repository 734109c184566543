import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { folder, startElectron, startServe } from './launch';
import { hasDisplay } from './run';

// An app that fails this soon never showed its window.
const LAUNCH_MS = 20_000;
const DOWNLOAD_MS = 600_000;

const require = createRequire(import.meta.url);

function causeIn(output: string): string {
  const lines = output.split('\n').filter((line) => line.trim());
  const line =
    lines.find((text) => /FATAL|^\w*Error\b|error while/.test(text)) ?? lines.at(-1) ?? 'it gave no reason';
  return line.replace(/^\[[^\]]*\]\s*/, '').replace(/\.$/, '');
}

/** Resolves with the reason if the app could not be shown. */
async function runDesktop(): Promise<string | undefined> {
  if (!hasDisplay()) return 'there is no display';
  if (!process.env.ELECTRON_OVERRIDE_DIST_PATH) {
    if (process.stdout.isTTY) console.log('Opening the app. The first time, this downloads Electron.');
    const download = spawnSync(process.execPath, [require.resolve('electron/install.js')], {
      encoding: 'utf8',
      timeout: DOWNLOAD_MS,
    });
    if (download.status !== 0) return `Electron could not be downloaded (${causeIn(download.stderr)})`;
  }
  const started = Date.now();
  const app = startElectron();
  let errors = '';
  app.stderr.on('data', (chunk) => (errors = (errors + chunk).slice(-10_000)));
  const [status, signal] = await once(app, 'close').catch((error: Error) => [(errors = error.message)]);
  if (status === 0 || signal === 'SIGINT' || signal === 'SIGTERM') return undefined;
  if (Date.now() - started < LAUNCH_MS) return `Electron could not start (${causeIn(errors)})`;
  console.error(errors);
  process.exit(1);
}

if (!process.env.AMIGOS_BUILT) await import('./build');
const reason = await runDesktop();
if (reason) {
  console.log(`Serving the browser version, because ${reason}.`);
  if (!folder) console.log('To work on a repository, run “npm start -- FOLDER”.');
  const server = startServe(process.stdout.isTTY ? ['--open'] : []);
  server.stdout.pipe(process.stdout);
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => server.kill(signal));
  [process.exitCode] = await once(server, 'exit');
}
