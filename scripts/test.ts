import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { findBrowser } from './find-browser';
import { hasDisplay, isRoot, run } from './run';
import { readCucumber, readPlaywright, readVitest, type Tally } from './test-reports';

const reports = mkdtempSync(path.join(tmpdir(), 'amigos-reports-'));

function check(succeeded: boolean): Tally {
  return { passed: Number(succeeded), failed: Number(!succeeded), skipped: [] };
}

function cannotRun(why: string): Tally {
  console.error(why);
  return check(false);
}

/** A runner that crashes, or finds no test, fails even though no test did. */
function suite(name: string, read: (json: string) => Tally, start: (report: string) => boolean): Tally {
  const report = path.join(reports, `${name}.json`);
  const succeeded = start(report);
  const json = existsSync(report) ? readFileSync(report, 'utf8') : '';
  const tally = json ? read(json) : check(false);
  return { ...tally, failed: tally.failed || Number(!succeeded || tally.passed === 0) };
}

function vitest(project: string): Tally {
  return suite(project, readVitest, (report) =>
    run(`vitest run --project ${project} --reporter=default --reporter=json --outputFile.json="${report}"`),
  );
}

function playwright(project: string, wrapper = ''): Tally {
  return suite(project, readPlaywright, (report) =>
    run(`${wrapper}playwright test --project ${project} --reporter=list,json`, {
      PLAYWRIGHT_JSON_OUTPUT_FILE: report,
    }),
  );
}

async function provideBrowser(): Promise<boolean> {
  const { chromium } = await import('@playwright/test');
  if (findBrowser() || existsSync(chromium.executablePath())) return true;
  console.log('Installing a browser…');
  const fromDebian = (): boolean =>
    isRoot() &&
    existsSync('/etc/debian_version') &&
    run('apt-get update -qq && apt-get install -qq -y chromium');
  return (fromDebian() && Boolean(findBrowser())) || run('playwright install chromium');
}

const SUITES: Record<string, () => Tally | Promise<Tally>> = {
  lint: () => check(run('npm run --silent lint')),
  types: () => check(run('npm run --silent typecheck')),
  unit: () => vitest('unit'),
  flows: () => vitest('flows'),
  install: () => vitest('install'),
  locks: () => check(run('node dist/cli/amigos.js verify')),
  acceptance: () =>
    suite('acceptance', readCucumber, (report) => run(`cucumber-js --format "\\"json\\":\\"${report}\\""`)),
  browser: async () =>
    (await provideBrowser())
      ? playwright('browser')
      : cannotRun(
          'No browser could be installed. Install Chrome or Chromium, or name one in AMIGOS_TEST_BROWSER.',
        ),
  desktop: () =>
    run('tsx scripts/package.ts dir')
      ? playwright(
          'desktop',
          hasDisplay() ? '' : 'xvfb-run --auto-servernum --server-args="-screen 0 1600x1000x24" ',
        )
      : cannotRun(
          'The app could not be packaged. Without Electron’s download, name an unpacked one in ELECTRON_OVERRIDE_DIST_PATH.',
        ),
  corpus: () =>
    process.env.AMIGOS_CORPUS
      ? vitest('corpus')
      : cannotRun('Name the folder of the corpus in AMIGOS_CORPUS.'),
};

const names =
  process.argv.length > 2
    ? process.argv.slice(2)
    : ['lint', 'types', 'unit', 'flows', 'locks', 'acceptance', 'browser', 'install'];
const results = new Map<string, Tally>();
if (run('tsx scripts/build.ts')) {
  process.env.AMIGOS_BUILT = '1';
  for (const name of names) {
    console.log(`\n== ${name}`);
    results.set(
      name,
      (await SUITES[name]?.()) ?? cannotRun(`The suites are ${Object.keys(SUITES).join(', ')}.`),
    );
  }
} else results.set('build', check(false));
rmSync(reports, { recursive: true });

console.log();
for (const [name, { passed, failed, skipped }] of results) {
  console.log(`${name.padEnd(11)} ${failed ? `FAILED ${failed} of ${passed + failed}` : `ok (${passed})`}`);
  for (const test of skipped) console.log(`  SKIPPED ${test}`);
}
const total = (count: 'passed' | 'failed'): number =>
  [...results.values()].reduce((sum, tally) => sum + tally[count], 0);
console.log(`${total('passed')} passed, ${total('failed')} failed`);
process.exitCode = total('failed') > 0 ? 1 : 0;
