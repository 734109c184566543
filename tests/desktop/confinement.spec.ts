import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from './desktop';

let layout;
let visits;
test.beforeEach(async () => {
  visits = [];
  layout = createServer((request, response) => response.end(String(visits.push(request.url))));
  await once(layout.listen(0, '127.0.0.1'), 'listening');
  layout.url = `http://127.0.0.1:${layout.address().port}/`;
});
test.afterEach(() => layout.close().closeAllConnections());

test('the page has no Node, no network, no inline script and no other page to go to', async ({ launch }) => {
  const { app, page, errors } = await launch();
  const preferences = await app.evaluate(({ BrowserWindow, shell }) => {
    globalThis.opened = [];
    shell.openExternal = async (url) => void globalThis.opened.push(url);
    return BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences();
  });
  expect(preferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webSecurity: true,
  });

  const found = await page.evaluate(async (url) => {
    document.head.append(
      Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }),
    );
    return {
      node: [typeof require, typeof process],
      bridge: Object.keys(window.amigos).sort(),
      inlineScript: window.ran ?? false,
      network: await fetch(url).then(
        () => true,
        () => false,
      ),
      outsideThePage: (await fetch('..%2Felectron%2Fmain.cjs')).status,
      permission: (await navigator.permissions.query({ name: 'geolocation' })).state,
    };
  }, layout.url);
  expect(found).toEqual({
    node: ['undefined', 'undefined'],
    bridge: ['beforeClose', 'call', 'cancel', 'subscribe'],
    inlineScript: false,
    network: false,
    outsideThePage: 404,
    permission: 'denied',
  });
  expect(errors.splice(0).join()).toContain('Content Security Policy');

  const secure = layout.url.replace('http', 'https');
  await page.evaluate(
    ([url, secure]) => {
      location.href = url;
      for (const link of [url, 'file:///nowhere', secure]) window.open(link);
    },
    [layout.url, secure],
  );
  await expect.poll(() => app.evaluate(() => globalThis.opened)).toEqual([secure]);
  const pages = await app.evaluate(({ webContents }) =>
    webContents.getAllWebContents().map((contents) => contents.getURL()),
  );
  expect(pages).toEqual(['amigos://app/']);
  expect(visits).toEqual([]);
});

test('core answers no other window, and no other page in its own', async ({ launch, box }) => {
  const { app, send } = await launch();
  await expect.poll(async () => (await send('workspace.state')).value.workspace?.root).toBe(box.root);
  const answers = await app.evaluate(async ({ app, BrowserWindow }, url) => {
    const ask = "amigos.call({ id: '1', name: 'workspace.state', input: {} }, () => {})";
    const [own] = BrowserWindow.getAllWindows();
    const other = new BrowserWindow({
      show: false,
      webPreferences: { preload: `${app.getAppPath()}/dist/electron/preload.cjs` },
    });
    await other.loadURL('amigos://app/');
    const fromOtherWindow = await other.webContents.executeJavaScript(ask);
    other.destroy();
    await own.loadURL(url);
    return [fromOtherWindow, await own.webContents.executeJavaScript(ask)];
  }, layout.url);
  expect(answers.map(({ failure }) => failure?.message)).toEqual(
    Array(2).fill('Three Amigos answers only to its own page.'),
  );
});
