import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build, type BuildOptions } from 'esbuild';
import { bytecodeOf, cacheFileOf } from '../cli/host/code-cache';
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

const QUICK_PROGRAMS = ['hook-program', 'table-program', 'verify-program'];

/** CommonJS, so that the quick programs do not wait for Node's module loader. */
const quickStart: BuildOptions = {
  outdir: 'dist/cli',
  platform: 'node',
  mainFields: ['module', 'main'],
  format: 'cjs',
  target: 'node20',
  keepNames: false,
  plugins: [
    {
      name: 'modules',
      setup: (bundler) =>
        bundler.onResolve({ filter: /^\.\/(program|connect)$/ }, ({ path }) => ({
          path: `${path}.mjs`,
          external: true,
        })),
    },
  ],
};

const targets: BuildOptions[] = [
  { ...quickStart, entryPoints: ['cli/amigos.ts'] },
  // Code that runs from cached bytecode cannot call import().
  {
    ...quickStart,
    entryPoints: QUICK_PROGRAMS.map((name) => `cli/${name}.ts`),
    supported: { 'dynamic-import': false },
  },
  {
    entryPoints: ['cli/program.ts', 'cli/host/connect.ts'],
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
    // Naming each closure as it is made slows every render.
    keepNames: false,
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
for (const bundle of QUICK_PROGRAMS.map((name) => `dist/cli/${name}.js`))
  writeFileSync(cacheFileOf(bundle), await bytecodeOf(readFileSync(bundle, 'utf8')));
copyFileSync('renderer/index.html', 'dist/renderer/index.html');
const bundled = bundles.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(bundled));
