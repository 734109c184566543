// Loaded into the command with --import. FAULT is “kill”, “ENOSPC” or “unprivileged”; FAULT_AT counts changes to the disk.
import { Buffer } from 'node:buffer';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { FAULT, FAULT_AT } = process.env;
let changes = 0;

function reach(needsSpace) {
  if (FAULT === 'kill' && ++changes === Number(FAULT_AT)) process.kill(process.pid, 'SIGKILL');
  if (FAULT === 'ENOSPC' && needsSpace && ++changes >= Number(FAULT_AT))
    throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
}

for (const name of ['rename', 'rm']) {
  const original = fs.promises[name];
  fs.promises[name] = async (...args) => {
    reach(false);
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
syncBuiltinESMExports();

// Permissions do not bind root.
if (FAULT === 'unprivileged' && process.getuid?.() === 0) process.setuid(65534);
