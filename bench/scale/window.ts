import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { _electron, chromium, type Page } from '@playwright/test';
import { findBrowser } from '../../scripts/find-browser';
import { hasDisplay, isRoot } from '../../scripts/run';
import { AMIGOS } from '../measure';

interface AppWindow {
  page: Page;
  close(): Promise<void>;
}

const FLAGS = ['--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];

export const HOST = hasDisplay() ? 'the desktop app' : 'amigos serve in Chromium';

/** Starts the app from nothing: the desktop app where there is a display, else the browser version. */
async function openWindow(folder: string): Promise<AppWindow> {
  const env = { ...process.env, AMIGOS_CONFIG_DIR: `${folder}-config` };
  if (hasDisplay()) {
    const app = await _electron.launch({
      executablePath: createRequire(import.meta.url)('electron') as string,
      args: ['.', folder, ...FLAGS, ...(isRoot() ? ['--no-sandbox', '--disable-gpu'] : [])],
      env,
    });
    const page = await app.firstWindow();
    const close = async (): Promise<void> => {
      const ended = once(app.process(), 'exit');
      app.process().kill();
      await ended;
    };
    return { page, close };
  }
  const server = spawn(process.execPath, [AMIGOS, 'serve', '--json'], { cwd: folder, env });
  const [[printed], browser] = await Promise.all([
    once(server.stdout, 'data'),
    chromium.launch({ executablePath: findBrowser(), args: FLAGS }),
  ]);
  const page = await browser.newPage();
  await page.goto((JSON.parse(String(printed)) as { url: string }).url);
  const close = async (): Promise<void> => {
    await browser.close();
    server.kill();
  };
  return { page, close };
}

const GIVE_UP_MS = 120_000;

/** Closes the window whatever happens, so that waiting for what the page no longer shows fails and does not hang. */
export async function inWindow<T>(folder: string, use: (page: Page) => Promise<T>): Promise<T> {
  const { page, close } = await openWindow(folder);
  const timer = setTimeout(() => void page.close(), GIVE_UP_MS);
  try {
    return await use(page);
  } finally {
    clearTimeout(timer);
    await close();
  }
}

/** From the key press or click that `act` makes to the frame that shows `text` in `selector`, in ms. */
export async function answerTime(
  page: Page,
  act: () => Promise<void>,
  selector: string,
  text: string,
): Promise<number> {
  // As text, since the bundler's helpers do not exist in the page.
  await page.evaluate(`void (window.answered = new Promise((resolve) => {
    const stop = new AbortController();
    const start = ({ timeStamp }) => {
      stop.abort();
      const look = () => {
        const element = document.querySelector(${JSON.stringify(selector)});
        if (!(element?.value ?? element?.textContent)?.includes(${JSON.stringify(text)})) requestAnimationFrame(look);
        else setTimeout(() => resolve(performance.now() - timeStamp));
      };
      requestAnimationFrame(look);
    };
    for (const type of ['keydown', 'click']) addEventListener(type, start, { capture: true, signal: stop.signal });
  }))`);
  await act();
  return page.evaluate<number>('window.answered');
}
