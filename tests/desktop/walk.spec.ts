import { walkWithModel } from '../e2e/walk-model';
import { visitExample, walk } from '../e2e/walk-steps';
import { test } from './desktop';

test.describe('from the first launch', () => {
  test.use({ contents: 'none' });

  test('a story goes from draft to locked feature file with the built-in reviewer', async ({
    box,
    launch,
  }) => {
    test.slow();
    box.git('init');
    const { page, pick } = await launch({ args: [] });
    await visitExample(page);
    await pick(box.root);
    await page.getByRole('button', { name: 'Open a folder…' }).click();
    await walk(page, box);
  });
});

test('a story goes from draft to locked feature file with a model', async ({ box, launch }) => {
  test.slow();
  await walkWithModel(box, async (env) => (await launch({ env })).page);
});
