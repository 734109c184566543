import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, existsSync, mkdirSync, openSync, renameSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import path from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ReadableStream } from 'node:stream/web';
import { setTimeout as sleep } from 'node:timers/promises';
import { CHECKPOINT_FILES, toGguf } from './to-gguf';

function run(program: string, ...args: string[]): void {
  const { status, error, stderr } = spawnSync(program, args, { encoding: 'utf8', maxBuffer: 1 << 26 });
  if (status !== 0) throw new Error(`${program} failed: ${error?.message ?? stderr.slice(-500)}`);
}

/** The folder of llama.cpp's programs: empty if they are on the PATH, or else an install from conda-forge. */
export function findLlama(cache: string): string {
  if (spawnSync('llama-server', ['--version']).status === 0) return '';
  const prefix = path.join(cache, 'llama.cpp');
  const programs = path.join(prefix, process.platform === 'win32' ? 'Library/bin' : 'bin');
  if (existsSync(programs)) return programs;
  if (spawnSync('micromamba', ['--version']).status !== 0)
    throw new Error(
      'Put llama.cpp’s llama-server on the PATH, or install micromamba so that it can be fetched.',
    );
  console.error('Installing llama.cpp from conda-forge…');
  run('micromamba', 'create', '-y', '-p', prefix, '-c', 'conda-forge', 'llama.cpp=*=cpu*');
  return programs;
}

/** Downloads a SmolLM2 checkpoint, and returns it as an 8-bit GGUF file. */
export async function fetchModel(repository: string, programs: string, cache: string): Promise<string> {
  const folder = path.join(cache, path.basename(repository));
  const model = `${folder}-Q8_0.gguf`;
  if (existsSync(model)) return model;
  console.error(`Downloading and converting ${repository}…`);
  mkdirSync(folder, { recursive: true });
  for (const name of CHECKPOINT_FILES) {
    const response = await fetch(`https://huggingface.co/${repository}/resolve/main/${name}`);
    if (!response.ok) throw new Error(`Hugging Face answered ${response.status} for ${repository}/${name}.`);
    await pipeline(
      Readable.fromWeb(response.body as ReadableStream),
      createWriteStream(path.join(folder, name)),
    );
  }
  const [full, small] = [path.join(folder, 'full.gguf'), path.join(folder, 'small.gguf')];
  toGguf(folder, full);
  run(path.join(programs, 'llama-quantize'), full, small, 'Q8_0');
  renameSync(small, model);
  rmSync(folder, { recursive: true });
  return model;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Serves a model on loopback until `stop`. */
export async function serveModel(
  programs: string,
  model: string,
  log: string,
): Promise<{ endpoint: string; stop(): void }> {
  const port = await freePort();
  const sampling = ['--seed', '1', '--temp', '0.7'];
  // An 8-bit cache is several times quicker in builds without AVX, such as conda-forge's.
  const context = ['-c', '8192', '-np', '1', '-fa', 'on', '-ctk', 'q8_0', '-ctv', 'q8_0'];
  const args = ['-m', model, '--host', '127.0.0.1', '--port', `${port}`, ...context, ...sampling];
  const output = openSync(log, 'w');
  const server = spawn(path.join(programs, 'llama-server'), args, { stdio: ['ignore', output, output] });
  // It would finish the answer in hand before it heeded a gentler signal.
  const stop = (): void => void server.kill('SIGKILL');
  process.once('exit', stop);
  const origin = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${origin}/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null || server.signalCode)
      throw new Error(`llama-server stopped. Its log is ${log}.`);
    await sleep(500);
  }
  return { endpoint: `${origin}/v1`, stop };
}
