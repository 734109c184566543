import { spawnSync } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createDispatcher } from '../../core/api/dispatcher';
import { Session } from '../../core/session/session';
import { initWorkspace } from '../../core/workspace/init';
import { callThrough } from '../../shared/api/transport';
import { loans } from '../briefs/loans';
import { ADDRESS, hostRepository, stubbornServer } from '../support/git-host';
import { PRODUCT, sandbox } from '../support/sandbox';

function newcomer(kind = 'browser', box = sandbox()) {
  const where = kind === 'desktop' ? { pickFolder: async () => box.root } : { folder: box.root };
  const call = callThrough(
    createDispatcher(
      new Session({ kind, configFolder: box.config, productFolder: PRODUCT, env: {}, ...where }),
    ),
  );
  const clone = (address = ADDRESS, options?) => call('git.clone', { address }, options);
  return { ...box, call, clone, files: () => readdirSync(box.root).sort() };
}

it.each(['browser', 'desktop'])(
  'clones a pasted page in the %s, and finds that copy the second time',
  async (kind) => {
    hostRepository(await loans());
    const user = newcomer(kind);
    const steps = [];
    const cloned = await user.clone('https://github.com/acme/library/issues/7', {
      onProgress: (one) => steps.push(one),
    });
    expect(cloned).toEqual({ folder: path.join(user.root, 'library'), wasThere: false, workspaces: ['.'] });
    expect(steps.length).toBeGreaterThan(1);
    await user.call('git.openClone', {});
    expect((await user.call('story.list', {})).stories).toMatchObject([{ id: 'loan' }]);
    expect(await user.call('git.status', {})).toMatchObject({ branch: 'main', published: true, changes: [] });
    expect(await user.clone()).toEqual({ ...cloned, wasThere: true });
    expect(user.files()).toEqual(['library']);
  },
);

it('leaves alone a folder or a link of that name, and removes what a crash left', async () => {
  const team = await loans();
  hostRepository(team);
  const user = newcomer();
  symlinkSync(team.root, path.join(user.root, 'library'));
  user.write('library-2/mine.txt', 'Mine');
  user.write(`.amigos-clone-${spawnSync(process.execPath, ['-v']).pid}-abcdef/clone/half`, '');
  expect((await user.clone()).folder).toBe(path.join(user.root, 'library-3'));
  expect(user.files()).toEqual(['library', 'library-2', 'library-3']);
});

it('does not clone into another repository', async () => {
  hostRepository(await loans());
  const user = newcomer();
  user.git('init');
  await expect(user.clone()).rejects.toThrow('within another repository');
  expect(user.files()).toEqual(['.git']);
});

it('offers the workspaces of a large repository, and opens no other folder', async () => {
  const team = sandbox();
  await initWorkspace(path.join(team.root, 'apps/billing'));
  await initWorkspace(path.join(team.root, 'apps/loans'), { specs: 'docs/specs' });
  hostRepository(team);
  const user = newcomer();
  await expect(user.call('git.openClone', {})).rejects.toThrow('not in the last clone');
  expect((await user.clone()).workspaces).toEqual(['apps/billing', 'apps/loans']);
  for (const workspace of ['.', '..', 'apps'])
    await expect(user.call('git.openClone', { workspace })).rejects.toThrow('not in the last clone');
  expect((await user.clone('github.com/acme/library/tree/main/apps/loans/docs')).workspaces).toEqual([
    'apps/loans',
  ]);
});

it('keeps nothing when it is cancelled, and hangs up', async () => {
  const server = await stubbornServer();
  const user = newcomer();
  const stop = new AbortController();
  const cloning = user.clone(server.address, { signal: stop.signal });
  await server.asked;
  expect(user.files()).toHaveLength(1);
  stop.abort();
  await expect(cloning).rejects.toMatchObject({ code: 'cancelled' });
  await server.left;
  expect(user.files()).toEqual([]);
});

it.each([401, 404])('keeps nothing when the host answers %i', async (status) => {
  const user = newcomer();
  await expect(user.clone((await stubbornServer(status)).address)).rejects.toMatchObject({
    code: 'not-signed-in',
  });
  expect(user.files()).toEqual([]);
});

it('says that there is no git', async () => {
  const { address } = await stubbornServer(404);
  vi.stubEnv('PATH', sandbox().root);
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(newcomer().clone(address)).rejects.toMatchObject({ code: 'no-git' });
});
