import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { PRODUCT, temporaryFolder } from '../support/sandbox';
import { readyStory } from '../support/workspace';
import { expect, test } from './desktop';

test('a backlog comes in from a file, and a report goes out to one', async ({ launch }) => {
  const { app, page, menu } = await launch();
  await page.getByRole('heading', { name: 'Stories', exact: true }).waitFor();
  await menu('import');
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: 'Choose files…' }).click(),
  ]);
  await chooser.setFiles(path.join(PRODUCT, 'core/import/fixtures/azure.csv'));
  await page.getByRole('button', { name: 'Import 2 stories' }).click();

  const file = path.join(temporaryFolder(), 'report.html');
  // Answers the system's save dialog.
  await app.evaluate(
    ({ session }, file) =>
      void session.defaultSession.once('will-download', (_event, item) => item.setSavePath(file)),
    file,
  );
  await page.getByRole('button', { name: 'Save a report of all stories' }).click();
  await expect.poll(() => existsSync(file) && readFileSync(file, 'utf8')).toContain('Reserve a book');
});

test('the gate script comes out of the archive, and runs on plain Node', async ({ launch, box }) => {
  box.git('init');
  const { id } = await box.addStory(readyStory());
  await box.amigos(['approve', id, '--defer-open', 'Later']);
  await box.amigos(['export']);
  const { page, send } = await launch();
  await page.getByText('Renew a loan').first().waitFor();

  expect((await send('guard.install', { only: ['git'] })).failure).toBeUndefined();
  const verdict = execFileSync(process.execPath, ['specs/gate.cjs', 'verify', '--json'], {
    cwd: box.root,
    env: box.env(),
  });
  expect(JSON.parse(verdict)).toMatchObject({ ok: true, scenarios: 2 });
});

test('started from a dock, the app has the key and the settings folder of the shell', async ({ launch }) => {
  test.skip(process.platform === 'win32', 'Windows gives every program the user’s variables.');
  const [HOME, settings] = [temporaryFolder(), temporaryFolder()];
  writeFileSync(
    path.join(HOME, '.bash_profile'),
    `export ANTHROPIC_API_KEY=made-up ANTHROPIC_BASE_URL=http://127.0.0.1:1 AMIGOS_CONFIG_DIR='${settings}'`,
  );
  const { send } = await launch({
    env: { HOME, SHELL: '/bin/bash', TERM: undefined, AMIGOS_CONFIG_DIR: undefined },
  });
  expect(JSON.stringify(await send('personas.status'))).toContain('"environment"');
  await send('workspace.setProfile', { name: 'Ada' });
  expect(readFileSync(path.join(settings, 'settings.json'), 'utf8')).toContain('Ada');
});

test('at launch, the page tells what an interrupted save left alone', async ({ launch, box }) => {
  const first = await launch();
  await first.page.getByRole('heading', { name: 'Stories', exact: true }).waitFor();
  await first.app.close();
  box.write('features/loans.feature', 'Feature: Edited since\n');
  box.write('specs/.scratch/staged-0', 'Feature: Loans\n');
  box.write('specs/.scratch/journal.json', '[{"file":"features/loans.feature","staged":"staged-0"}]');
  const { page } = await launch({ args: [] });
  await expect(page.getByText(/Left alone.*features\/loans\.feature/)).toBeVisible();
});

test('the Help menu opens the error log, with the main process’s errors and none of their text', async ({
  launch,
  box,
}) => {
  const { app, menu } = await launch();
  await app.evaluate(({ Menu, shell }) => {
    shell.openPath = async (file) => {
      shell.openPath = () => Promise.resolve(void (globalThis.opened = file));
      throw new RangeError('sk-ant-secret');
    };
    Menu.getApplicationMenu().getMenuItemById('error-log').click();
  });
  await menu('error-log');
  const log = path.join(box.config, 'errors.log');
  expect(await app.evaluate(() => globalThis.opened)).toBe(log);
  await expect
    .poll(() => readFileSync(log, 'utf8'))
    .toMatch(/RangeError in main process .*\n +at electron.main\.ts:\d+/);
  expect(readFileSync(log, 'utf8')).not.toContain('secret');
});
