// Runs real coding agents against a scripted model, in a repository that `amigos install-hooks` has set up.
// Usage: npm run try:agents [-- [--folder DIR] AGENT…]. It needs Linux, with unshare and ip.
// The agents come from npm into a temporary folder, or into DIR, where they are kept for the next run.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';

const PACKAGES: Record<string, string> = {
  claude: '@anthropic-ai/claude-code',
  codex: '@openai/codex',
  gemini: '@google/gemini-cli',
  copilot: '@github/copilot',
};
const ISOLATED = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

function stop(message: string): never {
  console.error(message);
  process.exit(2);
}

const { values, positionals } = parseArgs({
  options: { folder: { type: 'string' } },
  allowPositionals: true,
});
const agents = (positionals.length > 0 ? positionals : Object.keys(PACKAGES)).map((id) => ({
  id,
  name: PACKAGES[id] ?? stop(`There is no agent “${id}”. Choose from: ${Object.keys(PACKAGES).join(', ')}.`),
}));
const env = { PATH: `${process.env.PATH}:/usr/sbin:/sbin` };
const probe = spawnSync('unshare', [...ISOLATED, 'true'], { env, encoding: 'utf8' });
if (probe.status !== 0)
  stop(`No agent was run, since a network namespace cannot be made: ${probe.error?.message ?? probe.stderr}`);

if (!process.env.AMIGOS_BUILT) await import('./build');
const folder = path.resolve(values.folder ?? mkdtempSync(path.join(tmpdir(), 'amigos-agents-')));
try {
  const missing = agents
    .map(({ name }) => name)
    .filter((name) => !existsSync(path.join(folder, 'node_modules', name)));
  mkdirSync(folder, { recursive: true });
  if (missing.length > 0)
    execFileSync('npm', ['install', '--prefix', folder, '--no-audit', '--no-fund', ...missing], {
      stdio: 'inherit',
    });
  for (const { id, name } of agents) {
    const trial = [
      process.execPath,
      '--import',
      'tsx',
      'tests/agents/trial.ts',
      id,
      path.join(folder, 'node_modules', name),
    ];
    if (spawnSync('unshare', [...ISOLATED, ...trial], { env, stdio: 'inherit' }).status !== 0)
      process.exitCode = 1;
  }
} finally {
  if (!values.folder) rmSync(folder, { recursive: true, force: true });
}
