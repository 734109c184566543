import { app, protocol, session, shell } from 'electron';
import { readPageFile } from '../core/pages/page-files';

const SCHEME = 'amigos';
export const PAGE_URL = `${SCHEME}://app/`;

function openInBrowser(url: string): void {
  if (url.startsWith('https://')) void shell.openExternal(url);
}

/** Must run before the app is ready. */
export function confinePages(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.on('will-navigate', (event, url) => {
      if (url !== PAGE_URL) event.preventDefault();
    });
    contents.setWindowOpenHandler(({ url }) => {
      openInBrowser(url);
      return { action: 'deny' };
    });
  });
}

export function servePage(productFolder: string): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const file =
      url.startsWith(PAGE_URL) && (await readPageFile(productFolder, new URL(url).pathname.slice(1)));
    return file
      ? new Response(new Uint8Array(file.body), { headers: file.headers })
      : new Response('', { status: 404 });
  });
  const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(isAllowed(permission)),
  );
  session.defaultSession.setPermissionCheckHandler((_contents, permission) => isAllowed(permission));
  // On Linux, Chromium would fetch dictionaries from its makers.
  if (process.platform === 'linux') {
    session.defaultSession.setSpellCheckerLanguages([]);
    session.defaultSession.setSpellCheckerEnabled(false);
  }
}
