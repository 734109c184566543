// Compiling takes half of the hook's own time. gate.cjs is one file for every Node, so each user keeps its bytecode.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Script } from 'node:vm';
import { configFolder } from '../../core/workspace/config-folder';
import { bytecodeOf, cacheFileOf, compileCode } from '../host/code-cache';

const DAY = 24 * 60 * 60 * 1000;

function daysOld(file: string): number {
  return (Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0)) / DAY;
}

async function keep(code: string, file: string): Promise<void> {
  // Calls under different Node options refuse each other's bytecode, and must not take turns in writing it.
  if (daysOld(file) < 1) return;
  const folder = path.dirname(file);
  const draft = `${file}.${process.pid}`;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const old of readdirSync(folder).map((name) => path.join(folder, name)))
    if (daysOld(old) > 30) rmSync(old, { force: true });
  try {
    // Where nothing can be written, that shows before the work of compiling.
    writeFileSync(draft, '\n');
    writeFileSync(draft, await bytecodeOf(code), { flush: true });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Compiles the code, from the bytecode that an earlier call kept under this name if that fits. */
export async function compileAndKeep(code: string, name: string): Promise<Script> {
  try {
    const file = cacheFileOf(path.join(configFolder(process.env), 'hook-bytecode', name));
    const cachedData = statSync(file, { throwIfNoEntry: false }) && readFileSync(file);
    const script = cachedData && compileCode(code, { cachedData });
    if (!script || script.cachedDataRejected) await keep(code, file);
    if (script) return script;
  } catch {
    // Without bytecode the hook is only slower.
  }
  return compileCode(code);
}
