import { expect, it } from 'vitest';
import { loans, OPTIONS } from '../../tests/briefs/loans';

const LOST = `Scenario: A lost book
  Given a loan whose book is reported lost
  When the member renews the loan
  Then the member sees "Please visit the desk"`;

async function locked() {
  const box = await loans({ story: { questions: [] } });
  const lock = async (reason) => {
    await box.call('lock.approve', { story: 'loan', reason });
    return box.read((await box.call('lock.export', {})).files[0]);
  };
  const change = async (brief, reply) => {
    const { answers } = await box.call('briefs.get', { brief: brief.id });
    return box.answer(brief, { ...reply, replaces: answers.map(({ id }) => id) });
  };
  return { ...box, lock, change, first: await lock() };
}

it('one brief and one amendment bring a new scenario into the locked file', async () => {
  const box = await locked();
  const brief = await box.raise({ scenario: LOST });
  expect(box.read(brief.file)).toContain('# Should the story gain the scenario “A lost book”?');
  expect(brief.flags).toEqual([]);
  expect((await box.answer(brief, { option: 1 })).effects).toEqual([
    'The scenario “A lost book” is added.',
    expect.stringContaining('opens an amendment'),
  ]);
  expect(await box.view()).toMatchObject({ blockers: [], proposals: [], withoutExample: [] });

  const feature = await box.lock('A lost book');
  expect(feature).toMatch(/@scn-\w+\n\s*Scenario: A lost book\n[^@]*Please visit the desk/);
  expect(feature).not.toContain('Should the story gain');
  expect(await box.call('lock.verify', {})).toMatchObject({ ok: true, scenarios: 3 });
  expect(await box.call('lock.history', { story: 'loan' })).toHaveLength(2);
});

it('a ticked box adds it under the claim of the scenario that the brief is about, which keeps its words', async () => {
  const box = await locked();
  const [beside] = box.story.scenarios;
  box.tick(await box.raise({ scenario: LOST, about: `@scn-${beside.id}` }), 1);
  await box.call('briefs.takeIn', {});
  expect(await box.lock('A lost book')).toMatch(/Rule: A member can[^]*A first renewal[^]*A lost book/);
});

it('follows a change of mind, both ways', async () => {
  const box = await locked();
  const brief = await box.raise({ scenario: LOST });
  const asApproved = { status: 'locked', blockers: [], proposals: [], story: { questions: [] } };
  await box.answer(brief, { option: 2 });
  expect(await box.view()).toMatchObject(asApproved);
  await box.change(brief, { option: 1 });
  expect((await box.view()).status).toBe('amending');
  await box.change(brief, { option: 2 });
  expect(await box.view()).toMatchObject(asApproved);
  await box.change(brief, { option: 1 });
  expect((await box.lock('After all')).match(/Scenario: A lost book/g)).toHaveLength(1);

  await box.change(brief, { text: 'A lost book is renewed like any other' });
  const feature = await box.lock('No exception');
  expect(feature).toContain('renewed like any other');
  expect(feature).not.toContain('Please visit the desk');
});

it('closes the open question that the scenario answers', async () => {
  const box = await loans();
  await box.answer(await box.raise({ about: 'reserved', options: OPTIONS, scenario: LOST }), { option: 1 });
  expect(await box.view()).toMatchObject({ status: 'ready', proposals: [] });
});

it.each([
  [{ scenario: 'Scenario:\n  Given \n' }, 'needs a name and steps'],
  [{ scenario: 'Given nothing' }, 'The proposed scenario, line 1'],
  [{ scenario: LOST.replace('A lost book', 'A first renewal') }, 'already'],
  [{ scenario: LOST, change: LOST }, 'not both'],
  [{ scenario: LOST, about: 'reserved' }, 'first the one that the scenario shows'],
  [{ change: LOST }, '--scenario FILE'],
])('refuses %j', async (request, cause) => {
  const box = await loans();
  await expect(box.raise(request)).rejects.toThrow(cause);
  expect(await box.inbox()).toEqual([]);
});
