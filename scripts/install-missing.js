// Plain JavaScript, since it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';

const read = (file) => JSON.parse(readFileSync(file, 'utf8'));

function isInstalled([folder, { version, optional }]) {
  const manifest = `${folder}/package.json`;
  return !folder || optional || (existsSync(manifest) && read(manifest).version === version);
}

// A linked node_modules belongs to another checkout, which a clean install would empty.
const isLinked = lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink();

if (!isLinked && !Object.entries(read('package-lock.json').packages).every(isInstalled)) {
  console.log('Installing the dependencies…');
  // A global install from git passes its --global on to here.
  const command = 'npm ci --no-global --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
  process.exit(spawnSync(command, { shell: true, stdio: 'inherit' }).status ?? 1);
}
