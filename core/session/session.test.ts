import { expect, onTestFinished, test } from 'vitest';
import { lockedWorkspace } from '../../tests/support/lock';
import { testWorkspace } from '../../tests/support/workspace';

test('an open app says that its specs folder is missing, and follows it once it is named', async () => {
  const { root, git, write } = await lockedWorkspace({ signed: true, git: true });
  const { session, call } = await testWorkspace({ root, host: { kind: 'desktop' } });
  onTestFinished(() => session.close());
  const events = [];
  session.subscribe(({ type }) => events.push(type));

  git('mv', 'specs', 'spec2');
  for (const command of ['lock.verify', 'lock.keys', 'story.list'])
    await expect(call(command, {})).rejects.toThrow(/specs\/, is missing.*renamed.*\.amigos\.json/);

  write('.amigos.json', '{ "format": 1, "specs": "spec2" }');
  expect((await call('lock.keys', {})).approvers).toHaveLength(1);
  expect((await call('story.list', {})).stories).toHaveLength(1);
  expect(events).toContain('opened');

  git('mv', 'spec2', 'specs');
  git('clean', '-f', '.amigos.json');
  expect((await call('workspace.state', {})).workspace.specs).toBe('specs');
});
