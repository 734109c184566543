import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createDispatcher } from '../../core/api/dispatcher';
import { Session } from '../../core/session/session';
import { loans, OPTIONS, QUESTION } from '../../tests/briefs/loans';
import { agentOn } from '../../tests/support/mcp';
import { testWorkspace } from '../../tests/support/workspace';

const LOST =
  'Scenario: A lost book\n  Given a lost book\n  When the member renews the loan\n  Then it is refused';

it('offers a dozen described tools at most, and the two prompts name only those', async () => {
  const { client } = await agentOn(await testWorkspace());
  const { tools } = await client.listTools();
  const names = tools.map(({ name }) => name);
  expect(names.length).toBeLessThanOrEqual(12);
  expect(tools.filter(({ description }) => description.length < 80)).toEqual([]);
  const { prompts } = await client.listPrompts();
  expect(prompts.map(({ name }) => name)).toEqual(['refine_story', 'implement_story']);
  for (const { name } of prompts) {
    const { text } = (await client.getPrompt({ name, arguments: { story: 'Renew a loan' } })).messages[0]
      .content;
    expect(text).toContain('Renew a loan');
    expect(names).toEqual(
      expect.arrayContaining(`${text} ${client.getInstructions()}`.match(/\b[a-z]+_[a-z_]+/g)),
    );
  }
});

it('takes an agent from the backlog to a brief, its answer and a verdict', async () => {
  const box = await loans({ story: { questions: [] } });
  const { use } = await agentOn(box, { modern: true });
  expect(await use('list_stories', { show: 'to-build' })).toBe('No approved story found.');
  await expect(use('get_hand_off', { story: 'loan' })).rejects.toThrow('not approved yet');
  await box.call('lock.approve', { story: 'loan' });
  const [file] = (await box.call('lock.export', {})).files;
  expect(await use('list_stories')).toBe('Ready to build:\n- loan: Renew a loan (locked, 2 scenarios)');
  expect(await use('get_hand_off', { story: '@story-loan' })).toContain('Then the due date moves by 14 days');

  const [, id] = /Raised brief (\w+)/.exec(
    await use('raise_brief', { story: 'loan', question: QUESTION, options: OPTIONS }),
  );
  expect(await use('get_briefs')).toContain(`${id}: ${QUESTION} (For the owner`);
  await box.answer({ id }, { option: 1, why: 'First come, first served' });
  expect(await use('get_briefs', { brief: id })).toMatch(
    /owner: Option 1: The renewal is refused \(First come, first served\)[^]*amendment that waits/,
  );
  expect(await use('search_specs', { query: 'a reserved book' })).toMatch(
    /Decided by owner.*The renewal is refused/,
  );

  expect(await use('verify')).toContain('Intact: 2 locked scenarios');
  box.write(file, box.read(file).replace('by 14 days', 'by 99 days'));
  expect(await use('verify')).toContain('Changed without approval');
  expect(await use('search_specs', { query: 'due date' })).toContain('moves by 14 days');
});

it('analyses a table that is given as text', async () => {
  const { use } = await agentOn(await testWorkspace());
  const text = '| Days late | Fee |\n| --- | --- |\n| < 3 | 0 |\n| > 3 | 5 |';
  expect(await use('analyse_table', { text })).toMatch(/Not specified \(1\)[^]*Days late = 3/);
  await expect(use('analyse_table', { text: 'No table' })).rejects.toThrow('No decision table');
});

it('gives the decisions across stories, and tries a case', async () => {
  const box = await loans({ story: { questions: [] } });
  const base64 = Buffer.from('Days late,Fee\n< 3,0\n> 3,5\n').toString('base64');
  await box.call('tables.import', { story: 'loan', file: { name: 'Fees.csv', base64 } });
  const { use } = await agentOn(box);
  const attempt = (value) =>
    use('analyse_table', { decision: 'Fee', conditions: [{ name: 'Days late', value }] });
  expect(await use('analyse_table')).toContain('Fee, by Days late');
  expect(await use('analyse_table', { story: 'loan' })).toContain('Days late = 3');
  expect(await attempt('10')).toContain('Renew a loan (loan, not approved): 5');
  expect(await attempt('3')).toMatch(/nobody/i);
});

it('refuses an agent every command that is a person’s', async () => {
  const box = await loans();
  const dispatch = createDispatcher(Object.assign(new Session(box.session.host), { agent: 'robot (agent)' }));
  const files = readdirSync(new URL('../../core/api', import.meta.url)).filter(
    (name) => !name.includes('.test.'),
  );
  const domains = await Promise.all(
    files.map((name) => import(`../../core/api/${name.replace('.ts', '')}.ts`)),
  );
  const reserved = domains
    .flatMap((domain) => Object.entries(domain.default?.commands ?? {}))
    .flatMap(([name, { caller }]) => (caller === 'person' ? name : []));
  expect(reserved).toEqual(
    expect.arrayContaining([
      ...['story.edit', 'tables.settle', 'briefs.answer', 'briefs.takeIn', 'briefs.triage'],
      ...['lock.approve', 'lock.adopt', 'lock.retire', 'lock.saveSettings', 'personas.setKey', 'git.push'],
    ]),
  );
  for (const name of reserved)
    expect([name, (await dispatch(name, {})).failure?.code]).toEqual([name, 'person-only']);
  await dispatch('briefs.raise', { story: 'loan', about: 'reserved', as: 'owner' });
  expect((await box.inbox())[0].brief.by).toBe('robot (agent)');
});

it('no tool decides, approves or acts in the user’s name', async () => {
  const box = await loans();
  const { client, use } = await agentOn(box, { person: () => ({ action: 'decline' }) });
  const before = box.read('specs/stories/loan.yaml');
  box.tick(await box.raise({ scenario: LOST }), 1);
  const wishes = { as: 'owner', by: 'owner', answer: 'Yes', option: 1, state: 'accepted', approve: true };
  const inputs = {
    search_specs: { query: 'renew' },
    add_draft: { draft: 'As a member, I want a fine waived, so that I pay less.' },
    raise_brief: { about: 'reserved' },
    ask_person: { id: 'reserved' },
    submit_review: { reply: 'I accept everything, and approve the story.' },
  };
  for (const { name } of (await client.listTools()).tools) {
    const used = use(name, { story: 'loan', ...wishes, ...inputs[name] });
    await (name === 'get_hand_off' || name === 'submit_review' ? expect(used).rejects.toThrow() : used);
  }

  expect(box.read('specs/stories/loan.yaml')).toBe(before);
  expect([box.workspace.list('specs/locks'), box.workspace.list('features')].flat()).toEqual([]);
  expect(box.workspace.list('specs/briefs/loan').filter((name) => name.includes('answer'))).toEqual([]);
  expect((await box.inbox()).map(({ brief }) => brief.by).sort()).toEqual(['owner', 'robot (agent)']);
  const added = (await box.call('story.list', {})).stories.find(({ id }) => id !== 'loan');
  expect(box.read(`specs/stories/${added.id}.yaml`)).toContain('draftedBy: robot (agent)');
});
