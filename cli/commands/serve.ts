import { InvalidArgumentError, type Command } from 'commander';
import { action, interruption } from '../host/action';
import { nodeHost } from '../host/node-host';

const HELP = `
Only this computer can reach it, and only with the printed link, which is new at each launch.
It works on the workspace at or above the current folder, and offers to make one if there is none.

Example:
  amigos serve --port 4000 --open`;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('A port is a whole number from 0 to 65535.');
}

export function addServeCommands(program: Command): void {
  action(
    program
      .command('serve')
      .description('run the app in a browser, on 127.0.0.1')
      .option('--port <number>', 'the port to listen on (default: a free one)', parsePort)
      .option('--open', 'open the link in your browser')
      .addHelpText('after', HELP),
    async (options: { port?: number; open?: boolean }) => {
      const [{ startServer }, { openBrowser }] = await Promise.all([
        import('../serve/start-server'),
        import('../serve/open-browser'),
      ]);
      const { url, port, stop } = await startServer(nodeHost('browser'), options.port ?? 0);
      interruption().addEventListener('abort', () => void stop().finally(() => process.exit(0)));
      if (options.open) openBrowser(url);
      return { json: { url, port }, text: `Three Amigos is at ${url}\nPress Ctrl-C to stop.` };
    },
  );
}
