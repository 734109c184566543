import { expect, it } from 'vitest';
import { item, testWorkspace } from '../support/workspace';

it('export writes one page of what was approved, and retiring the story removes it', async () => {
  const box = await testWorkspace({ example: true });
  const edit = (...edits) => box.call('story.edit', { story: 'retry', edits });
  const other = await box.addStory({
    title: 'Sign <b>each</b> delivery',
    claims: [item({ text: 'It is signed' })],
  });
  await edit({ type: 'details', dependsOn: [other.id] });
  await box.call('briefs.saveSettings', { authorities: [['api.yaml', 'docs']] });
  await box.call('lock.approve', { story: 'retry', deferOpen: 'After the pilot' });
  await edit({ type: 'add-statement', list: 'invariants', text: 'Not approved yet' });
  await box.call('lock.export', {});

  const page = box.read('specs/hand-off/retry.md');
  for (const words of [
    'As an integrator, I want failed webhook deliveries to be retried',
    '- We give up after 5 attempts\n  - The fifth attempt fails too (`@scn-lasttry`)',
    '### Retry policy',
    '## Set-up notes\n\n- Tests move a fake clock',
    '## Invariants\n\n- A restart of the service',
    '## Out of scope\n\n- Replaying a delivery by hand',
    '- How long do we wait between two attempts? (After the pilot)',
    `## Depends on\n\n- Sign \\<b>each\\</b> delivery (\`@story-${other.id}\`)`,
    '2. api.yaml, docs',
    'say so in writing',
    'amigos brief new retry',
    '## Done when',
  ])
    expect(page).toContain(words);
  expect(page).not.toContain('Not approved yet');

  await box.call('lock.retire', { story: 'retry', reason: 'Dropped' });
  expect(box.workspace.readText('specs/hand-off/retry.md')).toBeNull();
});

it('adds the snippet to an agent’s file once, and keeps the rest', async () => {
  const box = await testWorkspace();
  box.write('AGENTS.md', '# Ours\r\n\r\nUse tabs.');
  const add = () => box.call('briefs.addSnippet', { file: 'AGENTS.md' });
  expect([(await add()).changed, (await add()).changed]).toEqual([true, false]);
  const { snippet } = await box.call('briefs.settings', {});
  expect(box.read('AGENTS.md')).toBe(`# Ours\n\nUse tabs.\n\n${snippet}`.replaceAll('\n', '\r\n'));
});
