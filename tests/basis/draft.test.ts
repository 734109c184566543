import { describe, expect, test } from 'vitest';
import { listItems } from '../../shared/story/describe-item';
import { roundTable } from '../support/model-round';
import { CLAUSE, drafted, draftOf, EXAMPLE, ownerOf, refined } from './owner';

const RULES = '- A hold lasts 30 minutes\n- If the card is declined, the hold is released';
const taken = ({ story }) =>
  listItems(story)
    .filter(({ list, state }) => list !== 'questions' && state !== 'rejected')
    .map(({ state, list, text }) => `${state} ${list}: ${text}`);

describe('only what the draft marks is accepted unasked', () => {
  test.each([
    ['- Holds are free', ['accepted claims: Holds are free']],
    ['## Acceptance criteria\nHolds are free.', ['accepted claims: Holds are free.']],
    ['Out of scope:\n- Group bookings', ['accepted outOfScope: Group bookings']],
    [
      'The system shall log each hold.',
      [
        'accepted claims: The system shall log each hold.',
        'proposed scenarios: The system shall log each hold',
      ],
    ],
    ['A hold can be extended once.', ['proposed claims: A hold can be extended once.']],
    ['Refunds are out of scope.', ['proposed outOfScope: Refunds are out of scope.']],
    [
      'Dropped in the review:\n- Holds are paid by the hour',
      ['proposed claims: Dropped in the review: Holds are paid by the hour'],
    ],
    [
      'Ushers must not\n- Release the hold of a shopper',
      ['proposed claims: Ushers must not: Release the hold of a shopper'],
    ],
    [
      'Pas pour cette fois :\n- Payer la place en trois fois',
      ['proposed claims: Pas pour cette fois: Payer la place en trois fois'],
    ],
    ['Some day:\nHolds are sold on to others.', ['proposed claims: Some day: Holds are sold on to others.']],
    ['None of this was agreed.\n\n- Holds are free', ['proposed claims: Holds are free']],
    [
      '## Rules\n- Holds are free\n## Parking lot\n- Holds are sold',
      ['accepted claims: Holds are free', 'proposed claims: Parking lot: Holds are sold'],
    ],
    ['## Out of scope\n### Money\n- Refunds', ['proposed outOfScope: Money: Refunds']],
    [
      '- Holds are free\n- Wishes of the sales team:\n  - Holds are sold on to other shoppers',
      [
        'accepted claims: Holds are free',
        'proposed claims: Wishes of the sales team: Holds are sold on to other shoppers',
      ],
    ],
    [
      'Version two:\n- The system shall sell each hold.',
      ['proposed claims: Version two: The system shall sell each hold.'],
    ],
    [`Version two:\n- ${EXAMPLE}`, ['proposed scenarios: Version two']],
  ])('%j', async (text, items) => {
    expect(taken(await (await drafted(draftOf(text))).round())).toEqual(items);
  });

  test('a model’s exact quotation from under an introduction is a proposal too', async () => {
    const text = 'Loans are renewed by phone.';
    const { refine, answers } = await roundTable({ draft: `${CLAUSE}\n\nHow it works today:\n- ${text}` });
    answers.ba = { claims: [{ text, quote: text }] };
    expect((await refine()).story.claims).toMatchObject([
      { state: 'proposed', origin: { why: expect.stringContaining('How it works today') } },
    ]);
  });
});

describe('every sentence is accounted for', () => {
  const draft = draftOf(
    'We had a rough summer. You lose the seat if you dawdle.',
    'Wheelchair seats?? ask ops',
    EXAMPLE,
  );

  test('what nothing rests on is listed, and one click files it', async () => {
    const owner = await drafted(draft);
    const view = await owner.round();
    expect(view.story.questions.map(({ text }) => text)).toContain('Wheelchair seats?? ask ops');
    expect(view.unused).toEqual([
      { text: 'We had a rough summer.', line: 3 },
      { text: 'You lose the seat if you dawdle.', line: 3 },
    ]);
    const use = { type: 'use-passage', text: view.unused[1].text, as: 'claims' };
    await owner.edit({ type: 'use-passage', text: view.unused[0].text, as: 'context' }, use);
    await owner.edit(use);
    await owner.round();
    expect((await owner.dropQuestions()).unused).toEqual([]);
    const { feature } = await owner.lock();
    expect(feature.match(/dawdle|summer/g)).toEqual(['dawdle']);
  });

  test('a sentence that is added after the round is unused, and the command says so', async () => {
    const owner = await refined(draftOf(EXAMPLE));
    await owner.redraft(/$/, '\n\n- Holds are free');
    expect((await owner.json(['status', 'hold'])).unused).toEqual([{ text: 'Holds are free', line: 5 }]);
    expect((await owner.amigos(['approve', 'hold'])).stdout).toMatch(
      /1 passage of the draft is unused:\s+Holds are free/,
    );
  });

  test('a claim that is refiled as an exclusion is not offered again', async () => {
    const owner = await refined(draftOf('Not now:\n- Holds are sold on to others', EXAMPLE));
    await owner.edit({ type: 'refile', item: (await owner.view()).story.claims[0].id, as: 'outOfScope' });
    expect((await owner.round()).story.claims).toEqual([]);
    await owner.dropQuestions();
    const { feature, handOff } = await owner.lock();
    expect([feature.includes('sold'), handOff]).toEqual([
      false,
      expect.stringMatching(/Out of scope\s+- Not now: Holds are sold/),
    ]);
  });
});

describe('a changed draft', () => {
  test('is followed by what nobody touched, key by key and with no round', async () => {
    const owner = await refined(draftOf(RULES, EXAMPLE));
    for (const [from, to] of [
      ['30 m', '3 m'],
      ['3 m', ' m'],
      ['  m', ' 6 m'],
      ['6 m', '60 m'],
    ])
      await owner.redraft(from, to);
    const { feature } = await owner.lock();
    expect([feature.includes('A hold lasts 60 minutes'), feature.includes('30')]).toEqual([true, false]);
  });

  test('makes what a person accepted stale, which cannot be deferred and updates in one step', async () => {
    const owner = await refined(draftOf('If a hold is 30 minutes old, the seat is released.', EXAMPLE));
    await owner.acceptAll();
    const { stale, status } = await owner.redraft('30', '60');
    expect([status, stale]).toMatchObject([
      'refining',
      [
        {
          list: 'claims',
          changes: [{ before: expect.stringContaining('30'), after: expect.stringContaining('60') }],
        },
      ],
    ]);
    await expect(owner.lock({ deferOpen: 'Later' })).rejects.toThrow('cannot be deferred');
    await owner.round();
    await owner.dropQuestions();
    for (const list of ['claims', 'scenarios']) {
      expect((await owner.view()).stale).toMatchObject([{ list }]);
      expect((await owner.amigos(['accept', 'hold', '--all', '--update'])).stdout).toMatch(/^Updated/);
    }
    expect((await owner.lock()).feature.match(/\d+ minutes/g)).toEqual(['60 minutes', '60 minutes']);
  });

  test('a kept item stays, and the next round adds no twin', async () => {
    const owner = await refined(draftOf('A hold can last 30 minutes.', EXAMPLE));
    await owner.acceptAll();
    const [{ item }] = (await owner.redraft('30', '60')).stale;
    expect((await owner.amigos(['accept', item])).stdout).toMatch(/^Kept/);
    const view = await owner.round();
    expect([view.stale, view.story.claims.map(({ text }) => text)]).toEqual([
      [],
      ['A hold can last 30 minutes.'],
    ]);
  });

  test('a deleted rule takes its proposals along, shows its accepted scenario as stale, and comes back whole', async () => {
    const owner = await refined(draftOf(RULES, EXAMPLE));
    const before = await owner.acceptAll();
    const cut = await owner.redraft(/\n- If the card.*/, '');
    expect(cut.stale).toMatchObject([{ list: 'scenarios', changes: [{ what: 'Its claim', after: null }] }]);
    const pasted = await owner.redraft(
      '30 minutes',
      '30 minutes\n- If the card is declined, the hold is released',
    );
    expect([pasted.stale, taken(pasted)]).toEqual([[], taken(before)]);

    await owner.redraft(/\n- If the card.*/, '');
    await owner.edit({ type: 'reject', items: [cut.stale[0].item] });
    await owner.round();
    await owner.dropQuestions();
    expect((await owner.lock()).feature).not.toContain('declined');
  });

  test('a rule that is moved under other words is not exported as it was', async () => {
    const owner = await refined(draftOf(RULES, EXAMPLE));
    const { stale } = await owner.redraft('\n- If the card', '\n\nMaybe next year:\n- If the card');
    expect(stale).toMatchObject([{ changes: [{ after: expect.stringMatching(/^Maybe next year:/) }] }]);
  });

  test('shows under words that a person put in the value clause', async () => {
    const owner = await refined(draftOf(EXAMPLE));
    await owner.edit({ type: 'clause', part: 'actor', text: 'signed-in shopper' });
    expect((await owner.redraft('a shopper', 'an usher')).stale).toMatchObject([
      { list: 'clause', update: 'usher' },
    ]);
  });

  test('shows in the list for a locked story, which stays locked and verifies, whatever a round finds', async () => {
    const owner = await refined(draftOf(RULES, EXAMPLE));
    const { feature, file } = await owner.lock();
    await owner.redraft('30 minutes', '60 minutes\n- Holds are free');
    await owner.round();
    await owner.dropQuestions();
    expect((await owner.json(['status'])).stories).toMatchObject([
      { status: 'locked', blockers: 1, stale: 1 },
    ]);
    await owner.call('lock.export', {});
    expect([owner.read(file), (await owner.call('lock.verify', {})).ok]).toEqual([feature, true]);
  });

  test('reaches the items by import as by typing, and an imported story is a draft until it is reviewed', async () => {
    const box = await drafted('');
    const bring = async (minutes) => {
      box.write(
        'seats.md',
        draftOf(
          `- While a hold is under ${minutes} minutes old, the system shall keep the seat.\n- Holds are free`,
          EXAMPLE,
        ),
      );
      return (await box.json(['import', 'seats.md'])).stories[0].id;
    };
    const owner = ownerOf(box, await bring(30));
    expect((await owner.view()).status).toBe('draft');
    expect((await owner.call('report.html', { story: owner.id })).html).toContain('Holds are free');
    await owner.round();
    await owner.acceptAll();
    await bring(60);
    const { stale, story } = await owner.view();
    expect([story.claims[0].text, stale]).toMatchObject([
      expect.stringContaining('60'),
      [{ list: 'scenarios' }],
    ]);
  });
});
