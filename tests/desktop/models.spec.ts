import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import path from 'node:path';
import { modelServer } from '../support/model-server';
import { PRODUCT } from '../support/sandbox';
import { readyStory } from '../support/workspace';
import { expect, FLAGS, test } from './desktop';

let model;
test.beforeEach(async () => void (model = await modelServer()));
test.afterEach(() => model.close());

test('a key is usable at once, and is in no file and no answer as plain text', async ({ launch, box }) => {
  const options = { env: { ANTHROPIC_BASE_URL: model.url }, flags: [...FLAGS, '--password-store=basic'] };
  const { app, send } = await launch(options);
  const status = await send('personas.setKey', { provider: 'anthropic', key: model.key });
  expect(status.value).toMatchObject({
    keys: { anthropic: 'stored' },
    protection: process.platform === 'linux' ? 'memory' : 'keyring',
  });
  expect(JSON.stringify(status)).not.toContain(model.key);
  expect((await send('personas.listModels', { provider: 'anthropic' })).value.length).toBeGreaterThan(0);
  await app.close();

  const files = [box.config, box.root].flatMap((folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true }),
  );
  const holders = files.filter(
    (entry) => entry.isFile() && readFileSync(path.join(entry.parentPath, entry.name)).includes(model.key),
  );
  expect(holders).toEqual([]);
  const next = await (await launch(options)).send('personas.status');
  expect(next.value.keys.anthropic).toBe(status.value.protection === 'memory' ? 'none' : 'stored');
});

test('a persona is asked through the system’s proxy, with a prompt from the archive', async ({
  launch,
  box,
}) => {
  const seen = [];
  const proxy = createServer((request, response) => {
    if (!request.url.startsWith(model.url)) return response.writeHead(403).end();
    seen.push(request.url);
    const { method, headers } = request;
    request.pipe(
      forward(request.url, { method, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      ),
    );
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  // Only Chromium's network stack heeds these flags, so a request made by Node would go past the proxy.
  const through = [`--proxy-server=127.0.0.1:${proxy.address().port}`, '--proxy-bypass-list=<-loopback>'];
  const { id } = await box.addStory(readyStory());
  const { page, send } = await launch({
    env: model.env,
    flags: [...FLAGS.filter((flag) => flag !== '--no-proxy-server'), ...through],
  });
  await page.getByText('Renew a loan').first().waitFor();

  const round = await send('personas.refine', { story: id, seats: ['ba'] });
  proxy.close().closeAllConnections();
  expect(round.failure).toBeUndefined();
  expect(seen).toContain(`${model.url}/v1/messages`);
  expect(model.requests[0].text).toContain(
    readFileSync(path.join(PRODUCT, 'templates/prompts/ba.md'), 'utf8').split('\n')[0],
  );
});

test('an answer streams onto the page, and can be cancelled halfway', async ({ launch, box }) => {
  const { id } = await box.addStory(readyStory());
  const before = box.read(`specs/stories/${id}.yaml`);
  model.script({ json: { says: 'A first thought. '.repeat(100) }, fault: 'stall' });
  const { page } = await launch({ env: model.env });
  await page.getByText('Renew a loan').first().waitFor();

  const result = await page.evaluate(
    (story) =>
      window.amigos.call(
        { id: 'round', name: 'personas.refine', input: { story, seats: ['ba'] } },
        ({ says }) => {
          if (says?.includes('A first thought')) window.amigos.cancel('round');
        },
      ),
    id,
  );
  expect(result.failure.code).toBe('cancelled');
  expect(box.read(`specs/stories/${id}.yaml`)).toBe(before);
});
