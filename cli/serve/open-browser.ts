import { spawn } from 'node:child_process';
import { findProgram } from '../../core/git/git-program';

const OPENERS: Record<string, string> = { darwin: 'open', win32: 'explorer' };

/** The link is printed too, so a computer with no browser to open loses nothing. */
export function openBrowser(url: string): void {
  const opener = process.env.WSL_DISTRO_NAME ? 'explorer.exe' : (OPENERS[process.platform] ?? 'xdg-open');
  const program = findProgram(opener);
  if (!program) return;
  spawn(program, [url], { stdio: 'ignore', detached: true })
    .on('error', () => undefined)
    .unref();
}
