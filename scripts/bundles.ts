import { build, type BuildOptions, type Metafile } from 'esbuild';
import { smallZod } from './build-gate';

// The model providers' libraries put a class's name in their requests.
const node: BuildOptions = { platform: 'node', mainFields: ['module', 'main'], keepNames: true };

const BUNDLES = {
  cli: {
    ...node,
    entryPoints: ['cli/amigos.ts'],
    format: 'esm',
    target: 'node20',
    splitting: true,
    // Bundled CommonJS libraries still call require() for Node's own modules.
    banner: { js: "import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);" },
  },
  electron: {
    ...node,
    entryPoints: ['electron/main.ts', 'electron/preload.ts', 'electron/core-process.ts'],
    // A sandboxed preload cannot be an ES module.
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    target: 'node18',
    external: ['electron'],
  },
  renderer: {
    entryPoints: ['renderer/main.tsx', 'renderer/index.html'],
    format: 'esm',
    target: 'chrome114',
    splitting: true,
    loader: { '.woff2': 'file', '.html': 'copy' },
  },
} satisfies Record<string, BuildOptions>;

export type BundleName = keyof typeof BUNDLES;
export const BUNDLE_NAMES = Object.keys(BUNDLES) as BundleName[];

/** Writes dist/NAME, and tells which files went in and came out. */
export async function bundle(name: BundleName, options: BuildOptions): Promise<Metafile> {
  const { metafile } = await build({
    bundle: true,
    outdir: `dist/${name}`,
    logLevel: 'warning',
    // gherkin-lint's rules need only the keywords of its old parser.
    alias: { gherkin: './core/checks/lint/old-gherkin.ts' },
    plugins: [smallZod],
    ...BUNDLES[name],
    ...options,
    metafile: true,
  });
  return metafile;
}
