// Run after changing build/icon.svg: npx tsx scripts/draw-icon.ts
import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findBrowser } from './find-browser';

const browser = await chromium.launch({
  executablePath: findBrowser(),
  args: ['--host-resolver-rules=MAP * ~NOTFOUND', '--no-proxy-server'],
});
const page = await browser.newPage();
await page.setContent(`<body style="margin: 0">${readFileSync('build/icon.svg', 'utf8')}</body>`);
for (const [path, size] of [
  ['build/icon.png', 1024],
  ...[32, 64, 128, 256, 512].map((size) => [`build/icons/${size}x${size}.png`, size] as const),
] as const) {
  await page.setViewportSize({ width: size, height: size });
  await page.screenshot({ path, omitBackground: true });
}
await browser.close();
