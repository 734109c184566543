import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

export const AMIGOS = path.resolve('dist/cli/amigos.js');

/** One measured figure beside the most that it may be. */
export interface Figure {
  name: string;
  value: number;
  unit: '×' | 'ms' | 'MB';
  limit?: number;
  detail?: string;
}

/** A Node process to time from start to exit. */
export interface Run {
  args: string[];
  cwd?: string;
  input?: string;
  env?: Record<string, string>;
  /** The exit status that shows it did its work. */
  status?: number;
  /** Puts back what the last run changed. It is not timed. */
  prepare?(): void;
}

export const BARE_NODE: Run = { args: ['-e', ''] };

export function median(values: number[]): number {
  return [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

function runOnce({ args, cwd, input, env, status = 0, prepare }: Run): { ms: number; stderr: string } {
  prepare?.();
  const options = { cwd, input, env: { ...process.env, ...env }, maxBuffer: 1 << 30 };
  const start = performance.now();
  const result = spawnSync(process.execPath, args, { ...options, encoding: 'utf8' });
  const ms = performance.now() - start;
  if (result.status !== status)
    throw new Error(`${args.join(' ')} exited with ${result.status}: ${result.stderr}`);
  return { ms, stderr: result.stderr };
}

/** Each run's median time in ms. The runs take turns, so a busy moment slows them all alike. */
export function timeInTurns<Name extends string>(runs: Record<Name, Run>, rounds = 9): Record<Name, number> {
  const entries = Object.entries<Run>(runs);
  const times = Array.from({ length: rounds + 1 }, () => entries.map(([, run]) => runOnce(run).ms)).slice(1);
  const medians = entries.map(([name], at) => [name, median(times.map((round) => round[at] ?? NaN))]);
  return Object.fromEntries(medians) as Record<Name, number>;
}

export function peakMegabytes(run: Run): number {
  const report =
    'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';
  const { stderr } = runOnce({ ...run, args: ['--import', report, ...run.args] });
  return Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024;
}

export async function inTemporaryFolder<T>(work: (folder: string) => T | Promise<T>): Promise<T> {
  const folder = mkdtempSync(path.join(tmpdir(), 'amigos-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
