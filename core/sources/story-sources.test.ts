import { rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { findQuotation } from '../../shared/sources/find-quotation';
import { BUDGET } from '../../shared/sources/limits';
import { pdf, PNG, upload } from '../../tests/support/documents';
import { sandbox } from '../../tests/support/sandbox';
import { item, testWorkspace } from '../../tests/support/workspace';
import { sourcesOf } from './story-sources';

const POLICY =
  '# Returns handbook\n\nA refund is **rounded up**\nto the next euro.\n\nGift cards are never refunded.\n';
const STAMP = { by: 'owner', at: '2026-01-05T09:00:00.000Z' };

async function start(files = {}, authorities = []) {
  const box = await testWorkspace();
  for (const [file, content] of Object.entries(files)) box.write(file, content);
  await box.workspace.write([box.workspace.sectionChange('briefs', { authorities })]);
  box.git('init');
  box.git('add', '-f', '.');
  const read = async (draft, fields) => sourcesOf(box.workspace, await box.addStory({ draft, ...fields }));
  return { ...box, read };
}

const filesOf = ({ sources }) => sources.map(({ file }) => file);

test.each([
  'See docs/refund-policy.md.',
  'See [this](../docs/refund-policy.md#rounding), please',
  'As in https://git.example.com/shop/blob/main/docs/refund-policy.md?plain=1',
  'See `Refund-Policy.md`',
  'See docs\\refund-policy.md:3',
  'It follows our refund policy.',
  'It follows the Returns Handbook.',
])('“%s” names the document, and no other', async (draft) => {
  const { read } = await start({ 'docs/refund-policy.md': POLICY, 'docs/policy.md': '# Policy\n\nBe kind.' });
  const found = await read(draft);
  expect(found).toMatchObject({ sources: [{ kind: 'document', file: 'docs/refund-policy.md' }], notes: [] });
  expect(findQuotation(found, 'refund-policy.md:3', '“rounded up to the next euro”')).toEqual({
    file: 'docs/refund-policy.md',
    line: 3,
    quote: 'rounded up** to the next euro',
  });
  expect(findQuotation(found, 'docs/refund-policy.md', 'rounded down to the next euro')).toBeNull();
  expect(findQuotation(found, 'docs/policy.md', 'Gift cards are never refunded')).toBeNull();
});

test('a named PDF and a named picture are read', async () => {
  const { read } = await start({ 'docs/Price list.pdf': pdf(['A ticket costs 9.']), 'docs/mock.png': PNG });
  expect(await read('See the price list and ![](docs/mock.png)')).toMatchObject({
    sources: [{ excerpts: [{ text: expect.stringContaining('costs 9') }] }],
    pictures: [{ file: 'docs/mock.png', mediaType: 'image/png' }],
  });
});

test('what a draft names is not read if it is ignored, untracked, secret, code or outside', async () => {
  const { read, write, root, git } = await start({
    '.gitignore': 'forced.md\nlocal.md\n',
    'forced.md': 'HIDDEN',
    'secrets.yaml': 'a: HIDDEN',
    'fee.js': '// HIDDEN',
    'setup.md': 'Log in.\npassword: HIDDEN123\n',
  });
  const outside = sandbox();
  outside.write('far.md', 'HIDDEN');
  for (const file of ['local.md', 'new.md']) write(file, 'HIDDEN');
  symlinkSync(path.join(outside.root, 'far.md'), path.join(root, 'link.md'));
  symlinkSync('local.md', path.join(root, 'near.md'));
  git('add', 'link.md', 'near.md');
  const names = [
    'forced.md',
    'local.md',
    'new.md',
    'secrets.yaml',
    'fee.js',
    'link.md',
    'near.md',
    'setup.md',
  ];
  const found = await read(names.join(', '));
  expect(filesOf(found)).toEqual(['setup.md']);
  expect(JSON.stringify(found)).not.toContain('HIDDEN');
  expect(found.notes).toEqual(names.map((name) => expect.stringContaining(name)));
});

test('authorities come in their rank, and past the budget the closest passages are sent', async () => {
  const filler = Array.from({ length: 900 }, (_, at) => `Shelf ${at} holds stationery and paper.`).join(
    '\n\n',
  );
  const { read } = await start({ 'a.md': POLICY, 'b.md': `${filler}\n\n${POLICY}`, 'c.md': filler }, [
    'b.md',
    'a.md',
    'c.md',
    'gone.md',
  ]);
  const found = await read('Refund a gift card in euro');
  expect(filesOf(found)).toEqual(['b.md', 'a.md']);
  expect(findQuotation(found, 'b.md', 'Gift cards are never refunded')).toMatchObject({ line: 1806 });
  expect(found.notes).toEqual([
    expect.stringContaining('gone.md'),
    'Nothing is sent of 1 less related authority.',
  ]);

  const named = await read('Refund a gift card, as in b.md');
  const sent = named.sources[0].excerpts.map(({ text }) => text).join('');
  expect(sent).toContain('Gift cards');
  expect(sent.length).toBeLessThanOrEqual(BUDGET.named);
  expect(named.notes).toContain('Only the passages of b.md that are closest to this story are sent.');
});

const decided = (text, answer, more) =>
  item({ text, resolution: { kind: 'answered', text: answer, ...STAMP, ...more } });

test('other stories’ related decisions are sources, and the story’s own are not', async () => {
  const { read, addStory } = await start();
  const questions = [decided('Is a gift card refunded?', 'Never'), decided('Which font?', 'Serif')];
  await addStory({ id: 'other', title: 'Gifts', questions });
  const found = await read('Refund a gift card', {
    questions: [decided('Is a gift card refund mailed?', 'No')],
  });
  expect(found.sources).toMatchObject([
    {
      kind: 'decision',
      name: 'Gifts',
      excerpts: [{ text: 'Is a gift card refunded? Never', story: 'other' }],
    },
  ]);
});

const FEATURE = `Feature: Refunds
  Background:
    Given a paid order

  Scenario: A gift card is not refunded
    When the buyer asks to refund a gift card
    Then the buyer is told:
      """
      No
      """

  Scenario: Printing
    When the clerk prints
    Then paper comes out
`;

test('a related scenario comes with its Background once it is locked, and not after it has drifted', async () => {
  const box = await start({ 'features/refunds.feature': FEATURE });
  expect(filesOf(await box.read('Sell a gift card'))).toEqual([]);
  await box.call('lock.adopt', { paths: ['features/refunds.feature'] });
  const found = await box.read('Sell a gift card');
  const id = expect.any(String);
  expect(found.sources[0].excerpts).toMatchObject([
    { text: 'Background:\n  Given a paid order' },
    { text: expect.stringMatching(/^Scenario: A gift card[^]*No\n {4}"""$/), story: id, scenario: id },
  ]);
  const text = box.workspace.readText('features/refunds.feature');
  const { line } = findQuotation(found, 'features/refunds.feature', 'asks to refund a gift card');
  expect(text.split('\n')[line - 1]).toContain('asks to refund');
  box.write('features/refunds.feature', text.replace('No\n', 'Yes\n'));
  expect(await box.read('Sell a gift card')).toMatchObject({
    sources: [],
    notes: [expect.stringContaining('differs from its lock')],
  });
});

async function citing(box, file, quote) {
  const source = { kind: 'cited', file, line: 3, quote };
  const claims = [item({ text: 'Refunds round up', basis: [{ on: 'source', id: file, text: quote }] })];
  await box.addStory({ id: 'refund', claims, questions: [decided('How is it rounded?', 'Up', { source })] });
  return async () => (await box.call('story.get', { story: 'refund' })).stale;
}

test('what cites a source is stale once its words change or its file goes, until a person keeps it', async () => {
  const box = await start({ 'policy.md': POLICY });
  const stale = await citing(box, 'policy.md', 'A refund is rounded up to the next euro');
  box.write('policy.md', `Moved.\n\n${POLICY.replace('**\n', '** ')}`);
  expect(await stale()).toEqual([]);
  box.write('policy.md', POLICY.replace('**rounded up**', 'rounded down'));
  const changes = [{ what: 'policy.md', after: 'A refund is rounded down to the next euro.' }];
  expect(await stale()).toMatchObject([{ changes }, { changes }]);
  rmSync(path.join(box.root, 'policy.md'));
  const gone = await stale();
  expect(gone.map(({ changes }) => changes[0].after)).toEqual([null, null]);
  await box.call('story.edit', {
    story: 'refund',
    edits: [{ type: 'accept', items: gone.map(({ item }) => item) }],
  });
  expect(await stale()).toEqual([]);
});

test('removing an attachment makes what cites it stale, and undo mends that', async () => {
  const box = await start();
  const stale = await citing(box, 'specs/attachments/refund/terms.pdf.md', 'Refunds are rounded up');
  await box.call('sources.attach', {
    story: 'refund',
    files: [upload('terms.pdf', pdf(['Refunds are rounded up.']))],
  });
  expect(await stale()).toEqual([]);
  await box.call('sources.detach', { story: 'refund', files: ['terms.pdf'] });
  expect(await stale()).toHaveLength(2);
  await box.call('story.undo', {});
  expect(await stale()).toEqual([]);
});

test('any change to a cited PDF of the repository is shown', async () => {
  const box = await start({ 'terms.pdf': pdf(['Refunds are rounded up.']) });
  const stale = await citing(box, 'terms.pdf', 'Refunds are rounded up');
  await box.call('story.edit', { story: 'refund', edits: [{ type: 'draft', text: 'Refunds', base: '' }] });
  expect(await stale()).toEqual([]);
  box.write('terms.pdf', pdf(['Refunds are rounded down.']));
  const changed = { message: expect.stringContaining('terms.pdf has changed.') };
  expect(await stale()).toMatchObject([changed, changed]);
});
