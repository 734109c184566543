import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { sandbox } from '../support/sandbox';
import { readyStory, testWorkspace } from '../support/workspace';
import { expect, FLAGS, test } from './desktop';

const titleOf = ({ root }) => `${path.basename(root)} – Three Amigos`;
const closeWindow = (app) =>
  app.evaluate(({ BrowserWindow }) => void setImmediate(() => BrowserWindow.getAllWindows()[0].close()));
const coreOf = (app) =>
  app.evaluate(
    ({ app }) =>
      app
        .getAppMetrics()
        .find(({ name, serviceName }) => /Amigos core|NodeService/.test(`${name} ${serviceName}`)).pid,
  );

test('a first run opens a folder, and the next finds it and the window as they were left', async ({
  launch,
}) => {
  const [first, second] = [sandbox(), sandbox()];
  const { app, page, pick, menu } = await launch({ args: [] });
  await pick(first.root);
  await page.getByRole('button', { name: 'Open a folder…' }).click();
  await expect(page).toHaveTitle(titleOf(first));
  expect(existsSync(path.join(first.root, 'specs/amigos.json'))).toBe(true);
  await pick(second.root);
  await menu('open-folder');
  await expect(page).toHaveTitle(titleOf(second));
  const bounds = { x: 40, y: 60, width: 900, height: 600 };
  await app.evaluate(
    ({ BrowserWindow }, bounds) => BrowserWindow.getAllWindows()[0].setBounds(bounds),
    bounds,
  );
  await app.close();

  const next = await launch({ args: [] });
  await expect(next.page).toHaveTitle(titleOf(second));
  expect(
    await next.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds()),
  ).toEqual(bounds);
  const recent = () =>
    next.app.evaluate(({ Menu }) =>
      Menu.getApplicationMenu()
        .getMenuItemById('recent')
        .submenu.items.map(({ label }) => label),
    );
  await expect.poll(recent).toEqual([second.root, first.root]);
  await next.app.evaluate(({ Menu }) =>
    Menu.getApplicationMenu().getMenuItemById('recent').submenu.items[1].click(),
  );
  await expect(next.page).toHaveTitle(titleOf(first));

  await next.menu('close-workspace');
  await expect(next.page.getByRole('heading', { name: 'Recent' })).toBeVisible();
  const canAdd = () =>
    next.app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('new-story').enabled);
  await expect.poll(canAdd).toBe(false);
  await next.menu('join');
  await expect(next.page.getByRole('dialog', { name: 'Join a team' })).toBeVisible();
  await next.page.keyboard.press('Escape');
});

test('a second launch hands its folder to the first and ends', async ({ launch, program, box }) => {
  const { app, page } = await launch();
  const other = await testWorkspace();
  const second = spawn(program, [...FLAGS, '.'], { cwd: other.root, env: box.env(), stdio: 'ignore' });
  expect(await once(second, 'exit')).toEqual([0, null]);
  await expect(page).toHaveTitle(titleOf(other));
  expect(app.windows()).toHaveLength(1);
});

test('a folder with broken settings is named, and the app still opens', async ({ launch, box }) => {
  box.write('specs/amigos.json', '{ "format": 1,\n<<<<<<< ours\n');
  const { page } = await launch();
  await expect(page.getByText(/could not be opened.*specs\/amigos\.json:2/)).toBeVisible();
  await expect(page.getByRole('button', { name: 'Open a folder…' })).toBeVisible();
});

test('closing the window saves what was just typed', async ({ launch, box }) => {
  const { app, page, menu, closed } = await launch();
  await expect(page).toHaveTitle(titleOf(box));
  await menu('new-story');
  await page.getByRole('textbox', { name: 'Draft' }).waitFor();
  // The pause after which typing is saved never ends.
  await page.evaluate(() => void (window.setTimeout = () => 0));
  await page.getByRole('textbox', { name: 'Draft' }).fill('The last words');
  await (process.platform === 'darwin' ? app.close() : closeWindow(app));
  await closed;
  expect(box.read(`specs/stories/${box.workspace.list('specs/stories')[0]}`)).toContain('The last words');
});

test('a draft that cannot be saved keeps the window open until the user gives it up', async ({
  launch,
  box,
}) => {
  const { app, page, menu } = await launch();
  await expect(page).toHaveTitle(titleOf(box));
  await menu('new-story');
  await page.getByRole('textbox', { name: 'Draft' }).waitFor();
  await app.evaluate(({ dialog }) => {
    globalThis.asked = [];
    dialog.showMessageBox = async (_window, { message }) => ({
      response: globalThis.asked.push(message) - 1,
    });
  });
  await page.evaluate(() => addEventListener('beforeunload', (event) => event.preventDefault()));
  await page.getByRole('textbox', { name: 'Draft' }).fill('Not to be lost');

  await closeWindow(app);
  await expect
    .poll(() => app.evaluate(() => globalThis.asked))
    .toEqual(['Some of what you typed is not saved.']);
  await expect(page.getByRole('textbox', { name: 'Draft' })).toHaveText('Not to be lost');
  await Promise.all([page.waitForEvent('close'), closeWindow(app)]);
  expect(box.workspace.list('specs/stories')).toHaveLength(1);
});

test('the window answers while core is stuck, and carries on after core has died', async ({
  launch,
  box,
}) => {
  await box.addStory(readyStory());
  const { app, page, menu, send } = await launch();
  await expect(page.getByText('Renew a loan').first()).toBeVisible();
  const core = await coreOf(app);
  if (process.platform !== 'win32') {
    process.kill(core, 'SIGSTOP');
    const stuck = send('workspace.state');
    await menu('shortcuts');
    await expect(page.getByRole('dialog')).toBeVisible();
    process.kill(core, 'SIGKILL');
    expect((await stuck).failure.code).toBe('core-stopped');
  } else process.kill(core);
  await expect.poll(async () => (await send('workspace.state')).value?.workspace.root).toBe(box.root);
});

test('a notice reaches the system only while the window is in the background', async ({ launch, box }) => {
  const { app, page } = await launch();
  await expect(page).toHaveTitle(titleOf(box));
  await app.evaluate(({ Notification }) => {
    globalThis.shown = [];
    Notification.isSupported = () => true;
    Notification.prototype.show = function () {
      globalThis.shown.push(this.title);
    };
  });
  for (const focused of [true, false]) {
    const broken = sandbox();
    broken.write('specs/amigos.json', '{');
    await app.evaluate(
      ({ app, BrowserWindow }, { focused, folder }) => {
        BrowserWindow.getAllWindows()[0].isFocused = () => focused;
        app.emit('second-instance', {}, [], '', { folder });
      },
      { focused, folder: broken.root },
    );
    await expect(page.getByText(broken.root)).toBeVisible();
    expect(await app.evaluate(() => globalThis.shown)).toEqual(
      focused ? [] : ['A folder could not be opened'],
    );
  }
});
