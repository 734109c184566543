import { expect, test } from 'vitest';
import { sandbox } from './support/sandbox';
import { item, readyStory, testWorkspace } from './support/workspace';

const placesOf = ({ findings }) => findings.map(({ check, line }) => `${line} ${check}`);

const FAULTY = `Feature: Loans

  Scenario Renewal without a colon
    Given a loan

  Rule: Twice at most

    Scenario: Lower case
      given a loan
      When I renew it
      Then it is due in May

    Scenario: No outcome
      When I renew it

    Scenario: Two actions
      When I renew it
      Then it is due in May
      When I return it
      Then it is closed

    Scenario Outline: Columns
      When I renew it <times> times
      Then no error is raised

      Examples:
        | days |
        | 14   |

    Scenario Outline: No rows
      When I renew it <times> times
      Then it is due in May
`;

test('checks a feature file without a workspace, however it was saved', async () => {
  const { write, amigos, json } = sandbox();
  write('loans.feature', FAULTY);
  write('windows.feature', Buffer.from(`\uFEFF${FAULTY.replaceAll('\n', '\r\n')}`, 'utf16le'));
  const { status, stdout } = await amigos(['check', 'loans.feature', '--json']);
  const report = JSON.parse(stdout);
  expect(status).toBe(1);
  expect(placesOf(report)).toEqual([
    '3 step-as-description',
    '9 step-as-description',
    '13 no-outcome',
    '19 several-actions',
    '23 unknown-placeholder',
    '24 weak-oracle',
    '27 unused-column',
    '30 no-examples',
  ]);
  expect(report.findings[2]).toMatchObject({
    persona: 'tester',
    severity: 'error',
    story: null,
    file: 'loans.feature',
  });
  expect(placesOf(await json(['check', 'windows.feature']))).toEqual(placesOf(report));
});

test('checks a backlog file, goes on past one that it cannot read, and writes nothing', async () => {
  const { write, amigos, git } = await testWorkspace();
  write(
    'backlog.txt',
    'As a member, I want to renew a loan, so that I avoid a fee.\nAs a user, I want to add and remove tags.\n',
  );
  write(
    'story.md',
    'As a member, I want a card, so that I can borrow.\n\nGiven a member\nWhen I ask\nThen it works correctly\n',
  );
  write('empty.csv', '');
  git('init');
  git('add', '.');
  const { status, stdout, stderr } = await amigos([
    'check',
    'backlog.txt',
    'empty.csv',
    'story.md',
    '--json',
  ]);
  expect(placesOf(JSON.parse(stdout))).toEqual([
    '2 missing-benefit',
    '2 vague-actor',
    '2 not-atomic',
    '5 weak-oracle',
  ]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('empty.csv')]);
  expect(git('status', '--porcelain')).not.toMatch(/^.[^ ]/m);
  expect((await amigos(['check', 'backlog.txt', '--fail-on', 'error'])).status).toBe(0);
});

test('places a story’s findings in its file', async () => {
  const { addStory, amigos, json, read } = await testWorkspace();
  const sound = await addStory(readyStory());
  const weak = item({ gherkin: 'Scenario: Card\n  When I ask\n  Then it works correctly' });
  const { id } = await addStory({
    draft: 'As a member, I want a card, so that I can borrow.\n- It comes soon',
    scenarios: [weak],
  });
  const { findings } = await json(['check']);
  expect(findings.map(({ story, file, line }) => [story, read(file).split('\n')[line - 1].trim()])).toEqual([
    [id, '- It comes soon'],
    [id, 'Then it works correctly'],
  ]);
  expect(await amigos(['check', sound.id])).toMatchObject({
    status: 0,
    stdout: 'No findings in 1 story and 2 scenarios.\n',
  });
  expect(await amigos(['check', 'missing.feature'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('missing.feature'),
  });
});

test('what a story dismissed stays dismissed in its feature file', async () => {
  const { addStory, call } = await testWorkspace();
  const weak = item({ gherkin: 'Scenario: Card\n  When I ask\n  Then it works correctly' });
  const { id } = await addStory({ ...readyStory(), claims: [], scenarios: [weak] });
  const base64 = Buffer.from(`@story-${id}\nFeature: Cards\n@scn-${weak.id}\n${weak.gherkin}\n`).toString(
    'base64',
  );
  const check = async () =>
    (await call('checks.run', { files: [{ name: 'cards.feature', base64 }] })).findings;
  const [{ key, story }] = await check();
  await call('story.edit', { story, edits: [{ type: 'dismiss', finding: key }] });
  expect(await check()).toEqual([]);
});
