import { statSync } from 'node:fs';
import path from 'node:path';
import { app, dialog, nativeTheme, net, Notification, safeStorage, shell } from 'electron';
import { configFolder } from '../core/workspace/config-folder';
import { appendToErrorLog, keepErrorLog, logError } from '../core/workspace/error-log';
import { APP_ID } from './app-id';
import { confinePages, servePage } from './confine-page';
import { CoreLink } from './core-link';
import { fetchUnfollowed } from './fetch-unfollowed';
import { keyStorage } from './key-storage';
import { MainWindow } from './main-window';
import { showMenuBar, type MenuTargets } from './menu';
import { answerPage } from './page-ipc';
import { answerFetch } from './relay-fetch';
import { Remembered } from './remembered';
import type { MainServices } from './services';
import { shellEnvironment } from './shell-environment';

// Asked first, since it may name the folder in which the app keeps everything else.
const env = shellEnvironment(process.env);
const folders = { configFolder: configFolder(env), productFolder: app.getAppPath() };
keepErrorLog(folders, 'main process');
// Electron only warns of these.
process.on('unhandledRejection', (error) => {
  console.error(error);
  logError(folders, 'main process', error);
});
const ownFolder = path.join(folders.configFolder, 'desktop');
const remembered = new Remembered(path.join(ownFolder, 'window.json'));
const secrets = keyStorage(safeStorage, path.join(ownFolder, 'keys.json'));
const window = new MainWindow(folders.productFolder, remembered, () =>
  core.peer.tell('cancelAll', undefined),
);
// A notification that is collected as garbage no longer answers a click.
let notification: Notification | undefined;

const menuTargets: MenuTargets = {
  open: (folder) => void openFolder(folder),
  async openErrorLog() {
    const file = appendToErrorLog(folders.configFolder, '');
    const refusal = await shell.openPath(file);
    if (refusal) dialog.showErrorBox('The error log could not be opened', `${file}\n${refusal}`);
  },
  run(action) {
    if (window.current) return window.send({ type: 'menu', action });
    window.show();
    window.page?.once('did-finish-load', () => window.send({ type: 'menu', action }));
  },
};

const services: MainServices = {
  fetch: (request, answering) =>
    answerFetch(request.redirect === 'manual' ? fetchUnfollowed : net.fetch, request, answering),
  secretProtection: secrets.protection,
  getSecret: secrets.get,
  setSecret: ({ name, value }) => secrets.set(name, value),
  async pickFolder() {
    if (!window.current) return undefined;
    const title = 'Choose the folder for your stories';
    return (
      await dialog.showOpenDialog(window.current, { title, properties: ['openDirectory', 'createDirectory'] })
    ).filePaths[0];
  },
  announce(event) {
    window.send(event);
    if (event.type !== 'notice' || window.current?.isFocused() || !Notification.isSupported()) return;
    notification = new Notification({ title: event.title, body: event.body });
    notification.on('click', () => window.show()).show();
  },
  stateChanged(state) {
    const workspace = state.workspace?.root;
    if (workspace !== remembered.last.workspace) remembered.keep({ workspace });
    if (workspace && process.platform === 'darwin') app.addRecentDocument(workspace);
    nativeTheme.themeSource = state.profile.theme;
    showMenuBar(state, menuTargets);
  },
};
const core = new CoreLink(() => ({ ...folders, workspace: remembered.last.workspace }), env, services);

async function openFolder(folder: string | undefined): Promise<void> {
  await app.whenReady();
  window.show();
  if (folder && (await window.mayLeave())) core.peer.tell('open', folder);
}

/** The folder named on the command line. Run from source, the first argument is the app itself. */
function namedFolder(): string | undefined {
  const names = process.argv.slice(1).filter((argument) => !argument.startsWith('-'));
  const name = names[process.defaultApp ? 1 : 0];
  return name && statSync(name, { throwIfNoEntry: false })?.isDirectory() ? path.resolve(name) : undefined;
}

function quitGently(): void {
  let stopped = false;
  async function stopThenQuit(): Promise<void> {
    if (!(await window.close())) return;
    await core.stop();
    stopped = true;
    setImmediate(() => app.quit());
  }
  app.on('before-quit', (event) => {
    if (stopped) return;
    event.preventDefault();
    void stopThenQuit();
  });
  app.on('window-all-closed', () => process.platform === 'darwin' || app.quit());
}

app.setPath('userData', ownFolder);
if (app.requestSingleInstanceLock({ folder: namedFolder() })) {
  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  app.setAboutPanelOptions({
    applicationName: app.name,
    applicationVersion: app.getVersion(),
    copyright: 'MIT licence',
  });
  confinePages();
  quitGently();
  void app.whenReady().then(() => {
    servePage(folders.productFolder);
    answerPage(core, () => window.page);
    showMenuBar(undefined, menuTargets);
    app.on('activate', () => window.show());
    // Core loads while the page does.
    void core.peer;
    return openFolder(namedFolder());
  });
  app.on(
    'second-instance',
    (_event, _argv, _cwd, data) => void openFolder((data as { folder?: string } | undefined)?.folder),
  );
  app.on('open-file', (event, folder) => {
    event.preventDefault();
    void openFolder(folder);
  });
} else app.quit();
