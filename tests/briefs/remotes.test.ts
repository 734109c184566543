import { generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { createServer as httpServer } from 'node:http';
import { createServer as httpsServer } from 'node:https';
import path from 'node:path';
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { pushBranch, shareWorkspace } from '../support/clones';
import { sandbox } from '../support/sandbox';
import { testWorkspace } from '../support/workspace';
import { loans, OPTIONS, withHelpers } from './loans';

beforeEach(() => vi.stubEnv('no_proxy', '127.0.0.1'));
afterEach(() => vi.unstubAllEnvs());

async function listen(server, scheme = 'http') {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `${scheme}://127.0.0.1:${server.address().port}/loans.git`;
}

/** The smallest certificate that signs itself, since Node cannot make one and not every computer has openssl. */
function selfSigned() {
  const der = (tag, ...parts) => {
    const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
    const size = body.length;
    return Buffer.from([
      tag,
      ...(size < 128 ? [size] : size < 256 ? [0x81, size] : [0x82, size >> 8, size]),
      ...body,
    ]);
  };
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const ecdsaWithSha256 = der(0x30, der(6, Buffer.from('2a8648ce3d040302', 'hex')));
  const name = der(0x30, der(0x31, der(0x30, der(6, [0x55, 4, 3]), der(0x0c, '127.0.0.1'))));
  const validity = der(0x30, der(0x17, '200101000000Z'), der(0x17, '491231000000Z'));
  const key = publicKey.export({ type: 'spki', format: 'der' });
  const body = der(0x30, der(2, [1]), ecdsaWithSha256, name, validity, name, key);
  const cert = der(0x30, body, ecdsaWithSha256, der(3, [0], sign('sha256', body, privateKey)));
  return {
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
    cert: `-----BEGIN CERTIFICATE-----\n${cert.toString('base64')}\n-----END CERTIFICATE-----\n`,
  };
}

async function askedOnBranch() {
  const owner = await loans();
  const local = await owner.raise({ question: 'Is it free?', options: OPTIONS });
  const { clone, remote } = shareWorkspace(owner);
  const developer = withHelpers(await clone());
  const brief = await developer.raise();
  pushBranch(developer, 'ask');
  await owner.call('git.fetch', {});
  return { owner, developer, remote, brief, local };
}

async function failureAt(url) {
  const owner = await loans();
  shareWorkspace(owner);
  owner.git('remote', 'set-url', 'origin', url);
  const [pulled, pushed] = [
    await owner.call('git.pull', {}).catch((error) => error),
    await owner.call('git.push', {}).catch((error) => error),
  ];
  expect([pushed.code, (await owner.call('git.status', {})).fetchFailure]).toEqual([
    pulled.code,
    pulled.message,
  ]);
  return pulled.message;
}

it('names a certificate that git does not trust, in git’s words too', async () => {
  const message = await failureAt(await listen(httpsServer(selfSigned()), 'https'));
  expect(message).toMatch(/^Git could not verify the remote’s certificate\..*\n\nGit said: .*certificate/);
});

it.each([
  [401, 'Sign in once', 'Authentication failed'],
  [403, 'Ask its owner for access', '403'],
  [404, 'its address is wrong', 'not found'],
  [500, 'Git could not read from the remote', '500'],
])('explains the status %i, and shows no password', async (status, advice, words) => {
  const url = await listen(httpServer((_request, response) => response.writeHead(status).end()));
  const message = await failureAt(url.replace('//', '//owner:secret@'));
  expect(message.split('Git said:')).toEqual([
    expect.stringContaining(advice),
    expect.stringContaining(words),
  ]);
  expect(message).not.toContain('secret');
});

it.each([
  ['git@host: Permission denied (publickey).', 'none of your SSH keys'],
  ['ERROR: Permission to team/loans.git denied to owner.', 'Ask its owner for access'],
  ['Bad owner or permissions on /home/owner/.ssh/config', 'that file’s permissions'],
  [
    'Load key id_ed25519: bad permissions\ngit@host: Permission denied (publickey).',
    'that file’s permissions',
  ],
  ['Host key verification failed.', 'does not know this server'],
  ['ssh: connect to host 127.0.0.1 port 22: Connection refused', 'Check your connection'],
  ['Something new', 'Git could not read from the remote'],
])('passes on that ssh said %j', async (words, advice) => {
  const tools = sandbox();
  tools.write('refuse.sh', `echo '${words}' >&2; exit 255\n`);
  vi.stubEnv('GIT_SSH_COMMAND', `sh '${tools.root}/refuse.sh'`);
  const message = await failureAt('ssh://git@127.0.0.1/loans.git');
  expect(message.split('Git said:')).toEqual([
    expect.stringContaining(advice),
    expect.stringContaining(words),
  ]);
});

it('says that an answer was not sent when its branch was deleted', async () => {
  const { owner, remote, brief } = await askedOnBranch();
  remote.git('branch', '-D', 'ask');
  await expect(owner.answer(brief, { option: 1 })).rejects.toThrow(
    'The answer was not sent to origin/ask. That branch has been deleted.',
  );
  expect(remote.git('branch')).toBe('* main');
});

it('pushes an answer to the branch that its own was merged into only after saying so', async () => {
  const { owner, developer, remote, brief } = await askedOnBranch();
  developer.git('push', 'origin', 'ask:main', ':ask');
  await expect(owner.answer(brief, { option: 1 })).rejects.toThrow('The brief is also on origin/main.');
  expect(remote.git('rev-parse', 'main')).toBe(developer.git('rev-parse', 'HEAD'));
  expect((await owner.answer(brief, { option: 1 })).effects[0]).toBe('Committed and pushed to origin/main.');
});

it('does not bring back a branch that is deleted between its fetch and its push', async () => {
  const { owner, remote, brief } = await askedOnBranch();
  remote.write('receive.sh', `#!/bin/sh\ngit -C "$1" branch -q -D ask\nexec git receive-pack "$1"\n`);
  chmodSync(path.join(remote.root, 'receive.sh'), 0o755);
  owner.git('config', 'remote.origin.receivepack', `${remote.root}/receive.sh`);
  await expect(owner.answer(brief, { option: 1 })).rejects.toThrow('The answer was not sent to origin/ask.');
  expect(remote.git('branch')).toBe('* main');
});

it.each(['git.fetch', 'git.pull', 'git.push', 'briefs.answer'])(
  'answers, commits and switches while %s waits for a remote that hangs',
  async (command) => {
    const { owner, brief, local } = await askedOnBranch();
    const server = httpServer();
    owner.git('remote', 'set-url', 'origin', await listen(server));
    const stop = new AbortController();
    const input = command === 'briefs.answer' ? { brief: brief.id, option: 1 } : {};
    const waiting = owner.call(command, input, { signal: stop.signal }).catch((error) => error.code);
    await once(server, 'request');

    expect((await owner.answer(local, { option: 1 })).view.status).toBe('answered');
    await owner.call('git.commit', { message: 'Answer', branch: 'answer' });
    await owner.call('git.switch', { branch: 'main' });
    stop.abort();
    expect(await waiting).toBe('cancelled');
  },
);

it.each([
  ['url', 'The answer was not sent to origin/ask. The remote did not answer in time.'],
  ['pushurl', 'The remote did not answer in time. The answer may not have reached origin/ask.'],
])('gives up on an answer when the remote’s %s hangs', async (setting, message) => {
  const { owner, brief } = await askedOnBranch();
  const server = httpServer();
  owner.git('config', `remote.origin.${setting}`, await listen(server));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const answering = owner.answer(brief, { option: 1 });
  await once(server, 'request');
  vi.advanceTimersByTime(120_000);
  await expect(answering).rejects.toThrow(message);
});

it('stops a background fetch that hangs, for a pull that somebody asked for', async () => {
  const { owner, remote, local } = await askedOnBranch();
  const server = httpServer();
  owner.git('remote', 'set-url', 'origin', await listen(server));
  const asked = once(server, 'request');
  const app = withHelpers(await testWorkspace({ root: owner.root, host: { kind: 'browser' } }));
  onTestFinished(() => app.session.close());
  const [{ socket }] = await asked;
  const hungUp = once(socket, 'close');

  expect((await app.answer(local, { option: 1 })).view.status).toBe('answered');
  owner.git('remote', 'set-url', 'origin', remote.root);
  expect(await app.call('git.pull', {})).toEqual({ message: 'You are up to date.' });
  await hungUp;
});

it('merges nothing into a branch that was chosen while the remote was slow', async () => {
  const { owner, developer, remote } = await askedOnBranch();
  developer.git('push', 'origin', 'ask:main');
  owner.git('branch', 'other');
  owner.git('config', 'remote.origin.uploadpack', `git -C '${owner.root}' switch -q other; git upload-pack`);
  await expect(owner.call('git.pull', {})).rejects.toThrow('you have left main');
  expect(owner.git('rev-parse', 'other')).toBe(remote.git('rev-parse', 'main~'));
});
