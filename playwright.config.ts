import { defineConfig } from '@playwright/test';
import { findBrowser } from './scripts/find-browser';

export default defineConfig({
  reporter: 'list',
  timeout: 240_000,
  expect: { timeout: 30_000 },
  workers: 1,
  forbidOnly: true,
  globalSetup: './tests/support/build-once.ts',
  use: { viewport: { width: 1360, height: 860 }, actionTimeout: 30_000 },
  projects: [
    {
      name: 'browser',
      testDir: 'tests/e2e',
      testMatch: '*.spec.ts',
      use: { launchOptions: { executablePath: findBrowser() } },
    },
    { name: 'desktop', testDir: 'tests/desktop', testMatch: '*.spec.ts' },
  ],
});
