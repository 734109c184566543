import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { askStandIn, QUESTION } from '../../tests/support/ask-stand-in';
import { modelServer } from '../../tests/support/model-server';
import { testWorkspace } from '../../tests/support/workspace';

const schema = z.object({ pattern: z.string(), rows: z.array(z.array(z.string().max(9)).max(2)).max(2) });
const bounded = { ...QUESTION, schema };

test.each([
  ['azure', 'https://example.openai.azure.com/openai/v1', 1],
  ['gemini', 'https://example.googleapis.com/v1beta/openai', 1],
  ['azure', undefined, 3],
  ['gemini', undefined, 2],
])('%s at %s is answered after %i requests', async (service, address, requests) => {
  const { server, ask } = await askStandIn('openai-compatible', { service, address });
  expect(await ask(bounded)).toMatchObject({ value: { pattern: '', rows: [] }, notes: [] });
  expect(server.requests).toHaveLength(requests);
});

test('an answer is held to the bounds that the server was spared', async () => {
  const respond = () => ({ json: { rows: [[], [], []] } });
  const { ask } = await askStandIn('openai-compatible', { service: 'gemini', respond });
  await expect(ask(bounded)).rejects.toThrow(/rows: Too big/);
});

test('a local server gets the bounds, the older name of the limit, and the schema in the prompt', async () => {
  const { server, ask } = await askStandIn('openai-compatible');
  await ask(bounded);
  const [{ body, text }] = server.requests;
  expect(body).toMatchObject({ max_tokens: 1000 });
  expect(body.response_format.json_schema.schema.properties.rows.maxItems).toBe(2);
  expect(text).toContain(JSON.stringify(body.response_format.json_schema.schema));
});

test('a limit that the server finds too large is lowered, and not raised again', async () => {
  const respond = () => ({ text: '{', stop: 'length' });
  const { server, ask } = await askStandIn('openai-compatible', {
    service: 'small',
    maxTokens: 16_000,
    respond,
  });
  await expect(ask()).rejects.toThrow('cut off at 4,000 tokens');
  expect(server.requests.map(({ body }) => body.max_tokens)).toEqual([16_000, 8000, 4000]);
});

async function workspaceOn(options, env) {
  const server = await modelServer(undefined, options);
  onTestFinished(server.close);
  const box = await testWorkspace({ host: { env: { ...server.env, ...env } } });
  await box.addStory({ id: 'loan', draft: 'A loan can be renewed twice.' });
  return {
    server,
    configure: (settings) => box.call('personas.configure', settings),
    list: () => box.call('personas.listModels', { provider: 'anthropic' }),
    refine: () => box.call('personas.refine', { story: 'loan', seats: ['ba'] }),
  };
}

test('a key of several workspaces works once one is named, and until then says so', async () => {
  const { configure, list, refine } = await workspaceOn({ workspace: 'wrkspc_7' });
  const needsOne = { code: 'model-workspace', message: expect.stringContaining('--anthropic-workspace') };
  await expect(list()).rejects.toMatchObject(needsOne);
  await expect(refine()).rejects.toMatchObject(needsOne);
  await configure({ anthropicWorkspace: 'wrkspc_8' });
  await expect(list()).rejects.toMatchObject(needsOne);
  await configure({ anthropicWorkspace: ' wrkspc_7 ' });
  expect(await list()).toHaveLength(3);
  expect((await refine()).turns).toHaveLength(1);
});

test('the workspace may come from the environment, and goes to no other server', async () => {
  const { server, configure, list, refine } = await workspaceOn({}, { ANTHROPIC_WORKSPACE_ID: 'wrkspc_7' });
  await list();
  await refine();
  await configure({ endpoint: server.endpoint, default: { provider: 'openai-compatible', model: 'local' } });
  await refine();
  expect(server.requests.map(({ headers }) => headers['anthropic-workspace-id'])).toEqual([
    'wrkspc_7',
    undefined,
  ]);
});

test.each([
  [{}, 32_000],
  [{ default: { provider: 'anthropic', model: 'claude-opus-5-6', effort: 'max' } }, 64_000],
  [{ maxTokens: 900 }, 900],
])('with %j, reasoning and answer get %i tokens', async (settings, limit) => {
  const { server, configure, refine } = await workspaceOn();
  await configure(settings);
  await refine();
  expect(server.requests[0].body.max_tokens).toBe(limit);
});
