import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';

/** Bytecode holds for one V8 on one kind of machine. Any other compiles the source as usual. */
export const cacheFileOf = (bundle: string): string =>
  `${bundle}.${process.versions.v8}-${process.platform}-${process.arch}.cache`;

/** A CommonJS bundle as a function of `require` and `module`, from the build's bytecode where that fits. */
export function compileBundle(bundle: string): Script {
  const cache = cacheFileOf(bundle);
  return new Script(`(function(require,module){${readFileSync(bundle, 'utf8').replace(/^#!/, '//')}\n})`, {
    filename: bundle,
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  });
}
