import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build, type Plugin } from 'esbuild';
import product from '../package.json';
import { GATE_SCRIPT } from '../shared/hooks/set-up';
import { thirdPartyNotices } from './notices';

// A formatter's comment covers one statement, so the script is one: a block, which has no semicolon to add or drop.
const OPENING = `#!/usr/bin/env node
// The gate of Three Amigos ${product.version}. It needs Node 20 or later, and nothing else.
// Written by "amigos install-hooks"; do not edit. Try: node ${GATE_SCRIPT} --help
// A comment names the source file of each part. The entry comes last, before the licences.
// "npm run build" in the source of this version writes the same bytes to dist/gate/${GATE_SCRIPT}.

/* eslint-disable */
// biome-ignore-all lint: generated
// biome-ignore-all assist: generated
// biome-ignore format: generated
// prettier-ignore
{ (function () {`;

/** Through zod's own `z`, esbuild keeps all of it, translations included. Through a namespace it keeps what is used. */
export const smallZod: Plugin = {
  name: 'small-zod',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace("import { z } from 'zod'", "import * as z from 'zod'"),
      loader: 'ts',
    })),
};

/** No character can then hide from a reviewer, and Node reads the file faster. esbuild leaves some in patterns. */
function inAscii(code: string): string {
  return code.replace(/[\u0080-\uffff]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Builds the one file that install-hooks puts in a repository. */
export async function buildGate(): Promise<void> {
  const { outputFiles, metafile } = await build({
    entryPoints: ['cli/gate-script/main.ts'],
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    format: 'cjs',
    target: 'node20',
    // These commands call core directly. The dispatcher would bring in the whole product.
    external: ['./connect'],
    // Of its ES modules, only what is used stays.
    alias: { yaml: './node_modules/yaml/browser/index.js' },
    // Otherwise the comments would name the place that a linked node_modules leads to.
    preserveSymlinks: true,
    banner: { js: OPENING },
    footer: { js: '})(); }' },
    legalComments: 'none',
    logLevel: 'warning',
    plugins: [smallZod],
    metafile: true,
    write: false,
  });
  const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const licences = `${readFileSync('LICENSE', 'utf8')}\n${thirdPartyNotices(bundled)}`
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => `// ${line.replace('©', '(c)')}`.trimEnd());
  mkdirSync('dist/gate', { recursive: true });
  writeFileSync(`dist/gate/${GATE_SCRIPT}`, inAscii(`${outputFiles[0]?.text}\n${licences.join('\n')}\n`));
}
