import { afterEach, describe, expect, it, vi } from 'vitest';
import { asText } from '../../shared/trackers/markup';
import { OPTIONS, QUESTION } from '../../tests/briefs/loans';
import { FILE } from '../../tests/support/lock';
import { pulledStory, userOf } from '../../tests/support/trackers/connected';
import {
  closeStandIns,
  isNewComment,
  PEOPLE,
  SERVICE_NAMES,
  webPage,
} from '../../tests/support/trackers/stand-in';
import { item, readyStory } from '../../tests/support/workspace';

afterEach(() => {
  vi.useRealTimers();
  closeStandIns();
});

const question = (fields) => item({ id: 'reserved', text: QUESTION, options: OPTIONS, ...fields });
const resolution = { kind: 'answered', text: 'It is refused', by: 'owner', at: '2026-01-05T09:00:00.000Z' };

async function approved(service, fields) {
  const box = await pulledStory(service, fields);
  await box.call('lock.approve', { story: box.story });
  return { ...box, about: { story: box.story }, comments: box.ticket.comments };
}

describe.each(SERVICE_NAMES)('the comment on %s', (service) => {
  it('is posted once, and follows the lock and an amendment', async () => {
    const box = await approved(service, { questions: [question({ resolution })] });
    const { about, comments } = box;
    expect(await box.preview(about)).toMatchObject({ action: 'add', notices: [] });
    expect(comments).toEqual([]);
    expect((await box.post(about)).outcome).toBe('added');
    for (const words of [
      'Not locked yet',
      'A member can renew a loan twice',
      'due date moves by 14 days',
      'It is refused',
    ])
      expect(comments[0].body).toContain(words);
    expect((await box.post(about)).outcome).toBe('unchanged');

    await box.call('lock.export', {});
    expect(await box.preview(about)).toMatchObject({ action: 'update', overwrites: false, mayBeNew: false });
    expect((await box.post(about)).outcome).toBe('updated');
    expect(comments[0].body).toContain('Locked in features');

    await box.change(({ scenarios: [first] }) => void (first.gherkin = first.gherkin.replace('14', '21')));
    await box.post(about);
    expect(comments[0].body).toMatch(/An amendment waits[^]*14 days/);
    await box.call('lock.approve', { ...about, reason: 'Longer loans' });
    await box.call('lock.export', {});
    await box.post(about);
    expect(box.read(FILE)).toContain('21 days');
    expect(comments).toMatchObject([{ body: expect.stringContaining('21 days') }]);

    await box.pull('');
    expect(box.stories()[0].attachments).toBeUndefined();
    const writes = box.tracker.requests.filter(
      ({ method, path }) => /^P/.test(method) && !path.endsWith('wiql'),
    );
    expect(writes.filter(({ path }) => !path.includes('/comment'))).toEqual([]);
  });

  it('is not posted unless it is what was previewed, nor twice by a double click', async () => {
    const box = await approved(service);
    const post = ({ digest }) => box.call('trackers.post', { about: box.about, digest });
    const old = await box.preview(box.about);
    await box.call('lock.export', {});
    await expect(post(old)).rejects.toMatchObject({ code: 'changed-meanwhile' });
    expect(box.comments).toEqual([]);
    const fresh = await box.preview(box.about);
    const results = await Promise.all([post(fresh), post(fresh)]);
    expect(results.map(({ outcome }) => outcome).sort()).toEqual(['added', 'unchanged']);
    expect(box.comments).toHaveLength(1);
  });

  it.each([
    ['a dropped connection', { drop: 'at once' }],
    ['a gateway’s page', webPage(504)],
  ])('is found to have arrived despite %s', async (_name, reply) => {
    const box = await approved(service);
    box.tracker.fail((serve) => serve() && reply, { when: isNewComment });
    expect((await box.post(box.about)).outcome).toBe('added');
    expect(box.comments).toHaveLength(1);
  });

  it('is not sent again while a cut-off attempt may still arrive', async () => {
    const box = await approved(service);
    let arrive;
    box.tracker.fail((serve) => (arrive = serve) && { drop: 'at once' }, { when: isNewComment, times: 1 });
    await expect(box.post(box.about)).rejects.toThrow(/not confirmed.*broke off/);
    await expect(box.post(box.about)).rejects.toThrow('may still arrive');
    arrive();
    expect((await box.post(box.about)).outcome).toBe('unchanged');
    expect(box.comments).toHaveLength(1);
  });

  it('is sent again at once after a refusal, and later after an attempt that was lost', async () => {
    const box = await approved(service);
    box.tracker.fail({ status: 401 }, { when: isNewComment, times: 1 });
    box.tracker.fail({ drop: 'at once' }, { when: isNewComment, times: 1 });
    await expect(box.post(box.about)).rejects.toMatchObject({ code: 'tracker-token' });
    await expect(box.post(box.about)).rejects.toMatchObject({ code: 'tracker-dropped' });
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 121_000 });
    await box.post(box.about);
    expect(box.comments).toHaveLength(1);
  });

  it('leaves alone what people wrote: a quotation of it, and their edit of it', async () => {
    const box = await approved(service);
    const { about, comments } = box;
    await box.post(about);
    const quoting = `${comments[0].body}\n\nI object.`;
    box.tracker.comment(box.ticket, PEOPLE.owner, quoting);
    await box.call('lock.export', {});
    await box.post(about);
    expect(comments.map(({ body }) => body)).toEqual([expect.stringContaining('Locked in'), quoting]);

    const edited = (comments[0].body = comments[0].body.replace('twice', 'twice, says Tom'));
    expect(await box.preview(about)).toMatchObject({ action: 'update', overwrites: true, mayBeNew: true });
    const { digest } = await box.preview(about, true);
    await expect(box.call('trackers.post', { about, digest })).rejects.toThrow('nothing was posted');
    await box.post(about, true);
    await box.post(about, true);
    expect(comments.map(({ body }) => body)).toEqual([edited, quoting, expect.not.stringContaining('Tom')]);
    expect((await box.preview(about)).action).toBe('none');
  });

  it('is found by a teammate, who may add their own if they cannot edit it', async () => {
    const box = await approved(service);
    await box.post(box.about);
    const tom = await userOf(box.tracker, PEOPLE.teammate, { root: box.root });
    expect((await tom.preview(box.about)).action).toBe('none');
    await box.call('lock.export', {});
    expect((await tom.preview(box.about)).notices).toEqual([
      expect.stringContaining('Olivia posted this comment'),
    ]);
    await expect(tom.post(box.about)).rejects.toThrow('It says');
    await tom.post(box.about, true);
    expect(box.comments.map(({ author }) => author.name)).toEqual(['Olivia', 'Tom']);
  });

  it('follows a moved ticket, and names a deleted one', async () => {
    const box = await approved(service);
    box.ticket.moved = true;
    expect((await box.preview(box.about)).notices).toEqual([expect.stringContaining('has moved to')]);
    expect((await box.post(box.about)).ticket.url).toBe(box.tracker.linkOf(box.ticket));
    expect(box.comments).toHaveLength(1);
    box.ticket.deleted = true;
    await expect(box.preview(box.about)).rejects.toMatchObject({ code: 'tracker-gone' });
  });

  it('is recognised again when the story is full of markup', async () => {
    const text =
      '@all [~tom] {code} *b* <img src=x> https://example.com #12 a_b \\ `x` &amp; h1. (y) [a|b] !a.png!';
    const { claims, scenarios } = readyStory();
    claims[0].text = text;
    scenarios[0].gherkin += `\n  And the note is\n    """\n    ${text}\n    """`;
    const box = await approved(service, { claims, scenarios });
    await box.post(box.about);
    expect(await box.preview(box.about)).toMatchObject({ action: 'none', overwrites: false });
  });

  it('asks a brief, and offers a reply that counts only once a person confirms it', async () => {
    const box = await pulledStory(service, { questions: [question()] });
    const { id: brief } = await box.call('briefs.raise', { story: box.story, about: 'reserved' });
    const replies = () => box.call('trackers.replies', { brief });
    box.tracker.comment(box.ticket, PEOPLE.teammate, '1');
    expect(await replies()).toMatchObject({ postedAt: undefined, replies: [] });
    await box.post({ brief, audience: 'Legal' });
    expect(box.ticket.comments[1].body).toMatch(
      /Question for Legal[^]*reserved the book[^]*renewed for 3 days/,
    );
    expect((await box.post({ brief, audience: 'Legal' })).outcome).toBe('unchanged');

    box.tracker.comment(box.ticket, PEOPLE.lawyer, '2 weeks would be fair.');
    box.tracker.comment(box.ticket, PEOPLE.lawyer, 'Option 2');
    const [inWords, byNumber] = (await replies()).replies;
    expect(inWords.answer).toMatchObject({ text: '2 weeks would be fair.' });
    expect(byNumber.answer).toEqual({
      option: 2,
      why: expect.stringMatching(/^Lena replied on .*“Option 2”$/),
    });
    expect((await box.call('briefs.get', { brief })).status).toBe('open');

    await box.call('briefs.answer', { brief, ...byNumber.answer });
    await box.call('lock.approve', { story: box.story });
    await box.call('lock.export', {});
    expect(box.read(FILE)).toContain('The loan is renewed for 3 days');
  });
});

it('keeps a brief that is on the ticket from being undone', async () => {
  const box = await pulledStory('github', { questions: [question()] });
  const { id: brief } = await box.call('briefs.raise', { story: box.story, about: 'reserved' });
  await box.post({ brief: brief.slice(0, -1), audience: 'Legal' });
  await expect(box.call('story.undo', { story: box.story })).rejects.toThrow('posted on the ticket');
  expect((await box.call('briefs.get', { brief })).status).toBe('open');
});

it('says when a story has drifted or was retired, and has nothing to say before an approval', async () => {
  const box = await pulledStory('github');
  const about = { story: box.story };
  const text = async () => asText((await box.preview(about)).blocks);
  await expect(text()).rejects.toMatchObject({ code: 'not-approved' });
  await box.call('lock.approve', about);
  await box.call('lock.export', {});
  const locked = box.read(FILE);
  box.write(FILE, locked.replace('14 days', '99 days'));
  expect(await text()).toMatch(/Drifted: [^]*14 days/);
  box.write(FILE, locked);
  await box.call('lock.retire', { ...about, reason: 'No more loans' });
  expect(await text()).toMatch(/Retired by .* no longer apply\.\n\nWritten by/);
});

it('gives only the scenarios’ names, or less, where more would not fit', async () => {
  const { claims, scenarios } = readyStory();
  scenarios[0].gherkin += `\n  And the note is\n    """\n${'    many words here\n'.repeat(2500)}    """`;
  const box = await approved('jira-dc', { claims, scenarios });
  await box.post(box.about);
  expect(box.comments[0].body).toMatch(/steps do not fit[^]*\* A first renewal\n\* A third renewal/);

  await box.change(({ claims: [claim] }) => void (claim.text = 'A long rule. '.repeat(3000)));
  await box.call('lock.approve', { ...box.about, reason: 'Longer' });
  await box.post(box.about);
  expect(box.comments[0].body).toMatch(/Not locked yet[^]*The rest does not fit/);
});
