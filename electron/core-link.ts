import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { utilityProcess } from 'electron';
import { Failure } from '../shared/contract/failure';
import { Peer } from './peer';
import type { CoreLaunch, CoreServices, MainServices } from './services';

const STOP_MS = 10_000;
const STOPPED = 'The app’s background work stopped unexpectedly. Everything saved is safe: try again.';

/** The main process's hold on core. If core's process dies, the next call starts another. */
export class CoreLink {
  private running?: Peer<CoreServices>;

  constructor(
    private readonly launch: () => CoreLaunch,
    private readonly env: NodeJS.ProcessEnv,
    private readonly services: MainServices,
  ) {}

  get peer(): Peer<CoreServices> {
    return (this.running ??= this.start());
  }

  async stop(): Promise<void> {
    await Promise.race([this.running?.ask('stop', undefined).catch(() => undefined), sleep(STOP_MS)]);
  }

  private start(): Peer<CoreServices> {
    const launch = this.launch();
    const script = path.join(launch.productFolder, 'dist/electron/core-process.cjs');
    const child = utilityProcess.fork(script, [JSON.stringify(launch)], {
      serviceName: 'Three Amigos core',
      env: this.env,
    });
    const peer = new Peer<CoreServices>((message) => child.postMessage(message), this.services);
    child.on('message', (message) => peer.receive(message));
    child.on('exit', () => {
      this.running = undefined;
      peer.end(new Failure('core-stopped', STOPPED));
    });
    return peer;
  }
}
