import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { brotliCompressSync, constants } from 'node:zlib';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { HOOK, PACKED, SHARED_LIBRARY } from '../cli/gate-script/layout';
import { sha256 } from '../core/files/sha256';
import product from '../package.json';
import { GATE_SCRIPT } from '../shared/hooks/set-up';
import { thirdPartyNotices } from './notices';

const HEADER = `#!/usr/bin/env node
// The gate of Three Amigos ${product.version}. It needs Node 20 or later, and nothing else.
// Written by "amigos install-hooks"; do not edit. Try: node ${GATE_SCRIPT} --help
// So that it starts quickly, it loads its code from two comments below: the hook, and the rest in Brotli and Base64.
/* eslint-disable */`;

const lighter: Plugin = {
  name: 'lighter',
  setup(bundler) {
    // Through zod's own `z`, esbuild keeps all of it, translations included. Through a namespace it keeps what is used.
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace("import { z } from 'zod'", "import * as z from 'zod'"),
      loader: 'ts',
    }));
    // JSON is read much faster than the same data as code.
    bundler.onLoad({ filter: /gherkin-languages\.json$/ }, ({ path }) => {
      const json = JSON.stringify(JSON.parse(readFileSync(path, 'utf8')));
      return { contents: `export default JSON.parse(${JSON.stringify(json)})` };
    });
  },
};

async function bundle(
  entry: string,
  options: BuildOptions = {},
): Promise<{ code: string; inputs: string[] }> {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    ...options,
    bundle: true,
    minify: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    format: 'cjs',
    target: 'node20',
    // import() would start Node's module loader, and a raw template could not be escaped below.
    supported: { 'dynamic-import': false, 'template-literal': false },
    legalComments: 'none',
    logLevel: 'warning',
    plugins: [lighter],
    metafile: true,
    write: false,
  });
  return { code: outputFiles[0]?.text.trimEnd() ?? '', inputs: Object.keys(metafile.inputs) };
}

/** One character beyond ASCII would make Node read the whole file the slow way. esbuild leaves them in patterns. */
function inAscii(code: string): string {
  return code.replace(/[\u0080-\uffff]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Builds the one file that install-hooks puts in a repository. */
export async function buildGate(): Promise<void> {
  const [hook, commands] = await Promise.all([
    bundle('cli/gate-script/hook-part.ts'),
    // These commands call core directly. The dispatcher would bring in the whole product.
    bundle('cli/gate-script/gate-program.ts', { external: [SHARED_LIBRARY, './connect'] }),
  ]);
  if (hook.code.includes('\n')) throw new Error('The hook no longer fits on one line.');
  const digest = sha256(hook.code).slice(0, 16);
  const main = await bundle('cli/gate-script/main.ts', { define: { HOOK_DIGEST: JSON.stringify(digest) } });
  const packed = brotliCompressSync(commands.code, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } });
  const licences = `${readFileSync('LICENSE', 'utf8')}\n${thirdPartyNotices([...hook.inputs, ...commands.inputs])}`;
  const script = [
    HEADER,
    main.code,
    HOOK + hook.code,
    PACKED + packed.toString('base64'),
    ...licences
      .trimEnd()
      .split(/\r?\n/)
      .map((line) => `// ${line.replace('©', '(c)')}`.trimEnd()),
  ];
  mkdirSync('dist/gate', { recursive: true });
  writeFileSync(`dist/gate/${GATE_SCRIPT}`, inAscii(`${script.join('\n')}\n`));
}
