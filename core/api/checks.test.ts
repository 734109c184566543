import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { newStory } from '../../shared/story/story';
import { item, readyStory, testWorkspace } from '../../tests/support/workspace';
import { storyErrors, storyFindings } from '../checks/story-findings';
import { addStories } from '../story/story-store';

const scenario = (outcome, given = 'a loan that is due today') =>
  `Scenario: Renewal\n  Given ${given}\n  When the member renews the loan\n  Then ${outcome}`;
const checksOf = (findings) => findings.map(({ check }) => check);

test('a sound story has no findings', async () => {
  const { call, addStory } = await testWorkspace();
  const { id } = await addStory(readyStory());
  expect((await call('story.get', { story: id })).findings).toEqual([]);
  expect(await call('checks.across', { story: id })).toEqual([]);
});

test('a scenario is checked as it is typed, with lines that count in its own text', async () => {
  const { call, addStory } = await testWorkspace();
  const { id: story } = await addStory(readyStory());
  expect(await call('checks.scenario', { story, gherkin: scenario('it works correctly') })).toMatchObject([
    { check: 'weak-oracle', persona: 'tester', severity: 'warning', line: 4 },
  ]);
  expect(
    await call('checks.scenario', { story, gherkin: `${scenario('the fee is 0')}\n  oops` }),
  ).toMatchObject([{ check: 'syntax', severity: 'error', line: 5, key: null }]);
});

test('a no-break space behind a keyword is named, since it cannot be seen', async () => {
  const { call, addStory } = await testWorkspace();
  const { id: story } = await addStory(readyStory());
  const [{ fix }] = await call('checks.scenario', {
    story,
    gherkin: scenario('it is due').replace('Then ', 'Then\u00a0'),
  });
  expect(fix).toMatch(/no-break space/);
});

test('a dismissal holds until the words at fault change', async () => {
  const { call, addStory } = await testWorkspace();
  const weak = item({ gherkin: scenario('no error is raised') });
  const { id: story } = await addStory({ ...readyStory(), claims: [], scenarios: [weak] });
  const edit = async (one) => checksOf((await call('story.edit', { story, edits: [one] })).findings);
  const [{ key }] = (await call('story.get', { story })).findings;
  expect(await edit({ type: 'dismiss', finding: key })).toEqual([]);
  expect(
    await edit({ type: 'scenario', item: weak.id, gherkin: scenario('no error is raised', 'a loan') }),
  ).toEqual([]);
  expect(await edit({ type: 'scenario', item: weak.id, gherkin: scenario('it works') })).toEqual([
    'weak-oracle',
  ]);
});

test('a vague word is no finding once its question is answered', async () => {
  const { call, addStory } = await testWorkspace();
  const { id: story } = await addStory({
    draft: 'As a member, I want to renew a loan quickly, so that I avoid a fee.',
  });
  await call('personas.refine', { story, offline: true, seats: ['ba'] });
  const asked = await call('story.get', { story });
  expect(checksOf(asked.findings)).toEqual(['vague-word']);
  const answer = {
    type: 'resolve',
    item: asked.story.questions[0].id,
    kind: 'answered',
    text: 'In 2 seconds',
  };
  expect((await call('story.edit', { story, edits: [answer] })).findings).toEqual([]);
});

test('a story’s errors are the errors among its findings', async () => {
  const { addStory, workspace } = await testWorkspace();
  const faulty = [
    'oops',
    'Scenario: A\n  given a loan',
    'Scenario: B\n  When I renew',
    'Scenario Outline: C\n  Then <a>',
    scenario('it works'),
  ];
  const story = await addStory({ ...readyStory(), scenarios: faulty.map((gherkin) => item({ gherkin })) });
  expect(checksOf(storyErrors(story))).toEqual([
    'syntax',
    'step-as-description',
    'no-outcome',
    'no-examples',
  ]);
  expect(storyErrors(story)).toEqual(
    storyFindings(workspace, story).filter(({ severity }) => severity === 'error'),
  );
});

test('a team can turn a warning off, but not an error', async () => {
  const { call, addStory, workspace } = await testWorkspace();
  const scenarios = [item({ gherkin: 'Scenario: Renewal\n  When the member renews the loan' })];
  const { id: story } = await addStory({ ...readyStory(), scenarios });
  const found = async () => checksOf((await call('story.get', { story })).findings);
  expect(await found()).toEqual(['claim-without-scenario', 'no-outcome']);
  await workspace.write([
    workspace.sectionChange('checks', { off: ['claim-without-scenario', 'no-outcome'] }),
  ]);
  expect(await found()).toEqual(['no-outcome']);
});

test('the same state and action with another outcome in another story is a finding', async () => {
  const { call, addStory } = await testWorkspace();
  const add = (title, gherkin, fields) =>
    addStory({ title, draft: title, scenarios: [item({ gherkin })], ...fields });
  const renew = await add('Renew', scenario('the due date moves by 14 days'));
  await add('Says more', `${scenario('the due date moves by 14 days')}\n  And the fee is 0`);
  await add('Other state', scenario('the renewal is refused', 'an overdue loan'));
  await add('Archived', scenario('the renewal is refused'), { archived: true });
  expect(await call('checks.across', { story: renew.id })).toEqual([]);

  await add('Summer loans', scenario('the due date moves by 28 days', 'the loan that is due today'));
  const [finding] = await call('checks.across', { story: renew.id });
  expect(finding).toMatchObject({ check: 'conflicting-outcome', item: renew.scenarios[0].id });
  expect(finding.message).toMatch(/Summer loans.*“the due date moves by 28 days”/);
});

test('steps that have code come first', async () => {
  const { call, write } = await testWorkspace();
  write(
    'features/loans/renew.feature',
    `Feature: Loans\n${scenario('the fee is 2 euros')}\n  And the loan is open`,
  );
  write('test/loan-steps.js', `Then('the fee is {int} euro(s)', check);\nGiven('a lost book', lose);`);
  write('node_modules/other/steps.js', `Given('somebody else’s step', run);`);
  expect(await call('checks.steps', {})).toEqual([
    { type: 'then', text: 'the fee is 2 euros', hasCode: true },
    { type: 'given', text: 'a lost book', hasCode: true },
    { type: 'given', text: 'a loan that is due today', hasCode: false },
    { type: 'when', text: 'the member renews the loan', hasCode: false },
    { type: 'then', text: 'the loan is open', hasCode: false },
  ]);
});

test.each(['checks.across', 'checks.steps'])(
  '%s lets other commands through on a long backlog, and can be cancelled',
  async (name) => {
    const { call, workspace } = await testWorkspace();
    const stories = Array.from({ length: 300 }, () => newStory(readyStory()));
    await addStories(workspace, stories);
    const input = { story: stories[0].id };
    await call('story.get', input);
    await call('checks.scenario', { ...input, gherkin: '' });

    const controller = new AbortController();
    const slow = call(name, input, { signal: controller.signal }).catch((error) => error);
    await setImmediate();
    await call('story.get', input);
    controller.abort();
    expect(await slow).toMatchObject({ code: 'cancelled' });
  },
);
