import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createDispatcher } from '../../core/api/dispatcher';
import { watchWorkspace } from '../../core/api/watch';
import { PageCalls } from '../../core/pages/page-calls';
import { Session } from '../../core/session/session';
import type { Host } from '../../core/workspace/host';
import { Failure } from '../../shared/contract/failure';
import { createRoutes } from './routes';

export interface RunningServer {
  /** Holds the token. */
  url: string;
  port: number;
  /** Cancels what is running, and resolves once the writes under way are on disk. */
  stop(): Promise<void>;
}

function listenFailure(error: NodeJS.ErrnoException, port: number): Failure {
  const cause = error.code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${error.code})`;
  return new Failure('port', `Port ${port} ${cause}. Choose another, or leave out --port to get a free one.`);
}

/** Port 0 takes any free one. */
export async function startServer(host: Host, wanted: number): Promise<RunningServer> {
  const session = new Session(host, watchWorkspace);
  const calls = new PageCalls(createDispatcher(session));
  // Only the build of `npm run dev` reads this variable, so that its link outlives a restart.
  const token = process.env.AMIGOS_DEV_TOKEN ?? randomBytes(24).toString('hex');
  const server = createServer(createRoutes(session, calls, token));
  await once(server.listen(wanted, '127.0.0.1'), 'listening').catch((error) => {
    throw listenFailure(error, wanted);
  });
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}/${token}/`,
    port,
    async stop() {
      server.close();
      await calls.cancelAll();
      server.closeAllConnections();
      await session.close();
    },
  };
}
