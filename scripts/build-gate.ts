import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build, type Plugin } from 'esbuild';
import product from '../package.json';
import { GATE_SCRIPT } from '../shared/guard/set-up';

const HEADER = `#!/usr/bin/env node
// The gate of Three Amigos ${product.version}. It needs Node 20 or later, and nothing else.
// Written by "amigos install-hooks"; do not edit. Try: node ${GATE_SCRIPT} --help
/* eslint-disable */
`;

// Through zod's own `z`, esbuild keeps all of it, translations included. Through a namespace import it keeps what is used.
const prunedZod: Plugin = {
  name: 'pruned-zod',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace("import { z } from 'zod'", "import * as z from 'zod'"),
      loader: 'ts',
    })),
};

/** The script is copied into other people's repositories, so it carries the licences of what it holds. */
function licences(inputs: string[]): string {
  const folders = new Set(
    inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  );
  const texts = ['.', ...[...folders].sort()].map((folder) => {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8')) as Record<
      string,
      string
    >;
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name}\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8').trim() : license}`;
  });
  return texts
    .join('\n\n')
    .split(/\r?\n/)
    .map((line) => `// ${line}`.trimEnd())
    .join('\n');
}

/** Builds the one file that install-hooks puts in a repository. */
export async function buildGate(): Promise<void> {
  const { outputFiles, metafile } = await build({
    entryPoints: ['cli/gate/main.ts'],
    bundle: true,
    minify: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    format: 'cjs',
    target: 'node20',
    legalComments: 'none',
    logLevel: 'warning',
    // The script's commands call core directly; the dispatcher would bring in the whole product.
    external: ['./connect'],
    plugins: [prunedZod],
    metafile: true,
    write: false,
  });
  mkdirSync('dist/gate', { recursive: true });
  writeFileSync(
    `dist/gate/${GATE_SCRIPT}`,
    `${HEADER}${outputFiles[0]?.text}\n${licences(Object.keys(metafile.inputs))}\n`,
  );
}
