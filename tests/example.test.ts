import { expect, test } from 'vitest';
import { testWorkspace } from './support/workspace';

test('the example shows a gap in prose, a cited decision and two kinds of contradiction', async () => {
  const box = await testWorkspace({ example: true });
  const credit = await box.json(['status', 'credit']);
  expect(credit.stale).toEqual([]);
  expect(credit.blockers.map(({ message }) => message)).toEqual([
    expect.stringMatching(/14 days, as the draft says, or 30/),
    'What should happen when the delay is exactly 60 minutes?',
  ]);
  expect((await box.amigos(['status', 'credit'])).stdout).toContain('prepared beforehand');
  const { conflicts } = await box.json(['table', '--all']);
  expect(conflicts.map(({ stories }) => stories)).toEqual([['credit', 'promise']]);

  const [contradiction, gap] = credit.blockers;
  await box.amigos(['answer', contradiction.item, '--option', '1', '--as', 'Ada']);
  await box.amigos(['answer', gap.item, '0%', '--as', 'Ada']);
  await box.amigos(['accept', 'credit', '--all', '--as', 'Ada']);
  expect((await box.amigos(['approve', 'credit', '--as', 'Ada'])).status).toBe(0);
  await box.amigos(['export']);
  const feature = box.read('features/credit-a-late-delivery.feature');
  expect(feature).toContain('→ A credit must be claimed within 30 days of the delay.');
  expect(feature).toContain('is never paid out. (docs/service-terms.md:11)');
  expect(feature).toContain('Rule: When the delay is exactly 60 minutes, the credit is 0%');
  expect((await box.amigos(['verify'])).status).toBe(0);
});

test('the tour follows the workspace, whoever changes it, and the changed answer reaches the export', async () => {
  const box = await testWorkspace();
  await box.call('workspace.openExample', {});
  const stages = async () => (await box.call('workspace.tour', {})).steps.map(({ stage }) => stage).join();
  const edit = (one) => box.call('story.edit', { story: 'credit', edits: [one] });
  const answer = (item, text) => edit({ type: 'resolve', item, kind: 'answered', text });
  expect(await stages()).toBe('open,open,open,open');

  const [gap, contradiction, change] = (await box.call('workspace.tour', {})).steps;
  await box.amigos(['answer', gap.item, '0%'], { cwd: 'amigos-example' });
  await edit({ type: 'resolve', item: contradiction.item, kind: 'deferred', text: 'Later' });
  await edit({ type: 'reopen', item: change.item });
  expect(await stages()).toBe('done,open,reopened,open');
  await edit({ type: 'reopen', item: contradiction.item });
  await answer(contradiction.item, 'A credit must be claimed within 30 days of the delay.');
  await answer(change.item, 'An integrator gets at most 5 credits a month.');
  for (const item of ['c7mnth3k', 's2mnth3w']) {
    expect(await stages()).toBe('done,done,stale,open');
    await edit({ type: 'update', items: [item] });
  }

  await box.call('workspace.tamper', {});
  await box.call('workspace.tamper', {});
  expect(await stages()).toBe('done,done,done,caught');
  expect((await box.call('lock.verify', {})).ok).toBe(false);
  await box.call('lock.restore', { stories: ['disable'] });
  expect(await stages()).toBe('done,done,done,done');

  await box.call('lock.approve', { story: 'credit' });
  await box.call('lock.export', {});
  const feature = box.read('amigos-example/features/credit-a-late-delivery.feature');
  expect(feature).toMatch(/Rule: An integrator gets at most 5 credits[^]*has had 5 credits/);
  expect(feature).not.toContain('3 credits');
});

test('the tampering edit is made only in the example, and never over the user’s own', async () => {
  const file = 'features/disable-an-endpoint-that-keeps-failing.feature';
  const box = await testWorkspace({ example: true });
  expect(await box.call('workspace.tour', {})).toBeNull();
  await expect(box.call('workspace.tamper', {})).rejects.toThrow('only for the example');
  await box.call('workspace.openExample', {});
  const own = `# Mine\n${box.read(file)}`;
  box.write(`amigos-example/${file}`, own);
  await expect(box.call('workspace.tamper', {})).rejects.toThrow('no longer the example’s own');
  expect(box.read(`amigos-example/${file}`)).toBe(own);
});
