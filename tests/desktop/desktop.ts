import { cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { flipFuses, FuseV1Options, FuseVersion } from '@electron/fuses';
import { _electron } from '@playwright/test';
import { expect, OFFLINE_FLAGS, test as base, watchForErrors } from '../support/app';
import { PRODUCT } from '../support/sandbox';

export { expect };

const LAYOUTS = {
  linux: { folder: /^linux.*-unpacked$/, program: 'three-amigos', resources: 'resources' },
  win32: { folder: /^win.*-unpacked$/, program: 'Three Amigos.exe', resources: 'resources' },
  darwin: {
    folder: /^mac/,
    program: 'Three Amigos.app/Contents/MacOS/Three Amigos',
    resources: 'Three Amigos.app/Contents/Resources',
  },
};
const layout = LAYOUTS[process.platform];

/** The app as electron-builder left it. */
export function packaged() {
  const release = path.join(PRODUCT, 'release');
  const folder = path.join(
    release,
    readdirSync(release).find((name) => layout.folder.test(name)),
  );
  return {
    folder,
    program: path.join(folder, layout.program),
    resources: path.join(folder, layout.resources),
  };
}

// Chromium does not start as root with its sandbox on.
export const FLAGS = [
  ...OFFLINE_FLAGS,
  '--disable-gpu',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

export const test = base.extend({
  /** A copy outside the checkout. Playwright gets in through the inspector, so that one fuse is flipped back. */
  program: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = mkdtempSync(path.join(tmpdir(), 'amigos-app-'));
      cpSync(packaged().folder, folder, { recursive: true, verbatimSymlinks: true });
      const program = path.join(folder, layout.program);
      await flipFuses(program, {
        version: FuseVersion.V1,
        resetAdHocDarwinSignature: true,
        [FuseV1Options.EnableNodeCliInspectArguments]: true,
      });
      await use(program);
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
    { scope: 'worker' },
  ],

  /** Starts the app as the user of `box`, by default on its folder. */
  launch: async ({ program, box }, use) => {
    const launched = [];
    await use(async ({ args = [box.root], env, flags = FLAGS } = {}) => {
      const app = await _electron.launch({
        executablePath: program,
        args: [...flags, ...args],
        env: { ...box.env(), ...env },
      });
      // On the Node of an older Electron, Playwright fails to load the module and passes its error on instead.
      await app.evaluate((electron) => {
        if (electron instanceof Error)
          Object.setPrototypeOf(electron, process.mainModule.require('electron'));
      });
      const closed = new Promise((resolve) => app.once('close', resolve));
      const page = await app.firstWindow();
      page.setDefaultTimeout(30_000);
      launched.push({ app, errors: watchForErrors(page) });
      await page.getByRole('main').waitFor();
      return {
        app,
        page,
        closed,
        errors: launched.at(-1).errors,
        /** Runs a command through the preload, as the page would. */
        send: (name, input = {}) =>
          page.evaluate(
            (request) => window.amigos.call({ id: crypto.randomUUID(), ...request }, () => undefined),
            { name, input },
          ),
        menu: (id) =>
          app.evaluate(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click(), id),
        /** Answers the system's folder dialog from now on. */
        pick: (folder) =>
          app.evaluate(
            ({ dialog }, folder) => void (dialog.showOpenDialog = async () => ({ filePaths: [folder] })),
            folder,
          ),
      };
    });
    for (const { app } of launched) await app.close();
    expect(
      launched.flatMap(({ errors }) => errors),
      'errors on the page',
    ).toEqual([]);
  },
});
