import { expect, test } from 'vitest';
import { refunds, story } from '../support/refunds';
import { RULES } from '../support/rules';

test('the column that Update takes out of a table is named beforehand, and afterwards', async () => {
  const box = await refunds([RULES.early, RULES.late]);
  const { claims } = (await box.settle('50%')).story;
  await box.edit({ type: 'reword', item: claims.at(-1).id, text: 'Right on the limit, half comes back.' });
  const column = '- Notice: 48 hours → Refund: 50%';
  expect((await box.amigos(['status', story])).stdout).toContain(column);
  expect((await box.amigos(['accept', story, '--all', '--update'])).stdout).toContain(column);
});
