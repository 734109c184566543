import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, expect, it } from 'vitest';
import { runGit } from '../core/git/git';
import { updateStory } from '../core/story/story-store';
import { OPTIONS, QUESTION } from './briefs/loans';
import { FILE } from './support/lock';
import { PRODUCT } from './support/sandbox';
import { closeStandIns, EMAIL, PEOPLE, SERVICE_NAMES, standIn } from './support/trackers/stand-in';
import { item, readyStory, testWorkspace } from './support/workspace';

afterEach(closeStandIns);

const { token } = PEOPLE.owner;
const env = { AMIGOS_TOKEN_WORK: token };

async function added(service) {
  const [box, tracker] = [await testWorkspace(), await standIn(service)];
  const run = (...args) => box.amigos(['tracker', ...args], { env });
  const adding = await run('add', service, tracker.address, '--name', 'work', '--email', EMAIL);
  expect(adding).toMatchObject({ status: 0, stdout: expect.stringContaining('Connected as Olivia.') });
  const { title, draft, ...ready } = readyStory();
  const ticket = tracker.add({ title, description: draft });
  const pull = async (fields) => {
    const { stories } = await box.json(['tracker', 'pull', tracker.linkOf(ticket)], { env });
    await updateStory(box.workspace, stories[0].id, (story) => void Object.assign(story, ready, fields));
    return stories[0].id;
  };
  const push = async (...args) => {
    const { stdout } = await run('push', ...args);
    return { shown: stdout, post: () => run('push', ...args, '--post', /--post (\w+)\n$/.exec(stdout)[1]) };
  };
  return { box, tracker, ticket, run, pull, push };
}

it.each(SERVICE_NAMES)('pulls a ticket from %s, and posts its comment after a preview', async (service) => {
  const { box, tracker, ticket, pull, push } = await added(service);
  const story = await pull();
  expect((await box.amigos(['approve', story])).stdout).toContain(`“amigos tracker push ${story}”`);
  await box.call('lock.export', {});
  const { shown, post } = await push(story);
  expect(shown).toMatch(/Locked in features[^]*due date moves by 14 days[^]*Nothing was posted/);
  expect(ticket.comments).toEqual([]);

  const key = tracker.keyOf(ticket);
  expect(await post()).toEqual({
    status: 0,
    stdout: `Added a comment to ${key}.\n${tracker.linkOf(ticket)}\n`,
    stderr: '',
  });
  expect((await post()).stdout).toContain('already on');
  expect(ticket.comments).toHaveLength(1);
});

it('posts a brief, and records a reply only when it is confirmed', async () => {
  const { box, tracker, ticket, run, pull, push } = await added('jira-dc');
  const story = await pull({ questions: [item({ id: 'reserved', text: QUESTION, options: OPTIONS })] });
  const { id: brief } = await box.call('briefs.raise', { story, about: 'reserved' });
  await (await push('--brief', brief, '--for', 'Legal')).post();
  const reply = tracker.comment(ticket, PEOPLE.lawyer, 'We must refuse it.');
  expect((await run('replies', brief)).stdout).toContain(
    `${reply.id}  Lena  2026-03-02\n    We must refuse it.`,
  );
  expect((await box.call('briefs.get', { brief })).status).toBe('open');

  const confirmed = await run('replies', brief, '--confirm', String(reply.id), '--option', '1');
  expect(confirmed.stdout).toContain('Recorded as the answer: The renewal is refused');
  await box.call('lock.approve', { story });
  await box.call('lock.export', {});
  expect(box.read(FILE)).toContain('The renewal is refused');
});

it('writes nothing on a dry run, and names a missing or expired token', async () => {
  const { box, tracker, run } = await added('github');
  expect((await run('pull', tracker.query, '--dry-run')).stdout).toMatch(
    /GH-1 {2}Renew a loan[^]*Nothing was written/,
  );
  expect((await box.call('story.list', {})).stories).toEqual([]);
  expect(await box.amigos(['tracker', 'pull', '1'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Set AMIGOS_TOKEN_WORK to one.'),
  });
  const expired = await box.amigos(['tracker', 'list', '--test'], { env: { AMIGOS_TOKEN_WORK: 'expired' } });
  expect(expired).toMatchObject({ status: 1, stdout: expect.stringContaining('It may have expired') });
  await run('remove', 'work');
  expect(await box.json(['tracker', 'list'])).toEqual({ trackers: [] });
});

it('keeps the trackers’ libraries out of the gate script', () => {
  const folder = path.join(PRODUCT, 'dist/gate');
  const script = readdirSync(folder)
    .map((name) => readFileSync(path.join(folder, name), 'utf8'))
    .join('');
  expect(script).not.toMatch(/octokit|jira\.js|azure-devops/);
});

it.skipIf(process.platform === 'win32')('gives a repository’s git hook no token', async () => {
  const box = await testWorkspace();
  box.git('init', '-q');
  box.write('.git/hooks/pre-commit', '#!/bin/sh\necho "[$AMIGOS_TOKEN_WORK]" > seen.txt\n');
  chmodSync(path.join(box.root, '.git/hooks/pre-commit'), 0o755);
  Object.assign(process.env, env);
  await runGit(box.root, ['commit', '--allow-empty', '-m', 'Try']).finally(
    () => delete process.env.AMIGOS_TOKEN_WORK,
  );
  expect(box.read('seen.txt')).toBe('[]\n');
});
