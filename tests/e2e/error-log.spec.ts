import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '../support/app';
import { readyStory } from '../support/workspace';

test('a screen that cannot be shown is logged by its lines of source, without the error’s text', async ({
  page,
  open,
  box,
}) => {
  await box.addStory(readyStory());
  const { url } = await open();
  const link = page.getByText('Renew a loan').first();
  await link.waitFor();
  await page.evaluate(() => {
    const create = document.createElement.bind(document);
    document.createElement = (name) => {
      if (name === 'input') throw new RangeError('sk-ant-secret');
      return create(name);
    };
  });
  await link.click();
  await expect(page.getByText('This could not be shown')).toBeVisible();
  const log = path.join(box.config, 'errors.log');
  const logged = () => (existsSync(log) ? readFileSync(log, 'utf8') : '');
  await expect.poll(logged).toMatch(/RangeError in page .*\n +at node_modules\/react-dom\/\S+:\d+/);
  for (const secret of ['secret', 'loan', new URL(url).pathname.slice(1, -1)])
    expect(logged()).not.toContain(secret);
});
