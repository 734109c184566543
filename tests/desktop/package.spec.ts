import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { extractFile, listPackage, statFile } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium } from '@playwright/test';
import { PRODUCT } from '../support/sandbox';
import { readyStory } from '../support/workspace';
import { expect, FLAGS, packaged, test } from './desktop';

test('the archive holds the bundles and every template, and nothing else', () => {
  const { resources } = packaged();
  const archive = path.join(resources, 'app.asar');
  const files = listPackage(archive, {})
    .map((file) => file.slice(1))
    .filter((file) => !statFile(archive, file).files);
  const templates = readdirSync(path.join(PRODUCT, 'templates'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => path.relative(PRODUCT, path.join(parentPath, name)));

  expect(files.filter((file) => file.startsWith('templates')).sort()).toEqual(templates.sort());
  for (const file of templates)
    expect(extractFile(archive, file), file).toEqual(readFileSync(path.join(PRODUCT, file)));
  expect(
    files.filter(
      (file) => !/^(dist.(electron|renderer|gate)|templates|build.icons|package\.json)/.test(file),
    ),
  ).toEqual([]);
  const notices = readFileSync(path.join(resources, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const name of ['react', 'gherkin-lint', '@anthropic-ai/sdk', '@fontsource-variable/inter'])
    expect(notices).toContain(`\n${name} `);
});

test('the app as shipped has its fuses set, and starts as an app even when told to be Node', async ({
  box,
}) => {
  const { program } = packaged();
  const wire = await getCurrentFuseWire(program);
  const names = [
    'RunAsNode',
    'EnableNodeOptionsEnvironmentVariable',
    'EnableNodeCliInspectArguments',
    'EnableEmbeddedAsarIntegrityValidation',
    'OnlyLoadAppFromAsar',
  ];
  expect(names.map((name) => String.fromCharCode(wire[FuseV1Options[name]]))).toEqual([
    '0',
    '0',
    '0',
    '1',
    '1',
  ]);

  await box.addStory(readyStory());
  const app = spawn(program, [...FLAGS, '--remote-debugging-port=0', box.root], {
    env: { ...box.env(), ELECTRON_RUN_AS_NODE: '1' },
  });
  const exited = once(app, 'exit');
  try {
    let output = '';
    app.stderr.on('data', (chunk) => (output += chunk));
    await expect.poll(() => output).toMatch(/ws:\S+\s/);
    const [address, host] = /ws:\/\/([^/]+)\S+/.exec(output);
    // Playwright can hang if it connects while the window is still loading its page.
    await expect
      .poll(async () => (await fetch(`http://${host}/json/list`)).text())
      .toContain(path.basename(box.root));
    const [page] = (await chromium.connectOverCDP(address, { noDefaults: true })).contexts()[0].pages();
    await expect(page.getByText('Renew a loan').first()).toBeVisible();
  } finally {
    app.kill();
    await exited;
  }
});

test('the example comes out of the archive', async ({ launch }) => {
  const { app, page } = await launch({ args: [] });
  expect(await app.evaluate(({ app }) => app.getAppPath())).toMatch(/app\.asar$/);
  await page.getByRole('button', { name: 'Open the example' }).click();
  await expect(page.getByText(/retry/i).first()).toBeVisible();
});

test('gherkin-lint’s rules come out of the archive, and follow the repository’s settings', async ({
  launch,
  box,
}) => {
  const { id } = await box.addStory(readyStory());
  const { page, send } = await launch();
  await page.getByText('Renew a loan').first().waitFor();
  const gherkin =
    'Scenario: A first renewal\n  Given a loan\n  Given a fee\n  When it is renewed\n  Then it runs 14 days';
  const brokenRules = async (settings) => {
    box.write('.gherkin-lintrc', JSON.stringify(settings));
    const findings = JSON.stringify((await send('checks.scenario', { story: id, gherkin })).value);
    return ['use-and', 'name-length', 'scenario-size'].filter((rule) => findings.includes(rule));
  };
  expect(await brokenRules({ 'use-and': 'on', 'name-length': ['on', { Scenario: 5 }] })).toEqual([
    'use-and',
    'name-length',
  ]);
  expect(await brokenRules({ 'scenario-size': ['on', { 'steps-length': { Scenario: 2 } }] })).toEqual([
    'scenario-size',
  ]);
});
