import { writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { cacheFileOf, compileBundle } from '../cli/code-cache';

/** Compiles every function of a bundle now, so that no run of it has to. */
export function writeCodeCache(bundle: string): void {
  setFlagsFromString('--no-lazy');
  const script = compileBundle(bundle);
  // V8 takes the cache only under the flags that it was written with.
  setFlagsFromString('--lazy');
  writeFileSync(cacheFileOf(bundle), script.createCachedData());
}
