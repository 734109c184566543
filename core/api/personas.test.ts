import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DRAFT } from '../../tests/support/model-round';
import { modelServer } from '../../tests/support/model-server';
import { testWorkspace } from '../../tests/support/workspace';

async function withoutKey() {
  const server = await modelServer();
  onTestFinished(server.close);
  return { server, ...(await testWorkspace({ host: { env: { ANTHROPIC_BASE_URL: server.url } } })) };
}

const everythingIn = (folder) =>
  readdirSync(folder, { withFileTypes: true })
    .map((entry) => (entry.isDirectory() ? everythingIn : readFileSync)(path.join(folder, entry.name)))
    .join('\n');

test('a key switches the personas to a model, and shows in no answer and no file', async () => {
  const { server, call, addStory, root, config } = await withoutKey();
  await addStory({ id: 'loan', draft: DRAFT });
  expect((await call('personas.status', {})).reviewers.ba).toBe('built-in');
  expect(await call('personas.preview', { story: 'loan', seat: 'ba' })).toBeNull();

  const seen = [await call('personas.setKey', { provider: 'anthropic', key: ` ${server.key}\n` })];
  expect(seen[0]).toMatchObject({ keys: { anthropic: 'stored' }, protection: 'memory' });
  seen.push(await call('personas.configure', seen[0].settings));
  seen.push(await call('personas.refine', { story: 'loan' }, { onProgress: (event) => seen.push(event) }));
  expect(server.requests).toHaveLength(3);
  expect(JSON.stringify(seen) + everythingIn(root) + everythingIn(config)).not.toContain(server.key);

  expect((await call('personas.setKey', { provider: 'anthropic', key: null })).reviewers.ba).toBe('built-in');
});

test('the connection test lists usable models, or says that the key is bad', async () => {
  const { server, call } = await withoutKey();
  const list = () => call('personas.listModels', { provider: 'anthropic' });
  await expect(list()).rejects.toMatchObject({ code: 'no-model' });
  await call('personas.setKey', { provider: 'anthropic', key: 'sk-wrong' });
  await expect(list()).rejects.toMatchObject({ code: 'model-bad-key' });
  await call('personas.setKey', { provider: 'anthropic', key: server.key });
  expect((await list()).map(({ id, efforts }) => [id, efforts.length])).toEqual([
    ['claude-opus-5-6', 4],
    ['claude-sonnet-5-6', 4],
    ['claude-haiku-4-5', 0],
  ]);
});

test('a server’s key does not follow a change of address', async () => {
  const [first, second] = [await withoutKey(), await withoutKey()];
  await first.call('personas.configure', { endpoint: first.server.endpoint });
  await first.call('personas.setKey', { provider: 'openai-compatible', key: first.server.key });
  const { keys } = await first.call('personas.configure', { endpoint: second.server.endpoint });
  expect(keys['openai-compatible']).toBe('none');
});
