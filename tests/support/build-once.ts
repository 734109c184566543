import { execFileSync } from 'node:child_process';

// Tests drive the built command, so it is built before they start, unless `npm test` has just done so.
export default function buildOnce() {
  if (!process.env.AMIGOS_BUILT)
    execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], { stdio: 'inherit' });
}
