import { copyFileSync, rmSync } from 'node:fs';
import { build, type BuildOptions } from 'esbuild';
import { buildGate } from './build-gate';

const common: BuildOptions = {
  bundle: true,
  logLevel: 'warning',
  minify: true,
  keepNames: true,
};

const targets: BuildOptions[] = [
  {
    entryPoints: ['cli/amigos.ts'],
    outdir: 'dist/cli',
    platform: 'node',
    mainFields: ['module', 'main'],
    format: 'esm',
    target: 'node20',
    splitting: true,
    // Bundled CommonJS libraries still call require() for Node's own modules.
    banner: { js: "import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);" },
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
await Promise.all([buildGate(), ...targets.map((target) => build({ ...common, ...target }))]);
copyFileSync('renderer/index.html', 'dist/renderer/index.html');
