import { readdirSync, rmSync, writeFileSync } from 'node:fs';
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

const [, ...bundled] = await Promise.all([buildGate(), ...BUNDLE_NAMES.map((name) => bundle(name, release))]);
const notices = thirdPartyNotices(bundled.flatMap(({ inputs }) => Object.keys(inputs)));
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices);

// Old files go last, since an app that is running loads its parts from here as it needs them.
const written = new Set(bundled.flatMap(({ outputs }) => Object.keys(outputs)));
const found = BUNDLE_NAMES.flatMap((name) =>
  readdirSync(`dist/${name}`).map((file) => `dist/${name}/${file}`),
);
for (const file of found) if (!written.has(file)) rmSync(file, { recursive: true });
