import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { sourcesOf } from '../core/sources/story-sources';
import { textOf } from '../shared/story/describe-item';
import { ownerOf } from './basis/owner';
import { wordOf } from './support/documents';
import { testWorkspace } from './support/workspace';

const FIXTURES = path.join(import.meta.dirname, 'fixtures/documents');
const sample = (name) => readFileSync(path.join(FIXTURES, name), 'utf8');

async function imported(name, content = sample(name)) {
  const box = await testWorkspace();
  const bring = (text) =>
    box.call('backlog.import', { files: [{ name, base64: Buffer.from(text).toString('base64') }] });
  const result = await bring(content);
  return { ...result, bring, owners: result.stories.map(({ id }) => ownerOf(box, id)) };
}

/** What a story holds after one offline round, and its feature file if nothing blocks that. */
async function outcomeOf(owner) {
  const { story, title, blockers, unused } = await owner.round();
  const lists = ['claims', 'scenarios', 'tables', 'questions', 'outOfScope', 'invariants', 'setupNotes'];
  const proposed = lists.flatMap((list) =>
    story[list].flatMap((item) =>
      item.state === 'proposed' ? `${list}: ${item.gherkin ?? textOf(item, story.language)}` : [],
    ),
  );
  const accepted = story.claims.filter(({ state }) => state === 'accepted').map(({ text }) => text);
  const feature = blockers.length === 0 ? (await owner.lock()).feature : undefined;
  const fields = {
    title,
    kind: story.kind,
    proposed,
    unused: unused.map(({ text }) => text),
    blockers: blockers.map(({ message }) => message.split(' Fill it in')[0]),
    claims: feature ? undefined : accepted,
    scenarios: feature
      ? undefined
      : story.scenarios.flatMap((one) => (one.state === 'accepted' ? one.gherkin : [])),
    feature: feature?.replace(/^ *(?:#(?! language).*|@.*)\n/gm, '').trim(),
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value?.length));
}

test.each(readdirSync(FIXTURES).filter((name) => name.endsWith('.md')))('%s', async (name) => {
  const { sections, owners } = await imported(name);
  const stories = [];
  for (const owner of owners) stories.push(await outcomeOf(owner));
  const became = sections?.map((section) => `${section.line} ${section.became}: ${section.heading}`);
  await expect(stringify({ sections: became, stories }, { lineWidth: 0 })).toMatchFileSnapshot(
    path.join(FIXTURES, `${name}.yaml`),
  );
});

test('what is shared reaches the personas of each story, an epic’s words only its own, and a second import replaces it', async () => {
  const { owners, bring } = await imported('bmad-epics.md');
  const read = async (owner) =>
    JSON.stringify((await sourcesOf(owner.workspace, (await owner.view()).story)).sources);
  const [first, , last] = owners;
  expect(await read(first)).toMatch(/at most 4 plots[^]*closes on 1 March/);
  expect(await read(last)).toContain('at most 4 plots');
  expect(await read(last)).not.toContain('closes on 1 March');

  const again = await bring(sample('bmad-epics.md').replace('4 plots', '2 plots'));
  expect(again.stories.map(({ id }) => id)).toEqual(owners.map(({ id }) => id));
  expect(await read(last)).toContain('at most 2 plots');
  expect(await read(last)).not.toContain('4 plots');
});

test.each(['styles', 'bold lines'])('a Word PRD with %s for headings', async (headings) => {
  const heading = (level, text) => (headings === 'styles' ? { level, text } : { bold: true, text });
  const file = wordOf([
    heading(1, '1. Goals'),
    { text: 'Halve the queue at the kiln.' },
    heading(1, '2. User stories'),
    heading(2, 'US-1: Book the kiln'),
    { text: 'As a potter, I want to book the kiln, so that my pots are fired.' },
    { bold: true, text: 'Acceptance criteria' },
    { text: 'Given a free kiln, when I book Monday, then Monday shows my name.' },
    heading(2, 'US-2: Cancel a firing'),
    { text: 'As a potter, I want to cancel, so that somebody else can fire.' },
    heading(1, '3. Risks'),
    { text: 'The kiln must cool for a day.' },
  ]);
  const { stories, sections, owners } = await imported('kiln.docx', file);
  expect(stories.map(({ key, title }) => `${key} ${title}`)).toEqual([
    'US-1 Book the kiln',
    'US-2 Cancel a firing',
  ]);
  expect(sections.flatMap(({ became, heading: name }) => (became === 'shared' ? name : []))).toEqual([
    '1. Goals',
    '3. Risks',
  ]);
  expect((await outcomeOf(owners[0])).feature).toContain('When I book Monday\n    Then Monday shows my name');
  expect(stories[1].draft).not.toContain('cool');
});

describe('an answer in the draft', () => {
  const answered = async () => {
    const [owner] = (await imported('answers.md')).owners;
    await owner.round();
    await owner.dropQuestions();
    return owner;
  };

  test('follows the draft, and is decided once', async () => {
    const owner = await answered();
    await owner.redraft('It is refunded in full.', 'It is refunded by half.');
    await owner.round();
    const { feature } = await owner.lock();
    expect(feature.match(/is cancelled\? → .*/g)).toEqual(['is cancelled? → It is refunded by half.']);
  });

  test('is withdrawn with its line', async () => {
    const owner = await answered();
    await owner.redraft(/- What happens when the crossing.*\n/, '');
    expect((await owner.lock()).feature).not.toContain('refunded');
  });

  test('goes stale in a locked story, until somebody updates it', async () => {
    const owner = await answered();
    await owner.lock();
    const { stale } = await owner.redraft('in full.', 'by half.');
    expect(stale).toMatchObject([
      {
        list: 'questions',
        update: expect.stringMatching(/^What .* is cancelled\?\nIt is refunded by half\.$/),
      },
    ]);
    await owner.edit({ type: 'update', items: [stale[0].item] });
    expect((await owner.lock()).feature).toContain('is cancelled? → It is refunded by half.');
  });

  test('settles the question that was open', async () => {
    const [owner] = (await imported('answers.md')).owners;
    await owner.round();
    await owner.redraft('Ask the harbour master.', 'It travels free.');
    const { story } = await owner.round();
    const about = story.questions.filter(({ text, state }) => text.includes('a dog') && state !== 'rejected');
    expect(about).toMatchObject([{ resolution: { text: 'It travels free.' } }]);
  });

  test('joins the options that a person wrote, where it is only proposed', async () => {
    const owner = await answered();
    await owner.lock();
    const text = 'Can a pram come aboard?';
    await owner.edit({ type: 'add-question', text, options: [{ text: 'Only if it is folded' }] });
    await owner.redraft('in full.', `in full.\n- ${text} It travels free.`);
    const { options, recommended } = (await owner.round()).story.questions.find((one) => one.text === text);
    expect(options).toEqual([{ text: 'Only if it is folded' }, { text: 'It travels free.' }]);
    expect(recommended.option).toBe(1);
  });

  test('gives way to the owner’s own', async () => {
    const owner = await answered();
    const { id } = (await owner.view()).story.questions.find(({ text }) => text.includes('cancelled'));
    await owner.answer(id, 'It moves to the next crossing.');
    await owner.round();
    const { feature } = await owner.lock();
    expect(feature.match(/is cancelled\? → .*/g)).toEqual(['is cancelled? → It moves to the next crossing.']);
  });
});

test('a bug is locked without a value clause, and needs one once it is called a story', async () => {
  const [owner] = (await imported('bug.md')).owners;
  await owner.round();
  const { findings } = await owner.acceptAll();
  expect(findings.filter(({ persona }) => persona === 'ba')).toEqual([]);
  const { feature } = await owner.lock();
  expect(feature).toContain('Then the total stays at 12 euros');
  expect(feature).not.toMatch(/I want|24 euros/);
  const { blockers } = await owner.edit({ type: 'details', kind: null });
  expect(blockers.map(({ kind }) => kind)).toContain('clause');
});
