import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { build, type BuildOptions } from 'esbuild';
import { buildGate } from './build-gate';
import { thirdPartyNotices } from './notices';

const common: BuildOptions = {
  bundle: true,
  logLevel: 'warning',
  minify: true,
  keepNames: true,
  metafile: true,
  // gherkin-lint's rules need only the keywords of its old parser.
  alias: { gherkin: './core/checks/lint/old-gherkin.ts' },
};

const targets: BuildOptions[] = [
  {
    // The entry is CommonJS, so that `amigos hook` does not wait for Node's module loader.
    entryPoints: ['cli/amigos.ts'],
    outdir: 'dist/cli',
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    plugins: [
      {
        name: 'program',
        setup: (bundler) =>
          bundler.onResolve({ filter: /^\.\/program$/ }, () => ({ path: './program.mjs', external: true })),
      },
    ],
  },
  {
    entryPoints: ['cli/program.ts'],
    outdir: 'dist/cli',
    outExtension: { '.js': '.mjs' },
    platform: 'node',
    mainFields: ['module', 'main'],
    format: 'esm',
    target: 'node20',
    splitting: true,
    // Bundled CommonJS libraries still call require() for Node's own modules.
    banner: { js: "import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);" },
  },
  {
    entryPoints: ['electron/main.ts', 'electron/preload.ts', 'electron/core-process.ts'],
    outdir: 'dist/electron',
    // A sandboxed preload cannot be an ES module.
    outExtension: { '.js': '.cjs' },
    platform: 'node',
    mainFields: ['module', 'main'],
    format: 'cjs',
    target: 'node18',
    external: ['electron'],
  },
  {
    entryPoints: ['renderer/main.tsx'],
    outdir: 'dist/renderer',
    format: 'esm',
    target: 'chrome114',
    splitting: true,
    loader: { '.woff2': 'file' },
    define: { 'process.env.NODE_ENV': '"production"' },
  },
];

rmSync('dist', { recursive: true, force: true });
const [, ...bundles] = await Promise.all([
  buildGate(),
  ...targets.map((target) => build({ ...common, ...target })),
]);
writeFileSync('dist/cli/package.json', '{ "type": "commonjs" }\n');
copyFileSync('renderer/index.html', 'dist/renderer/index.html');
const bundled = bundles.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(bundled));
