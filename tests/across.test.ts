import { expect, test } from 'vitest';
import { cancelling, perks } from './support/across';
import { testWorkspace } from './support/workspace';

test('a contradiction is listed, tried and settled from the command line', async () => {
  const { amigos, addStory, call } = await testWorkspace();
  await addStory({ id: 'aaa', ...cancelling() });
  await call('lock.approve', { story: 'aaa', as: 'Olive' });
  await addStory({ id: 'bbb', ...perks({ outcomes: [{ name: 'Money back' }] }) });
  expect(await amigos(['table', '--all'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('No two stories’ tables'),
  });

  expect((await amigos(['rules', 'names', 'Refund', 'Money back', '--same'])).status).toBe(0);
  const all = await amigos(['table', '--all', '--json']);
  expect(all.status).toBe(1);
  expect(JSON.parse(all.stdout)).toMatchObject({
    tables: [
      { story: 'aaa', rules: 2 },
      { story: 'bbb', rules: 4 },
    ],
    conflicts: [{ stories: ['aaa', 'bbb'], example: { Tier: 'gold' } }],
  });
  const trial = () => amigos(['rules', 'try', 'money back', 'Tier=gold', 'Notice=36 hours']);
  expect(await trial()).toMatchObject({ status: 1, stdout: expect.stringMatching(/^The rules disagree/) });

  expect((await amigos(['rules', 'settle', 'bbb', 'aaa', 'yield'])).stdout).toContain('It is ready');
  expect(await trial()).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Refund: 50%\n.*Approved by Olive/s),
  });
  expect((await amigos(['table', 'aaa', '--all'])).status).toBe(2);
});
