import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { reportUnexpectedTo } from '../../shared/contract/failure';
import { connected, pulledStory } from '../../tests/support/trackers/connected';
import {
  closeStandIns,
  PEOPLE,
  SERVICE_NAMES,
  standIn,
  webPage,
} from '../../tests/support/trackers/stand-in';
import { testWorkspace } from '../../tests/support/workspace';

afterEach(closeStandIns);

const { token } = PEOPLE.owner;
const inAnHour = () => String(Math.floor(Date.now() / 1000) + 3600);

const FAULTS = [
  [
    'a long rate limit',
    { status: 429, headers: { 'retry-after': '600' } },
    /limiting .* Try again in 10 minutes/,
  ],
  [
    'a spent allowance',
    { status: 403, headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': inAnHour() } },
    /limiting .* Try again in \d+ minutes/,
  ],
  ['an expired token', { status: 401 }, /did not accept the token. It may have expired. Set AMIGOS_TOKEN_/],
  ['a proxy’s page', webPage(200), /A web page \(HTTP 200\) came back .* A proxy/],
  ['a proxy’s refusal', webPage(403), /A web page \(HTTP 403\) came back/],
  ['a dropped connection', { drop: 'at once' }, /The connection to .* broke off/],
  [
    'a connection dropped halfway',
    (serve) => ({ ...serve(), drop: 'halfway' }),
    /The connection to .* broke off/,
  ],
  [
    'a failing server that repeats the token',
    { status: 500, json: { message: `Bad ${token}` } },
    /HTTP 500.*“Bad \[token\]”/,
  ],
  ['another service’s JSON', { json: { hello: 'world' } }, /cannot be read/],
];

/** Accepts every request from the one that asks for the second page of tickets. */
function fromSecondPage() {
  let pages = 0;
  return ({ path: asked }) => /\/(?:search|search\/jql|workItems|issues)$/.test(asked) && ++pages > 1;
}

describe.each(SERVICE_NAMES)('%s', (service) => {
  it.each(FAULTS)(
    'names %s in mid-pull, writes nothing, and pulls everything afterwards',
    async (_name, reply, message) => {
      const box = await connected(service);
      for (let count = 0; count < 210; count++) box.tracker.add({});
      const unexpected = vi.fn();
      reportUnexpectedTo(unexpected);
      box.tracker.fail(reply, { when: fromSecondPage() });
      await expect(box.pull(box.tracker.query)).rejects.toThrow(message);
      expect(box.stories()).toEqual([]);
      expect(unexpected).not.toHaveBeenCalled();

      box.tracker.mend();
      expect(JSON.parse(atob((await box.pulled(box.tracker.query)).base64)).tickets).toHaveLength(210);
    },
  );

  it('waits out a short rate limit and a dropped connection', async () => {
    const box = await connected(service);
    box.tracker.add({});
    box.tracker.fail({ status: 429, headers: { 'retry-after': '0.1' } }, { times: 1 });
    box.tracker.fail({ drop: 'at once' }, { times: 1 });
    const onProgress = vi.fn();
    const { name } = await box.call('trackers.pull', { from: box.tracker.query }, { onProgress });
    expect(name).toMatch(/^\w+-1 from /);
    expect(onProgress).toHaveBeenCalledWith({ message: 'Waiting 1 second, as the tracker asks' });
  });

  it('stops when cancelled, and says so when the tracker is down', async () => {
    const box = await connected(service);
    const controller = new AbortController();
    box.tracker.fail(() => new Promise(() => controller.abort()));
    const pulling = box.call('trackers.pull', { from: box.tracker.query }, { signal: controller.signal });
    await expect(pulling).rejects.toMatchObject({ code: 'cancelled' });
    box.tracker.close();
    await expect(box.pull(box.tracker.query)).rejects.toThrow('cannot be reached (ECONNREFUSED)');
  });

  it('saves a connection only if it works, and shows its token nowhere', async () => {
    const [tracker, box] = [await standIn(service), await testWorkspace()];
    const bad = box.call('trackers.connect', { ...tracker.connection(), token: 'expired' });
    await expect(bad).rejects.toMatchObject({ code: 'tracker-token' });
    expect((await box.call('trackers.list', {})).trackers).toEqual([]);

    const address = tracker.linkOf(tracker.add({}));
    const { name, account } = await box.call('trackers.connect', { ...tracker.connection(), address });
    const listed = await box.call('trackers.list', {});
    expect([account, listed.trackers]).toMatchObject([
      'Olivia',
      [{ address: tracker.address, token: 'stored' }],
    ]);
    await box.call('backlog.import', { files: [await box.call('trackers.pull', { from: address })] });
    const files = [box.config, box.root].flatMap((folder) =>
      readdirSync(folder, { recursive: true, withFileTypes: true }),
    );
    const texts = files.flatMap((one) =>
      one.isFile() ? readFileSync(path.join(one.parentPath, one.name), 'utf8') : [],
    );
    expect([JSON.stringify(listed), ...texts].filter((text) => text.includes(token))).toEqual([]);

    await box.call('trackers.remove', { tracker: name });
    await box.call('trackers.add', { ...tracker.connection(), token: undefined });
    await expect(box.call('trackers.test', { tracker: name })).rejects.toMatchObject({ code: 'no-token' });
  });

  it.each([301, 302, 307])('does not follow a redirect (%i) to another server', async (status) => {
    const box = await connected(service);
    const { elsewhere } = box.tracker;
    box.tracker.fail({ status, headers: { location: `${elsewhere.origin}/sign-in?state=secret` } });
    await expect(box.pull(box.tracker.query)).rejects.toThrow(
      `points to ${elsewhere.origin}/sign-in, which is outside`,
    );
    expect(elsewhere.requests).toEqual([]);
  });

  it('gives an attachment’s store no token, and does not ask a foreign link at all', async () => {
    const box = await connected(service);
    const { elsewhere } = box.tracker;
    const ticket = box.tracker.add({});
    box.tracker.attach(ticket, 'stored.txt', 'From the store');
    box.tracker.attach(ticket, 'foreign.txt', 'Never read', {
      link: `${elsewhere.origin}/user-attachments/1`,
    });
    const toStore = { status: 302, headers: { location: `${elsewhere.origin}/file/0` } };
    box.tracker.fail(toStore, { when: ({ path: asked }) => asked.includes('attachment') });
    await box.pull(box.tracker.query);
    expect(box.stories()[0].attachments.map(({ file }) => box.read(file))).toEqual(['From the store']);
    expect(elsewhere.requests.map((one) => [one.path, one.headers.authorization])).toEqual([
      ['/file/0', undefined],
    ]);
  });

  it('sends nothing where a story’s file or a pasted link points', async () => {
    const box = await pulledStory(service);
    const { elsewhere, requests, origin } = box.tracker;
    await box.call('lock.approve', { story: box.story });
    const [{ ticket }] = box.stories();
    const setTicket = (fields) => box.change((story) => void (story.ticket = { ...ticket, ...fields }));
    const about = { story: box.story };

    await setTicket({ url: `${elsewhere.origin}/browse/SHOP-1` });
    expect((await box.preview(about)).ticket.url).toBe(ticket.url);
    const before = requests.length;
    await setTicket({ site: ticket.site.replace(origin, elsewhere.origin) });
    await expect(box.preview(about)).rejects.toThrow('not one of your trackers, so nothing was sent');
    await expect(box.pull(ticket.url.replace(origin, elsewhere.origin))).rejects.toThrow('nothing was sent');
    await setTicket({ id: '1/../../user' });
    await expect(box.preview(about)).rejects.toThrow('is not a number');
    await expect(box.pull('')).rejects.toThrow('is not a number');
    expect([elsewhere.requests, requests.length]).toEqual([[], before]);
  });
});

it('does not follow a paging link to another server, or one that goes round', async () => {
  const box = await connected('github');
  const { elsewhere } = box.tracker;
  for (let count = 0; count < 3; count++) box.tracker.add({});
  const linkingTo =
    (next) =>
    (serve, { url }) => ({ ...serve(), headers: { link: `<${next ?? url}>; rel="next"` } });
  box.tracker.fail(linkingTo(`${elsewhere.origin}/api/v3/repositories/1/issues?page=2`), { times: 1 });
  await expect(box.pull('is:open')).rejects.toMatchObject({ code: 'tracker-elsewhere' });
  expect(elsewhere.requests).toEqual([]);
  box.tracker.fail(linkingTo());
  await expect(box.pull('is:open')).rejects.toThrow('pages repeat');
});

it('keeps the token within Jira’s own path on a shared server', async () => {
  const box = await connected('jira-dc');
  box.tracker.fail({ status: 302, headers: { location: '/jira-other/app' } });
  await expect(box.pull(box.tracker.query)).rejects.toMatchObject({ code: 'tracker-elsewhere' });
  expect(box.tracker.requests.map((one) => one.path)).not.toContain('/jira-other/app');
});

it('does not take Jira’s empty answer to a stranger for an empty list', async () => {
  const box = await connected('jira-cloud');
  const asStranger = (serve, { headers }) => Reflect.deleteProperty(headers, 'authorization') && serve();
  box.tracker.fail(asStranger, { when: (request) => request.path.includes('search') });
  await expect(box.pull(box.tracker.query)).rejects.toMatchObject({ code: 'tracker-token' });
});

it('notices a list that shrinks between two pages, which would skip a ticket', async () => {
  const box = await connected('jira-dc');
  const [first] = Array.from({ length: 60 }, () => box.tracker.add({}));
  box.tracker.fail((serve) => Object.assign(first, { deleted: true }) && serve(), { when: fromSecondPage() });
  await expect(box.pull(box.tracker.query)).rejects.toThrow('The list changed in Jira');
});

it('lets no agent spend a token', async () => {
  const box = await connected('github');
  box.session.agent = 'an agent';
  for (const name of ['add', 'connect', 'remove', 'test', 'pull', 'preview', 'post', 'replies'])
    await expect(box.call(`trackers.${name}`, {})).rejects.toMatchObject({ code: 'person-only' });
});
