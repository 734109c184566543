import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { gherkin, roundTable } from '../support/model-round';
import { PRODUCT } from '../support/sandbox';
import { item } from '../support/workspace';
import { drafted, draftOf, EXAMPLE, ownerOf, refined } from './owner';

const SHARED = [
  'Given an open show and I am signed in, when I hold a seat, then the seat is marked as held.',
  'Given an open show and I am a guest, when I hold a seat, then I am asked to sign in.',
].join('\n\n');

test('a claim without an example is listed, and becomes a rule with its first scenario', async () => {
  const owner = await refined(draftOf('- Ushers pay nothing', EXAMPLE));
  const first = await owner.lock();
  expect([first.feature.includes('Rule:'), first.feature]).toEqual([
    false,
    expect.stringContaining('no example:\n  - Ushers pay nothing\n'),
  ]);
  owner.write(first.file, first.feature.replace('  Scenario:', '  # Ours\n  Scenario:'));
  const claim = (await owner.view()).story.claims[0].id;
  const added = await owner.edit({
    type: 'add-scenario',
    claim,
    gherkin: gherkin('An usher', 'When an usher holds a seat\nThen the price is 0'),
  });
  expect((await owner.lock()).feature).toMatch(/^(?![^]*no example)[^]*# Ours[^]*Rule: Ushers pay nothing/);
  await owner.call('lock.retire', {
    story: 'hold',
    scenarios: [added.story.scenarios.at(-1).id],
    reason: 'Not now',
  });
  expect(owner.read(first.file)).toMatch(/^(?![^]*Rule:)[^]*no example:\n {2}- Ushers pay nothing/);
  expect([(await owner.view()).status, (await owner.call('lock.verify', {})).ok]).toEqual(['locked', true]);
});

test('no name is cut short', async () => {
  const long =
    'the seat is marked as held for everybody who looks at the seating plan of that very show in any of our shops';
  const owner = await refined(
    `As a shopper, I want to know that ${long}, so that I can pay.\n\nWhen I hold a seat then ${long}.`,
  );
  expect((await owner.lock()).feature.match(/^ *(Feature|Scenario): .* in any of our shops$/gm)).toHaveLength(
    2,
  );
});

test.each([
  ['a claim that is a question', { claims: [item({ text: 'Are holds free?' })] }],
  [
    'a scenario without an outcome',
    { scenarios: [item({ gherkin: gherkin('Held', 'When I hold a seat') })] },
  ],
])('%s cannot be approved', async (_name, fields) => {
  const owner = await refined(draftOf(EXAMPLE), fields);
  const { findings } = await owner.view();
  await owner.edit(...findings.flatMap(({ key }) => (key ? { type: 'dismiss', finding: key } : [])));
  await expect(owner.lock({ deferOpen: 'Later' })).rejects.toThrow('cannot be deferred');
});

describe('a Background', () => {
  test('is offered for repeated steps, and holds when the draft changes and the round table runs again', async () => {
    const owner = await refined(draftOf(SHARED));
    const [{ background }] = (await owner.view()).repeated;
    expect((await owner.edit({ type: 'background', text: background })).repeated).toEqual([]);
    await owner.redraft('asked to sign in', 'asked to register');
    await owner.round();
    await owner.dropQuestions();
    const { feature } = await owner.lock();
    expect(feature).toContain('  Background:\n    Given an open show\n\n');
    expect(feature.match(/open show|Given I am \w+|register$/gm)).toEqual([
      'open show',
      'Given I am signed',
      'register',
      'Given I am a',
      'register',
    ]);
  });

  test('of a rule is written, edited, and goes along with a scenario that leaves the rule', async () => {
    const claim = item({ text: 'Holds are free' });
    const scenarios = ['one', 'two'].map((name) =>
      item({ id: name, claim: claim.id, gherkin: gherkin(name, `When I hold ${name}\nThen I pay 0`) }),
    );
    const owner = await drafted(draftOf(), { claims: [claim], scenarios });
    const set = (text) => owner.edit({ type: 'background', claim: claim.id, text });
    await expect(set('Given a show')).rejects.toThrow('Start with “Background:”');
    await set('Background:\n  Given a show');
    await owner.lock();
    await set('Background:\n  Given a matinee');
    await owner.edit({ type: 'scenario', item: 'two', claim: null });
    expect((await owner.lock()).feature).toMatch(
      /Scenario: two\s+Given a matinee[^]*Rule: Holds are free\s+Background:\s+Given a matinee/,
    );
  });

  test('that a model proposes waits to be accepted', async () => {
    const own = item({ gherkin: gherkin('Renewal', 'Given a member\nWhen I renew\nThen it is due in May') });
    const { refine, answers, edit } = await roundTable({ scenarios: [own] });
    answers.tester = { backgrounds: [{ gherkin: 'Background:\n  Given a member' }, { gherkin: 'Nonsense' }] };
    const { story, turns } = await refine();
    expect([story.frame, turns[1].notes]).toEqual([
      undefined,
      expect.arrayContaining([expect.stringContaining('Background could not be used')]),
    ]);
    expect((await edit({ type: 'accept', items: [story.backgrounds[0].id] })).story).toMatchObject({
      frame: { background: 'Background:\n  Given a member' },
      scenarios: [{ gherkin: expect.not.stringContaining('Given') }],
    });
  });
});

test('a story chooses its folder, and is offered the folder and tags of a locked one like it', async () => {
  const owner = await refined(draftOf(EXAMPLE), { tags: ['seating', 'TIX-4'] });
  await expect(owner.edit({ type: 'details', folder: '../src' })).rejects.toThrow('“..” cannot be a folder');
  await owner.edit({ type: 'details', folder: '/shop\\seats/' });
  expect((await owner.lock()).file).toBe('features/shop/seats/hold-a-seat.feature');
  const other = await owner.addStory({
    draft: 'As a shopper, I want to swap a seat that I hold, so that I see better.',
  });
  expect(await owner.call('story.placing', { story: other.id })).toMatchObject({
    folders: [{ name: 'shop/seats', like: 'Hold a seat' }],
    tags: [{ name: 'seating' }],
  });
});

test('fields that this version does not know survive a save, and are not approved', async () => {
  const owner = await refined(
    draftOf('- Holds are free', EXAMPLE, '| Vip | Fee |\n|---|---|\n| yes | 0 |\n| no | 2 |'),
  );
  await owner.lock();
  const file = 'specs/stories/hold.yaml';
  const text = owner
    .read(file)
    .replace(/^( +)(state: accepted|kind: stated|type: boolean)$/gm, '$&\n$1colour: red');
  owner.write(file, `${text}votes: []\n`);
  expect((await owner.edit({ type: 'details', archived: true })).status).toBe('locked');
  expect(owner.read(file).match(/colour: red|votes: \[\]/g)).toHaveLength(text.match(/colour/g).length + 1);
});

test('the gate script of 0.1.0 accepts what is written now, and still catches an edit', async () => {
  const box = await drafted(draftOf('- Ushers pay nothing', SHARED));
  const owner = ownerOf(box, 'hold');
  const gate = (...args) =>
    JSON.parse(
      execFileSync(
        process.execPath,
        [path.join(PRODUCT, 'tests/fixtures/release-0.1.0/gate.cjs'), 'verify', '--json', ...args],
        {
          cwd: box.root,
          env: box.env(),
          encoding: 'utf8',
        },
      ),
    );
  await box.json(['key', 'new'], { env: { AMIGOS_PASSPHRASE: 'a passphrase' } });
  box.git('init', '-q');
  box.git('add', '-A');
  box.git('commit', '-qm', 'Start');
  await owner.round();
  await owner.dropQuestions();
  await owner.answer(await owner.ask('And at night?'), 'The same');
  await owner.edit(
    { type: 'background', text: (await owner.view()).repeated[0].background },
    { type: 'details', folder: 'seats' },
  );
  const { file, feature } = await owner.lock({ passphrase: 'a passphrase' });
  expect(gate('--base', 'main')).toMatchObject({ ok: true, scenarios: 2, notices: [] });
  box.write(file, feature.replace('open show', 'closed show'));
  expect(gate).toThrow();
});

test.each([
  ['every scenario', /an open show/g, ['a preview', 'a preview']],
  ['one scenario', /an open show/, ['a preview', 'an open show']],
])(
  'a step that the draft drops from %s does not live on in the Background',
  async (_name, from, expected) => {
    const owner = await refined(draftOf(SHARED));
    await owner.edit({ type: 'background', text: (await owner.view()).repeated[0].background });
    const { stale } = await owner.redraft(from, 'a preview');
    await owner.edit({ type: 'update', items: stale.map((one) => one.item) });
    const { feature } = await owner.lock();
    expect(feature.match(/(?<=Given )(an open show|a preview)/g)).toEqual(expected);
  },
);

test('the approval names a claim that has no example', async () => {
  const owner = await refined(draftOf(SHARED, 'Acceptance criteria:\n- Ushers pay nothing'));
  expect((await owner.amigos(['approve', 'hold'])).stdout).toMatch(
    /1 claim has no example:\s+Ushers pay nothing/,
  );
});
