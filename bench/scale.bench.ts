import path from 'node:path';
import type { Page } from '@playwright/test';
import { AMIGOS, inTemporaryFolder, median, peakMegabytes, timeInTurns, type Figure } from './measure';
import { makeBacklog } from './scale/backlog';
import { answerTime, HOST, inWindow } from './scale/window';

const SIZES = { empty: 0, small: 200, large: 2000 };
type Size = keyof typeof SIZES;
const LAUNCHES = 5;
const ms = (value: number): string => `${value.toFixed(0)} ms`;

// Playwright's own waiting polls ever more slowly, which would blur the time.
function until(page: Page, condition: string): Promise<unknown> {
  const watch = `new Promise(function look(resolve) { (${condition}) ? resolve() : setTimeout(look, 10, resolve) })`;
  // The first page of a window is replaced by the app's.
  return page.evaluate(watch).catch((error: Error) => {
    if (!/context was destroyed/.test(error.message)) throw error;
    return until(page, condition);
  });
}
const usable = (page: Page): Promise<unknown> =>
  until(page, 'document.querySelector(".story-row, .backlog .empty")');
const allRead = (page: Page): Promise<unknown> =>
  until(page, '!document.body.textContent.includes("Reading stories")');

function launch(folder: string): Promise<{ usable: number; read: number }> {
  const start = performance.now();
  return inWindow(folder, async (page) => {
    await usable(page);
    const first = performance.now() - start;
    await allRead(page);
    return { usable: first, read: performance.now() - start };
  });
}

async function answers(page: Page): Promise<Figure[]> {
  await usable(page);
  await allRead(page);
  const times = { search: [] as number[], 'switching story': [] as number[], typing: [] as number[] };
  const typeInto = async (selector: string, text: string, into: number[]): Promise<void> => {
    await page.locator(selector).focus();
    for (let end = 1; end <= text.length; end++) {
      const press = (): Promise<void> => page.keyboard.press(text.charAt(end - 1));
      into.push(await answerTime(page, press, selector, text.slice(0, end)));
      // Every tenth pause is long enough for a save, which the next keys then meet.
      await page.waitForTimeout(end % 10 ? 80 : 420);
    }
  };
  await typeInto('.backlog input[type=search]', 'approve parcel kind 15', times.search);
  for (const link of (await page.locator('.sidebar-stories button').all()).slice(0, 15)) {
    const title = (await link.getAttribute('title')) ?? '';
    times['switching story'].push(await answerTime(page, () => link.click(), '.story-title input', title));
    await page.waitForTimeout(300);
  }
  await page.getByRole('tab', { name: 'Draft' }).click();
  await typeInto('.draft-editor .cm-content', 'Quick words typed at the start of a draft ', times.typing);
  return Object.entries(times).map(([name, all]) => ({
    name: `${name}, median`,
    value: median(all),
    unit: 'ms',
    limit: 100,
    detail: `slowest of ${all.length}: ${ms(Math.max(...all))}`,
  }));
}

export function measure(): Promise<Figure[]> {
  return inTemporaryFolder(async (root) => {
    const folder = (size: Size): string => path.join(root, size);
    const launches: Record<Size, { usable: number; read: number }[]> = { empty: [], small: [], large: [] };
    const sizes = Object.keys(SIZES) as Size[];
    for (const size of sizes) await makeBacklog(folder(size), SIZES[size]);
    for (let round = 0; round < LAUNCHES; round++)
      for (const size of sizes) launches[size].push(await launch(folder(size)));
    const time = (size: Size, mark: 'usable' | 'read'): number =>
      median(launches[size].map((each) => each[mark]));
    const status = (size: Size): { args: string[]; cwd: string } => ({
      args: [AMIGOS, 'status'],
      cwd: folder(size),
    });
    const listing = timeInTurns({ small: status('small'), large: status('large') }, 3);
    const memory = { small: peakMegabytes(status('small')), large: peakMegabytes(status('large')) };
    const ratio = (name: string, large: number, small: number, limit: number, unit = 'ms'): Figure => ({
      name,
      value: large / small,
      unit: '×',
      limit,
      detail: `${large.toFixed(0)} against ${small.toFixed(0)} ${unit}`,
    });
    return [
      ratio(
        `usable window of ${HOST}, 2,000 stories to none`,
        time('large', 'usable'),
        time('empty', 'usable'),
        2,
      ),
      ...(await inWindow(folder('large'), answers)),
      ratio('every story read in the window, 2,000 to 200', time('large', 'read'), time('small', 'read'), 10),
      ratio('time of amigos status, 2,000 to 200', listing.large, listing.small, 10),
      ratio('memory of amigos status, 2,000 to 200', memory.large, memory.small, 10, 'MB'),
    ];
  });
}
