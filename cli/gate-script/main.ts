// The entry of gate.cjs. The hook runs before every tool call of an agent, and Node would take as long to parse the
// script as to start. So its two parts stand in comments, and are compiled only when called.
import { readFileSync } from 'node:fs';
import { compileCode, runCode } from '../host/code-cache';
import type * as Commands from './gate-program';
import type * as Hook from './hook-part';
import { compileAndKeep } from './kept-bytecode';
import { HOOK, PACKED, SHARED_LIBRARY } from './layout';

/** Set by the build. It tells this hook's bytecode from that of other versions. */
declare const HOOK_DIGEST: string;

const script = readFileSync(__filename);

function part(start: string): string {
  const at = script.indexOf(`\n${start}`) + 1;
  if (at === 0) throw new Error(`Its line “${start}…” is missing.`);
  return script.toString('latin1', at + start.length, script.indexOf('\n', at)).trimEnd();
}

async function hook(): Promise<void> {
  const { runHook } = runCode<typeof Hook>(await compileAndKeep(part(HOOK), HOOK_DIGEST), require);
  await runHook(__dirname);
}

/** These always run from the script's own text, since CI's verdict rests on them. */
async function commands(): Promise<void> {
  const { gherkin } = runCode<typeof Hook>(compileCode(part(HOOK)), require);
  const { brotliDecompressSync } = await import('node:zlib');
  const code = brotliDecompressSync(Buffer.from(part(PACKED), 'base64')).toString();
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- The script is CommonJS, which starts sooner.
  const load = (id: string): unknown => (id === SHARED_LIBRARY ? gherkin : require(id));
  await runCode<typeof Commands>(compileCode(code), load).runGate(process.argv);
}

// Claude Code lets a call through on any status but 2.
(process.argv.slice(2).join(' ') === 'hook' ? hook() : commands()).catch((error: Error) => {
  console.error(`${__filename} cannot start: ${error.message} Run “amigos install-hooks” to write it again.`);
  process.exitCode = 2;
});
