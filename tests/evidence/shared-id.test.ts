import { expect, test } from 'vitest';
import { lockedWorkspace } from '../support/lock';

test('two stories with one scenario id are refused, since their results could not be told apart', async () => {
  const box = await lockedWorkspace();
  const { scenarios, claims, draft } = box.story(box.id);
  await box.addStory({ id: 'copy', title: 'A copy', draft, claims, scenarios });
  await box.call('lock.approve', { story: 'copy' });
  await box.call('lock.export', {});
  expect(await box.amigos(['prove', '--run', 'node -v {report}'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`@scn-${scenarios[0].id} is in features/a-copy.feature too`),
  });
});
