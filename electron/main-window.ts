import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BrowserWindow, dialog, nativeTheme, screen, type WebContents } from 'electron';
import type { AppEvent } from '../shared/api/transport';
import { PAGE_URL } from './confine-page';
import { showContextMenu } from './menu';
import { placeOnScreen, type Remembered } from './remembered';
import { CHANNELS } from './services';

const SAVE_MS = 10_000;
const RELOAD_PAUSE_MS = 10_000;

/** The app's one window. On macOS it can be closed and opened again. */
export class MainWindow {
  current?: BrowserWindow;
  private leaving?: Promise<boolean>;

  constructor(
    private readonly productFolder: string,
    private readonly remembered: Remembered,
    private readonly onPageGone: () => void,
  ) {}

  get page(): WebContents | undefined {
    return this.current?.isDestroyed() ? undefined : this.current?.webContents;
  }

  send(event: AppEvent): void {
    this.page?.send(CHANNELS.event, event);
  }

  show(): void {
    if (!this.current) return void (this.current = this.create());
    if (this.current.isMinimized()) this.current.restore();
    this.current.show();
  }

  /** Lets the page save what is being typed. If that fails, the user decides whether to go on. */
  mayLeave(): Promise<boolean> {
    return (this.leaving ??= this.saveOrAsk().finally(() => (this.leaving = undefined)));
  }

  /** False if the user chose to stay. */
  async close(): Promise<boolean> {
    const window = this.current;
    if (!window) return true;
    this.remembered.keep({ bounds: window.getNormalBounds(), maximized: window.isMaximized() });
    if (!(await this.mayLeave())) return false;
    if (!window.isDestroyed()) window.destroy();
    return true;
  }

  private async saveOrAsk(): Promise<boolean> {
    const { page, current } = this;
    if (!current || !page || page.isCrashed() || page.isLoading()) return true;
    const answer = new Promise((resolve) => page.ipc.once(CHANNELS.saved, (_event, saved) => resolve(saved)));
    page.send(CHANNELS.closing);
    if (await Promise.race([answer, sleep(SAVE_MS, false)])) return true;
    const { response } = await dialog.showMessageBox(current, {
      type: 'warning',
      message: 'Some of what you typed is not saved.',
      detail: 'Go back to save or copy it. If you leave, it is lost.',
      buttons: ['Go Back', 'Leave Anyway'],
      cancelId: 0,
    });
    return response === 1;
  }

  private create(): BrowserWindow {
    const { bounds, maximized } = this.remembered.last;
    const { width, height } = screen.getPrimaryDisplay().workAreaSize;
    const screens = screen.getAllDisplays().map(({ workArea }) => workArea);
    const window = new BrowserWindow({
      width: Math.min(1360, width),
      height: Math.min(860, height),
      ...(bounds && placeOnScreen(bounds, screens)),
      minWidth: 720,
      minHeight: 480,
      title: 'Three Amigos',
      ...(process.platform === 'linux' && { icon: path.join(this.productFolder, 'build/icons/256x256.png') }),
      // The page's --canvas, so that nothing flashes before it paints.
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#131418' : '#f6f6f8',
      webPreferences: {
        preload: path.join(this.productFolder, 'dist/electron/preload.cjs'),
        sandbox: true,
        contextIsolation: true,
        nodeIntegration: false,
        spellcheck: process.platform !== 'linux',
      },
    });
    if (maximized) window.maximize();
    window.on('close', (event) => {
      event.preventDefault();
      void this.close();
    });
    window.on('closed', () => {
      this.current = undefined;
      this.onPageGone();
    });
    window.webContents.on('context-menu', (_event, target) => showContextMenu(window.webContents, target));
    let crashed = 0;
    window.webContents.on('render-process-gone', () => {
      this.onPageGone();
      if (Date.now() - crashed > RELOAD_PAUSE_MS) setImmediate(() => this.page?.reload());
      crashed = Date.now();
    });
    void window.loadURL(PAGE_URL).catch(console.error);
    return window;
  }
}
