import { existsSync, readFileSync } from 'node:fs';
import { Script, type ScriptOptions } from 'node:vm';

/** Bytecode holds for one V8 on one kind of machine. Any other compiles the source as usual. */
export const cacheFileOf = (bundle: string): string =>
  `${bundle}.${process.versions.v8}-${process.platform}-${process.arch}.cache`;

/** CommonJS code as a function of `require` and `module`. */
export function compileCode(code: string, options?: ScriptOptions): Script {
  return new Script(`(function(require,module){${code}\n})`, options);
}

export function runCode<Exports>(script: Script, load: (id: string) => unknown): Exports {
  const loaded = { exports: {} };
  script.runInThisContext()(load, loaded);
  return loaded.exports as Exports;
}

/** A bundle, from the build's bytecode where that fits. */
export function compileBundle(bundle: string): Script {
  const cache = cacheFileOf(bundle);
  return compileCode(readFileSync(bundle, 'utf8'), {
    filename: bundle,
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  });
}

/** Compiles every function of this code now, so that no run of it has to. */
export async function bytecodeOf(code: string): Promise<Buffer> {
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString('--no-lazy');
  const script = compileCode(code);
  // V8 takes bytecode only under the flags that it was written with.
  setFlagsFromString('--lazy');
  return script.createCachedData();
}
