import { rmSync, writeFileSync } from 'node:fs';
import type { BuildOptions } from 'esbuild';
import { buildGate } from './build-gate';
import { bundle, BUNDLE_NAMES } from './bundles';
import { thirdPartyNotices } from './notices';

const release: BuildOptions = {
  minify: true,
  sourcemap: true,
  sourcesContent: false,
  define: { 'process.env.AMIGOS_DEV_TOKEN': 'undefined' },
};

rmSync('dist', { recursive: true, force: true });
const [, ...bundled] = await Promise.all([buildGate(), ...BUNDLE_NAMES.map((name) => bundle(name, release))]);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(bundled.flat()));
