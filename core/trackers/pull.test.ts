import { afterEach, describe, expect, it } from 'vitest';
import { connected } from '../../tests/support/trackers/connected';
import { closeStandIns, PEOPLE, SERVICE_NAMES } from '../../tests/support/trackers/stand-in';

afterEach(closeStandIns);

const CLAUSE = 'As a member, I want to renew a loan, so that I avoid a fee.';
const messages = ({ notes }) => notes.map(({ message }) => message);
const outcomes = ({ stories }) => stories.map(({ key, outcome }) => `${key} ${outcome}`);
const sourcesOf = (box) =>
  Object.fromEntries((box.stories()[0].attachments ?? []).map(({ name, file }) => [name, box.read(file)]));

const JIRA = {
  description: `${CLAUSE}\r\n\r\nh2. Rules\r\n* At most *twice*`,
  criteria: '# The due date moves',
  file: 'jira.csv',
  text: (one) =>
    `Summary,Issue key,Issue Type,Description,Custom field (Acceptance criteria)\nRenew,SHOP-1,Story,"${one.description}",${one.criteria}`,
};
const EXPORTS = {
  'jira-cloud': JIRA,
  'jira-dc': JIRA,
  azure: {
    description: `<div>${CLAUSE}</div><ul><li>At most <b>twice</b></li></ul>`,
    criteria: '<ol><li>The due date moves</li></ol>',
    file: 'azure.csv',
    text: (one) =>
      `ID,Work Item Type,Title,Description,Acceptance Criteria\n1,User Story,Renew,"${one.description}",${one.criteria}`,
  },
  github: {
    description: `<!-- Describe it -->\r\n${CLAUSE}\r\n\r\n- At most **twice**`,
    file: 'issues.json',
    text: (one, url) => JSON.stringify([{ number: 1, title: 'Renew', body: one.description, url }]),
  },
};

describe.each(SERVICE_NAMES)('pulling from %s', (service) => {
  it('reads every page of over 1,000 tickets, in order', async () => {
    const box = await connected(service);
    const tickets = Array.from({ length: 1050 }, () => box.tracker.add({ description: 'Some words.' }));
    const result = await box.pull(box.tracker.query, { dryRun: true });
    expect(result.stories.map(({ key }) => key)).toEqual(tickets.map(box.tracker.keyOf));
    expect(box.tracker.requests.length).toBeLessThan(30);
  });

  it('finds the story that an export made, leaves its draft alone and links it', async () => {
    const box = await connected(service);
    const { file, text, ...fields } = EXPORTS[service];
    const ticket = box.tracker.add({ title: 'Renew', ...fields });
    const link = box.tracker.linkOf(ticket);
    await box.call('backlog.import', { files: [{ name: file, base64: btoa(text(ticket, link)) }] });
    const [{ id, draft }] = box.stories();
    expect(draft).toContain('- At most **twice**');

    await box.pull(link);
    expect(box.stories()).toMatchObject([
      { id, draft, ticket: { key: box.tracker.keyOf(ticket), url: link } },
    ]);
    expect(outcomes(await box.pull(link))).toEqual([`${box.tracker.keyOf(ticket)} unchanged`]);

    ticket.description = ticket.description.replace('twice', 'once');
    await box.pull('');
    expect(box.stories()).toMatchObject([{ id, draft: draft.replace('twice', 'once') }]);
  });

  it('takes every page of comments, and the attachments, as sources', async () => {
    const box = await connected(service);
    const ticket = box.tracker.add({ description: CLAUSE });
    for (let count = 1; count <= 130; count++) box.tracker.comment(ticket, PEOPLE.lawyer, `Remark ${count}.`);
    box.tracker.comment(ticket, PEOPLE.teammate, 'password = "hunter2hunter2"');
    box.tracker.attach(ticket, 'Gebühren.md', 'A fee is 2 €.');
    box.tracker.attach(ticket, 'Gebühren.md', 'A fee is 3 €.');
    box.tracker.attach(ticket, 'demo.mp4', 'x');
    box.tracker.attach(ticket, 'core.bin', '\0\0\0');
    const result = await box.pull(box.tracker.keyOf(ticket));

    const { 'Ticket comments.md': comments, ...files } = sourcesOf(box);
    expect(files).toEqual({ 'Gebühren.md': 'A fee is 2 €.', 'Gebühren (2).md': 'A fee is 3 €.' });
    expect(comments).toMatch(/^## Lena, 2026-03-02\n\nRemark 1\.\n/);
    expect(comments.match(/Remark/g)).toHaveLength(130);
    expect(comments).not.toContain('hunter2');
    expect(messages(result)).toEqual([
      expect.stringContaining('demo.mp4'),
      expect.stringContaining('core.bin'),
    ]);

    box.tracker.comment(ticket, PEOPLE.lawyer, 'One more.');
    await box.pull('');
    expect(sourcesOf(box)['Ticket comments.md']).toContain('One more.');
    expect(box.stories()[0].attachments).toHaveLength(3);
  });

  it('leaves sources out when asked to, and knows a bug', async () => {
    const box = await connected(service);
    const ticket = box.tracker.add({ type: 'Bug', description: 'The fee is charged twice.' });
    box.tracker.comment(ticket, PEOPLE.lawyer, 'Seen it too.');
    await box.pull(box.tracker.query, { sources: false });
    expect(box.stories()).toMatchObject([{ kind: 'bug', draft: 'The fee is charged twice.' }]);
    expect(sourcesOf(box)).toEqual({});
  });

  it('names a deleted and a moved ticket, and keeps both stories', async () => {
    const box = await connected(service);
    const [deleted, moved] = ['One.', 'Two.'].map((description) => box.tracker.add({ description }));
    const [first, second] = [deleted, moved].map(box.tracker.keyOf);
    await box.pull(box.tracker.query);
    deleted.deleted = true;
    Object.assign(moved, { moved: true, description: 'Two, moved.' });

    expect(messages(await box.pull('')).sort()).toEqual([
      expect.stringContaining(`${first} cannot be found. It was deleted`),
      `${second} has moved to ${box.tracker.linkOf(moved)}.`,
    ]);
    expect(
      box
        .stories()
        .map(({ draft }) => draft)
        .sort(),
    ).toEqual(['One.', 'Two, moved.']);
    await expect(box.pull(box.tracker.linkOf(deleted))).rejects.toMatchObject({ code: 'tracker-gone' });
  });

  it('says what the tracker says of a bad query, and when nothing matches', async () => {
    const box = await connected(service);
    await expect(box.pull('bad:query here')).rejects.toThrow(
      /rejected the request .* It says: “.*(JQL|TF51005|invalid)/,
    );
    await expect(box.pull(box.tracker.query)).rejects.toThrow('No ticket matches this query.');
    await expect(box.pull('')).rejects.toThrow('Give a query, or a ticket’s link.');
  });
});

it('keeps a comment with restricted visibility out of the repository', async () => {
  const box = await connected('jira-cloud');
  const ticket = box.tracker.add({});
  box.tracker.comment(ticket, PEOPLE.lawyer, 'We are being sued.', { restricted: true });
  expect(messages(await box.pull('shop-1'))).toEqual([
    expect.stringContaining('1 comment with restricted visibility'),
  ]);
  expect(sourcesOf(box)).toEqual({});
});

it('notes an attachment that does not fit in one import', async () => {
  const box = await connected('github');
  const ticket = box.tracker.add({});
  box.tracker.attach(ticket, 'large.txt', 'x'.repeat(16 * 2 ** 20));
  box.tracker.attach(ticket, 'small.txt', 'Fits.');
  expect(messages(await box.pull('#1'))).toEqual([expect.stringMatching(/large\.txt.*no room/)]);
  expect(sourcesOf(box)).toEqual({ 'small.txt': 'Fits.' });
});

it('reads a saved query of Azure DevOps, and a picture in a description', async () => {
  const box = await connected('azure');
  const { address } = box.tracker;
  box.tracker.attach({ files: [] }, '', 'Sketch');
  const source = `${box.tracker.elsewhere.origin}/_apis/wit/attachments/00000000-0000-4000-8000-000000000000?fileName=a.txt`;
  box.tracker.add({ description: `<div>See <img src="${source}"></div>` });
  await box.pull(`${address}/_queries/query/11111111-2222-4333-8444-555555555555/`);
  expect(sourcesOf(box)).toEqual({ '00000000-a.txt': 'Sketch' });
  expect(box.tracker.elsewhere.requests).toEqual([]);
});

it('searches GitHub, leaves pull requests out, and refuses a search that would be cut off', async () => {
  const box = await connected('github');
  for (let count = 0; count < 1001; count++)
    box.tracker.add({ title: count < 150 ? 'Fee story' : 'Other story' });
  box.tracker.add({ labels: ['needs review'] });
  const request = box.tracker.add({ labels: ['needs review'], pull: true });
  const keys = async (from) => (await box.pull(from, { dryRun: true })).stories.map(({ key }) => key);
  box.tracker.add({ title: 'Fee in another repository', moved: true });
  expect(await keys('Fee')).toHaveLength(150);
  expect(await keys('label:"needs review"')).toEqual(['GH-1002']);
  await expect(keys('story')).rejects.toThrow('finds 1,001 issues, and GitHub gives only the first 1,000');
  await expect(keys(`#${request.number}`)).rejects.toThrow('is a pull request');
  await expect(keys('repo:acme/other Fee')).rejects.toThrow('Leave out “repo:”');
});
