import { readStories } from '../../core/story/story-store';
import { closeStandIns, SERVICE_NAMES, standIn } from '../support/trackers/stand-in';
import { expect, test } from './desktop';

test.afterEach(closeStandIns);

for (const service of SERVICE_NAMES)
  test(`${service} is asked through Chromium’s network stack, and a redirect takes no token along`, async ({
    launch,
    box,
  }) => {
    const tracker = await standIn(service);
    const { elsewhere } = tracker;
    tracker.attach(tracker.add({}), 'Gebühren.md', 'A fee is 2 €.');
    const toStore = { status: 302, headers: { location: `${elsewhere.origin}/file/0` } };
    tracker.fail(toStore, { when: ({ path }) => path.includes('attachment') });
    const { send } = await launch();
    const expired = await send('trackers.connect', { ...tracker.connection(), token: 'expired' });
    expect(expired.failure.code).toBe('tracker-token');
    expect((await send('trackers.connect', tracker.connection())).value.account).toBe('Olivia');

    await send('backlog.import', { files: [(await send('trackers.pull', { from: tracker.query })).value] });
    expect(box.read(readStories(box.workspace).stories[0].attachments[0].file)).toBe('A fee is 2 €.');
    expect(elsewhere.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);

    tracker.fail((serve) => ({ ...serve(), drop: 'halfway' }));
    expect((await send('trackers.pull', { from: tracker.query })).failure.code).toBe('tracker-dropped');
  });
