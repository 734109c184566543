import { expectAccessible, test } from '../support/app';
import { walkWithModel } from './walk-model';
import { visitExample, walk } from './walk-steps';

test.describe('from a bare folder', () => {
  test.use({ contents: 'none' });

  test('a story goes from draft to locked feature file with the built-in reviewer', async ({
    page,
    box,
    open,
  }) => {
    test.slow();
    box.git('init');
    await open();
    await page.getByRole('heading', { name: 'Three Amigos' }).waitFor();
    await expectAccessible(page);
    await visitExample(page);
    await page.getByRole('button', { name: 'Start in this folder' }).click();
    await walk(page, box);
  });
});

test('a story goes from draft to locked feature file with a model', async ({ page, box, open }) => {
  test.slow();
  await walkWithModel(box, async (env) => {
    await open({ env });
    return page;
  });
});
