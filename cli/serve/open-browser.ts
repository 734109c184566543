import { spawn } from 'node:child_process';

const OPENERS: Record<string, string> = { darwin: 'open', win32: 'explorer.exe' };

/** The link is printed too, so a computer with no browser to open loses nothing. */
export function openBrowser(url: string): void {
  const opener = process.env.WSL_DISTRO_NAME ? 'explorer.exe' : (OPENERS[process.platform] ?? 'xdg-open');
  spawn(opener, [url], { stdio: 'ignore', detached: true })
    .on('error', () => undefined)
    .unref();
}
