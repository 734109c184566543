import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { AMIGOS } from './sandbox';

/** Starts the built `amigos serve` in a sandbox, and resolves once it has printed its link. */
export async function startServe(box, { env, command = [process.execPath, AMIGOS, 'serve'] } = {}) {
  const child = spawn(command[0], command.slice(1), {
    cwd: box.root,
    env: { ...box.env(), ...env },
  });
  const closed = once(child, 'close');
  let output = '';
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (chunk) => {
        output += chunk;
        const link = /(http:\S+)\n/.exec(output)?.[1];
        if (link) resolve(link);
      });
    }
    closed.then(() => reject(new Error(`amigos serve ended: ${output}`)), reject);
  });
  return {
    url,
    /** All that it has printed. */
    output: () => output,
    async stop() {
      child.kill();
      await closed;
    },
  };
}
