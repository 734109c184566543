// Loaded into the command with --import. FAULT is “kill”, “pause”, “ENOSPC”, “scanner” or “unprivileged”.
// FAULT_AT counts changes to the disk, or is the end of the path whose rename meets the fault.
import { Buffer } from 'node:buffer';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { FAULT, FAULT_AT } = process.env;
let changes = 0;
let refusals = 0;

function reach(needsSpace, paths = []) {
  const isHere = () =>
    /^\d+$/.test(FAULT_AT)
      ? ++changes === Number(FAULT_AT)
      : paths.some((file) => String(file).replaceAll('\\', '/').endsWith(FAULT_AT)) && ++changes === 1;
  if (FAULT === 'kill' && isHere()) process.kill(process.pid, 'SIGKILL');
  // As deaf to its timers as a stopped process, until its standard input ends.
  if (FAULT === 'pause' && isHere()) {
    fs.writeSync(2, 'paused\n');
    fs.readFileSync(0);
  }
  // Each rename succeeds at its third try.
  if (FAULT === 'scanner' && paths.length > 0 && ++refusals % 3 > 0)
    throw Object.assign(new Error('EPERM: operation not permitted'), { code: 'EPERM' });
  if (FAULT === 'ENOSPC' && needsSpace && ++changes >= Number(FAULT_AT))
    throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
}

for (const name of ['rename', 'rm']) {
  const original = fs.promises[name];
  fs.promises[name] = async (...args) => {
    reach(false, name === 'rename' ? args : []);
    return original(...args);
  };
}

const { open } = fs.promises;
fs.promises.open = async (...args) => {
  const handle = await open(...args);
  // Stops with half of the content on disk.
  handle.writeFile = async (content) => {
    const bytes = Buffer.from(content);
    await handle.write(bytes.subarray(0, bytes.length >> 1));
    reach(true);
    await handle.write(bytes.subarray(bytes.length >> 1));
  };
  return handle;
};

const { renameSync, writeFileSync } = fs;
fs.renameSync = (...args) => {
  reach(false, args);
  renameSync(...args);
};
fs.writeFileSync = (file, content, options) => {
  writeFileSync(file, content.slice(0, content.length >> 1), options);
  reach(true);
  writeFileSync(file, content, options);
};
syncBuiltinESMExports();

// Permissions do not bind root.
if (FAULT === 'unprivileged' && process.getuid?.() === 0) process.setuid(65534);
