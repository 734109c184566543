import { expect, test } from 'vitest';
import { agendaOf } from '../shared/meeting/agenda';
import { excerptsOf, passagesUnder, tableIn } from '../shared/meeting/evidence';
import { changePresent, giveFloor, readNames, startMeeting } from '../shared/meeting/meeting';
import { minutesOf, printMinutes } from '../shared/meeting/minutes';
import { again, follow, NEW_WALK, previous, progressOf, skip, skipAll } from '../shared/meeting/walk';
import { conflictsOf } from '../shared/tables/column-questions';
import { draftOf, refined } from './basis/owner';
import { addOpenStory, proposal } from './support/open-story';
import { testWorkspace } from './support/workspace';

async function openStory() {
  const box = await testWorkspace();
  await addOpenStory(box);
  const view = () => box.call('story.get', { story: 'perks' });
  const edit = (as, ...edits) => box.call('story.edit', { story: 'perks', edits, as });
  const answer = (as, item, text) => edit(as, { type: 'resolve', item, kind: 'answered', text });
  const meeting = giveFloor(startMeeting(await view(), ['Olive', 'Tom'], new Date()), 'Tom');
  const minutes = async (fields = {}) => {
    const { briefs } = await box.call('briefs.list', { story: 'perks' });
    return minutesOf(await view(), { ...meeting, ...fields }, { briefs, now: new Date() });
  };
  const said = async (fields) => {
    const { sections } = await minutes(fields);
    const done = sections.filter(({ heading }) => heading !== 'Still open');
    return Object.fromEntries(done.map(({ heading, lines }) => [heading, lines]));
  };
  return { box, view, edit, answer, meeting, minutes, said };
}

const OTHER = 'Other changes since the meeting began';

test('the agenda has each blocker and each proposal once, costliest first', async () => {
  const view = await (await openStory()).view();
  const agenda = agendaOf(view);
  expect(agenda.map(({ kind }) => kind).join(' ')).toBe(
    'contradiction across stale conflict costly gap question brief clause claim defaults examples unused',
  );
  const blockers = agenda.flatMap((step) => step.blockers);
  expect([blockers.length, new Set(blockers)]).toEqual([view.blockers.length, new Set(view.blockers)]);
  expect(agenda.flatMap((step) => step.proposals).sort()).toEqual(
    view.proposals.map(({ item }) => item).sort(),
  );
});

test.each([
  ['a rewording', 'towels', 'claims', { text: 'A towel costs 3 euros.', revises: 'towels' }],
  ['a corrected table', 'lounge', 'tables', { name: 'Lounge', rules: [], revises: 'lounge' }],
  ['further columns', 'lounge', 'tables', { name: 'Lounge', rules: [], addsTo: 'lounge' }],
])('%s for a stale item comes just before it', async (_name, item, list, fields) => {
  const view = await (await openStory()).view();
  const agenda = agendaOf({
    ...view,
    story: { ...view.story, [list]: [...view.story[list], proposal({ id: 'mend', ...fields })] },
    stale: [{ item }],
    blockers: view.blockers.map((one) => (one.kind === 'stale' ? { ...one, item } : one)),
    proposals: [...view.proposals, { item: 'mend' }],
  });
  expect(agenda[agenda.findIndex(({ kind }) => kind === 'stale') - 1].proposals).toEqual(['mend']);
});

const steps = (keys) =>
  [...keys].map((key) => {
    const about = key === 'P' ? 'a' : undefined;
    return { key, kind: 'question', title: key, item: key, blockers: [{ about }], proposals: [] };
  });

// A move is a button, or the agenda as it has become: each letter a step, P the brief for a, and ! by somebody else.
test.each([
  ['a decision leads to the next', 'abc bc', 'b', '1/3'],
  ['a costlier step does not take the place of the one on screen', 'bc abc', 'b', '0/3'],
  ['it comes next', 'bc abc ac', 'a', '1/3'],
  ['what was skipped is not asked again', 'abc skip ac', 'c', '2/3'],
  ['an undo brings its step back', 'abc skip ac abc', 'b', '1/3'],
  ['so does a second undo', 'abc bc c bc abc', 'a', '0/3'],
  ['and one at the end', 'a - a', 'a', '0/1'],
  ['Back shows what was decided last', 'abc skip skip back back bc back', 'a', '2/3'],
  ['Next retraces the way', 'abc bc c back back skip skip', 'c', '2/3'],
  ['a step that is reopened while looking back stays', 'abc bc c back back ac', 'a', '1/3'],
  ['one that somebody else settled stays until the user moves on', 'abc !bc', 'a', '1/3'],
  ['and then gives way', 'abc !bc skip', 'b', '1/3'],
  ['a parked question is not asked as its brief', 'ab bP P', undefined, '2/2'],
  ['unless everything is gone through again', 'ab bP P again', 'P', '1/2'],
  ['skipping all ends at the approval', 'abc all', undefined, '3/3'],
  ['which a new step interrupts', 'abc all abcd', 'd', '3/4'],
])('%s', (_name, moves, at, progress) => {
  let [walk, agenda] = [NEW_WALK, []];
  const buttons = { skip, again, all: skipAll, back: () => ({ ...walk, at: previous(walk).key }) };
  for (const move of moves.split(' ')) {
    if (buttons[move]) walk = buttons[move](walk, agenda);
    else agenda = steps(move.replace(/\W/g, ''));
    walk = follow(walk, agenda, move.startsWith('!'));
    expect(follow(walk, agenda)).toEqual(walk);
  }
  const { passed, total } = progressOf(walk, agenda);
  expect([walk.at, `${passed}/${total}`]).toEqual([at, progress]);
});

test('a default that is taken out of the batch is asked at once, and the batch after it', () => {
  const batch = (...proposals) => ({ key: 'defaults', kind: 'defaults', blockers: [], proposals });
  const taken = follow(follow(NEW_WALK, [batch('a', 'b')]), [...steps('a'), batch('b')]);
  expect([taken.at, follow(taken, [batch('b')]).at]).toEqual(['a', 'defaults']);
});

const marked = (excerpts) =>
  excerpts.map((runs) => runs.map((run) => (run.marked ? `[${run.text}]` : run.text)).join(''));

test('an excerpt is the draft’s line, with the passages in question marked', () => {
  const draft = 'One. Two. Three.\r\n\r\nFour.\r\nFive.';
  const passages = ['One.', 'Three.', 'Four.'].map((text) => {
    const start = draft.indexOf(text);
    return { start, end: start + text.length };
  });
  expect(marked(excerptsOf(draft, passages))).toEqual(['[One.] Two. [Three.]', '[Four.]']);
});

test('a step has the passage that it goes back to at hand', async () => {
  const view = await (await openStory()).view();
  const shown = agendaOf(view).flatMap((step) =>
    marked(excerptsOf(view.story.draft, passagesUnder(view.story, step))).map(
      (line) => `${step.kind}: ${line}`,
    ),
  );
  expect(shown).toEqual([
    'contradiction: [Points expire after 12 months.] Towels cost 3 euros.',
    'stale: Points expire after 12 months. [Towels cost 3 euros.]',
    'unused: [The gym opened in 1998.]',
  ]);
});

test('the minutes leave out what was undone, and give a changed answer as it is now', async () => {
  const { box, answer, edit, said } = await openStory();
  expect(await said()).toEqual({});
  await answer('Tom', 'receipt', 'None is sent');
  await edit('Tom', { type: 'accept', items: ['saunashown'] });
  await box.call('story.undo', {});
  await answer('Olive', 'receipt', 'By post');
  await answer('Tom', 'reserved', 'It may');
  await edit('Tom', { type: 'reopen', item: 'reserved' });
  const { story } = await edit('Tom', { type: 'add-statement', list: 'claims', text: 'A slip.' });
  await edit('Tom', { type: 'reject', items: [story.claims.at(-1).id] });
  expect(await said()).toEqual({ Decided: ['Is a receipt sent? → By post (Olive)'] });
});

test('the minutes keep apart what somebody else did, and what came after the end', async () => {
  const { answer, said } = await openStory();
  await answer('Ravi', 'reserved', 'It may');
  await answer('Tom', 'receipt', 'None is sent');
  const ended = new Date().toISOString();
  await new Promise((resolve) => setTimeout(resolve, 5));
  await answer('Tom', 'receipt', 'By post');
  expect(await said({ ended })).toEqual({
    [OTHER]: [
      'Decided. May a reserved book be renewed? → It may (Ravi)',
      'Decided. Is a receipt sent? → By post (Tom)',
    ],
  });
});

test('the minutes name each kind of decision, and who made it', async () => {
  const { box, view, edit, said, minutes } = await openStory();
  const { blockers } = await view();
  await edit(
    'Olive',
    { type: 'accept', items: ['towels', 'rounding'] },
    { type: 'reject', items: ['sauna'] },
  );
  await edit('Tom', { type: 'add-question', text: 'Is *parking* free?' });
  await edit('Tom', { type: 'resolve', item: 'receipt', kind: 'deferred', text: 'No printer yet' });
  const column = blockers.find(({ kind }) => kind === 'unspecified').item;
  await box.call('tables.settle', {
    story: 'perks',
    column,
    kind: 'impossible',
    reason: 'Pairs only',
    as: 'Tom',
  });
  const contradiction = blockers.find(({ against }) => against).item;
  await box.call('across.settle', { story: 'perks', contradiction, how: 'prevail', as: 'Olive' });
  await box.call('briefs.raise', {
    story: 'perks',
    about: 'reserved',
    to: 'developer',
    offline: true,
    as: 'Tom',
  });
  expect(await said()).toEqual({
    Decided: [
      'How are points rounded? → Points are rounded down (Olive)',
      expect.stringMatching(/^Lounge: When .*3.*Pairs only.* \(Tom\)$/),
      expect.stringMatching(/“Cancel a booking” .* → This story takes precedence \(Olive\)$/),
    ],
    Deferred: ['Is a receipt sent? → No printer yet (Tom)'],
    'Questions raised': ['Is *parking* free? (Tom)'],
    'Kept as it was': ['Claim: Towels cost 2 euros. (Olive)'],
    Rejected: expect.arrayContaining(['Claim: Gold members use the sauna for free. (Olive)']),
    'Parked as briefs': ['May a reserved book be renewed? For a developer (Tom)'],
  });
  const text = printMinutes(await minutes());
  expect(text).toContain(
    `Present: Olive and Tom.\n\nNot approved. ${(await view()).blockers.length} to settle.`,
  );
  expect(text).toContain('- Is \\*parking\\* free? (Tom)');
});

test('the minutes say how a conflict was settled, here or in the other story', async () => {
  const { box, view, said } = await openStory();
  const { blockers, story } = await view();
  const [{ id: column }] = conflictsOf(story, story.tables[1]);
  await box.call('tables.settle', { story: 'perks', column, kind: 'answered', winner: 'rule2', as: 'Tom' });
  const contradiction = blockers.find(({ against }) => against).item;
  await box.call('across.settle', { story: 'perks', contradiction, how: 'amend', as: 'Olive' });
  // The other story's approval holds until it is amended.
  expect(Object.keys(await said())).toEqual(['Changed']);
  await box.call('lock.approve', { story: 'cancel', reason: 'Gold members get more' });
  expect(await said()).toEqual({
    Changed: [expect.stringMatching(/^Lounge: When .*, the entry is free\. \(Tom\)$/)],
    [OTHER]: [expect.stringMatching(/^No longer open\. .*Cancel a booking/)],
  });
});

test('names are read as they are typed, and whoever leaves stops deciding', async () => {
  expect(readNames(' Olive ,,Tom  Ng;\nolive, ')).toEqual(['Olive', 'Tom Ng']);
  for (const typed of ['Zoë, Sandy and Ana María', 'Zoë, Sandy, and Ana María', 'Zoë & Sandy & Ana María'])
    expect(readNames(typed)).toEqual(['Zoë', 'Sandy', 'Ana María']);
  const meeting = { present: ['Olive', 'Tom'], decider: 'Olive and Tom', voices: ['Olive and Tom'] };
  expect(changePresent(meeting, ['Ana', 'Olive']).decider).toBe('Ana and Olive');
  expect(changePresent({ ...meeting, decider: 'Tom' }, ['Ana', 'Olive']).decider).toBe('Ana');
  expect(changePresent({ ...meeting, decider: 'Tom' }, ['Ana', 'Tom']).decider).toBe('Tom');
});

test('the minutes say which answer was overturned, and who changed a question’s options', async () => {
  const { view, answer, edit, said } = await openStory();
  await answer('Ravi', 'receipt', 'None is sent');
  await edit('Ravi', { type: 'resolve', item: 'rounding', kind: 'deferred', text: 'Later' });
  const meeting = giveFloor(startMeeting(await view(), ['Olive', 'Tom'], new Date(Date.now() + 1)), 'Tom');
  await new Promise((resolve) => setTimeout(resolve, 5));
  await answer('Tom', 'receipt', 'By post');
  await answer('Tom', 'rounding', 'Up');
  await edit('Olive', { type: 'options', item: 'reserved', options: [{ text: 'Once' }] });
  const { Changed, Decided } = await said(meeting);
  expect(Changed).toEqual([
    'Is a receipt sent? → By post (it was “None is sent”) (Tom)',
    'Question: May a reserved book be renewed? (Olive)',
  ]);
  expect(Decided).toEqual(['How are points rounded? → Up (Tom)']);
});

test.each([
  ['| Tier | Fee |\r\n|---|---|\r\n| a \\| b | 2 |', { headings: ['Tier', 'Fee'], rows: [['a | b', '2']] }],
  ['Tier | Fee\n--- | ---\ngold | 2', { headings: ['Tier', 'Fee'], rows: [['gold', '2']] }],
  ['| gold | 2 |', { rows: [['gold', '2']] }],
  ['Pay by card | cash.', undefined],
])('the excerpt %j is shown as a table if it is one', (text, table) => {
  expect(tableIn([{ text, marked: true }])).toEqual(table);
});

test.each([
  ['a claim', { item: 'sauna', before: 'towels' }],
  ['a scenario', { item: 'saunashown', claim: 'towels' }],
])('the minutes say that %s was moved, until that is undone', async (_, move) => {
  const { box, edit, said } = await openStory();
  await edit('Tom', { type: 'move', ...move });
  expect((await said())[OTHER]).toEqual(['Changed. The arrangement of the map']);
  await box.call('story.undo', {});
  expect(await said()).toEqual({});
});

test('the minutes name those who came late or left early', async () => {
  const { meeting, minutes } = await openStory();
  const { facts } = await minutes(changePresent(meeting, ['Olive', 'Raj']));
  expect(facts[1]).toBe('Present: Olive, Raj and Tom. For a part only: Tom and Raj.');
});

test('the minutes do not call a claim accepted that came back by itself', async () => {
  const owner = await refined(draftOf('- Towels cost 2 euros\n- Lockers are free'));
  await owner.redraft('- Towels cost 2 euros\n', '');
  const meeting = startMeeting(await owner.view(), ['Olive'], new Date());
  const view = await owner.redraft('- Lockers', '- Towels cost 2 euros\n- Lockers');
  const { sections } = minutesOf(view, meeting, { briefs: [], now: new Date() });
  expect(sections[0].lines).toContain('Came back. Claim: Towels cost 2 euros');
});
