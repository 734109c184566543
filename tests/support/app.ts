import { test as base, expect } from '@playwright/test';
import axe from 'axe-core';
import { isolateEnvironment, removeTemporaryFolders, sandbox } from './sandbox';
import { startServe } from './serve';
import { testWorkspace } from './workspace';

export { expect };

/** Collects uncaught errors and whatever the content security policy blocked. */
export function watchForErrors(page) {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (message.type() === 'error' && /Content Security Policy/i.test(message.text()))
      errors.push(message.text());
  });
  return errors;
}

/** Chromium calls its makers in the background; with these it can reach nothing but loopback. */
export const OFFLINE_FLAGS = [
  '--disable-background-networking',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
];

export const test = base.extend({
  launchOptions: [
    ({ launchOptions }, use) => use({ ...launchOptions, args: OFFLINE_FLAGS }),
    { scope: 'worker' },
  ],

  isolated: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      isolateEnvironment();
      await use();
      removeTemporaryFolders();
    },
    { auto: true },
  ],

  /** What the sandbox holds at first: 'empty' (a new workspace), 'example' or 'none' (a bare folder). */
  contents: ['empty', { option: true }],

  box: async ({ isolated: _isolated, contents }, use) =>
    use(contents === 'none' ? sandbox() : await testWorkspace({ example: contents === 'example' })),

  /** Serves `box` (or `options.box`) with `options.env` added, and opens the page on it. */
  open: async ({ page, box }, use) => {
    const servers = [];
    const errors = watchForErrors(page);
    await use(async (options = {}) => {
      const server = await startServe(options.box ?? box, options);
      servers.push(server);
      await page.goto(server.url);
      return server;
    });
    await Promise.all(servers.map((server) => server.stop()));
    expect(errors, 'errors on the page').toEqual([]);
  },
});

/** Fails on whatever axe rates serious or critical in the page as it stands. */
export async function expectAccessible(page) {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  const violations = await page.evaluate(async () => {
    // Colours in mid-fade would be measured as too faint.
    const ending = document
      .getAnimations()
      .filter(({ effect }) => effect.getComputedTiming().endTime < Infinity);
    await Promise.allSettled(ending.map(({ finished }) => finished));
    return (await window.axe.run({ resultTypes: ['violations'] })).violations;
  });
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
  expect(serious, 'accessibility problems').toEqual([]);
}
