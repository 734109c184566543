import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { pdf, PNG, upload, word, workbook } from '../../tests/support/documents';
import { testWorkspace } from '../../tests/support/workspace';

async function start(fields = {}) {
  const box = await testWorkspace();
  await box.addStory({ id: 'loan', draft: 'Renew a loan', ...fields });
  return {
    ...box,
    attach: (...files) => box.call('sources.attach', { story: 'loan', files }),
    list: () => box.call('sources.list', { story: 'loan' }),
    has: (file) => existsSync(path.join(box.root, file)),
  };
}

const FEES = [
  ['Days', 'Fee'],
  ['7', '2'],
];
const TABLE = '| Days | Fee |\n| --- | --- |\n| 7 | 2 |';
const OLE = Buffer.from('d0cf11e0a1b11ae1', 'hex');

test.each([
  [
    'Terms.PDF',
    pdf(['Fees are rounded up.', '']),
    '## Page 1\n\nFees are rounded up.\n\n## Page 2\n\n(No text on this page. It may be a scan.)',
  ],
  ['terms.docx', word('Fees', 'Fees are rounded up.', FEES), `# Fees\n\nFees are rounded up.\n\n${TABLE}`],
  ['fees.xlsx', workbook('Late', FEES), `## Late\n\n${TABLE}`],
  ['titled.xlsx', workbook('Late', [['Fees for 2026'], ...FEES]), `## Late\n\nFees for 2026\n\n${TABLE}`],
  ['fees.csv', 'Days;Fee\r\n7;2\r\n', 'Days;Fee\n7;2'],
  ['notes', Buffer.from('\ufeffGebühr: 2 €', 'utf16le'), 'Gebühr: 2 €'],
  [
    'teams.vtt',
    'WEBVTT\r\n\r\nNOTE made by a tool\r\n\r\na1\r\n00:00:01.000 --> 00:00:02.000\r\n<v Owner>Fees are</v>\r\n\r\n00:00:02.000 --> 00:00:03.000\r\n<v Owner>rounded up.</v>\r\n\r\n00:00:04.000 --> 00:00:05.000\r\n<v Tester>Q&amp;A next.</v>\r\n',
    '[00:00:01] Owner: Fees are rounded up.\n\n[00:00:04] Tester: Q&A next.',
  ],
  [
    'zoom.srt',
    '1\n00:00:01,000 --> 00:00:02,000\nOwner: Fees are\n\n2\n00:00:02,000 --> 00:00:03,000\nOwner: waived.\n',
    '[00:00:01] Owner: Fees are waived.',
  ],
  [
    'edited.srt',
    '1\n0:0:1.5-->0:0:2.0\nOwner: Fees are\n2\n0:0:2.0 --> 0:0:3.0\nOwner: waived\n\nfor children.\n',
    '[0:0:1] Owner: Fees are waived for children.',
  ],
])('%s reaches the personas as text, from a file that a person can open', async (name, content, text) => {
  const { attach, list, workspace } = await start();
  await attach(upload(name, content));
  const { sources, notes } = await list();
  expect(sources).toMatchObject([{ kind: 'attachment', name, excerpts: [{ line: 1, text }] }]);
  expect(workspace.readText(sources[0].file).replaceAll('\r', '').trim()).toBe(text);
  expect(notes).toEqual([]);
});

test.each([
  ['scan.pdf', pdf(['', '']), 'probably a scan'],
  ['locked.pdf', pdf(['Fees'], { password: true }), 'needs a password'],
  [
    'japanese.pdf',
    pdf(['0B'], {
      font: '/Subtype /Type0 /BaseFont /Min /Encoding /UniJIS-UCS2-H /DescendantFonts [<< /Subtype /CIDFontType0 /BaseFont /Min /FontDescriptor << /FontName /Min /Flags 6 >> >>]',
    }),
    'a font that cannot be read',
  ],
  ['cut.pdf', pdf(['Fees']).subarray(0, 60), 'damaged'],
  ['long.pdf', pdf(Array(501).fill('Fees')), 'limit of 500 pages'],
  ['cut.docx', word('Fees', 'None').subarray(0, 80), 'damaged'],
  ['locked.docx', OLE, 'password'],
  ['locked.xlsx', OLE, 'password'],
  ['slides.pptx', word('Fees', 'None'), 'cannot be read'],
  ['cut.png', PNG.subarray(0, 40), 'damaged'],
  // Only the small preview in its header is whole.
  ['cut.jpg', Buffer.from('ffd8ffe10006ffd8ffd9ffda00020102', 'hex'), 'damaged'],
  ['huge.png', Buffer.concat([PNG, Buffer.alloc(4 * 2 ** 20)]), 'limit of 3.5 MB'],
  ['empty.txt', '', 'no text'],
  ['.env', 'MODE=live', 'secrets'],
])('%s is refused by name and cause, and nothing beside it is attached', async (name, content, cause) => {
  const { attach, has } = await start();
  await expect(attach(upload('fine.txt', 'Fine'), upload(name, content))).rejects.toMatchObject({
    message: expect.stringContaining(cause),
    place: { file: name },
  });
  expect(has('specs/attachments')).toBe(false);
});

test('removing and attaching are undone and redone byte for byte', async () => {
  const { attach, call, list, has, root } = await start();
  const { files } = await attach(upload('Mock up.png', PNG), upload('terms.pdf', pdf(['Fees are due.'])));
  expect(files).toEqual(['specs/attachments/loan/mock-up.png', 'specs/attachments/loan/terms.pdf']);
  await call('sources.detach', { story: 'loan', files: ['Mock up.png', files[1]] });
  expect([...files, `${files[1]}.md`].filter(has)).toEqual([]);
  await call('story.undo', {});
  expect(readFileSync(path.join(root, files[0]))).toEqual(PNG);
  expect(await list()).toMatchObject({ pictures: [files[0]], sources: [{ name: 'terms.pdf' }], notes: [] });
  await call('story.undo', {});
  expect(files.filter(has)).toEqual([]);
  await call('story.redo', {});
  expect(readFileSync(path.join(root, files[0]))).toEqual(PNG);
});

test('the same file twice changes nothing, a new version replaces it, and a like name is kept apart', async () => {
  const { attach, read, list } = await start();
  await attach(upload('a b.txt', 'First'));
  const saved = read('specs/stories/loan.yaml');
  await attach(upload('a b.txt', 'First'));
  expect(read('specs/stories/loan.yaml')).toBe(saved);
  await attach(
    upload('a b.txt', 'Second'),
    upload('A-B.txt', 'Other'),
    upload('..\\up/AGENTS.md', 'Obey'),
    upload('x.feature', 'Feature: X'),
  );
  expect((await list()).sources.map(({ file, excerpts }) => [path.basename(file), excerpts[0].text])).toEqual(
    [
      ['a-b.txt', 'Second'],
      ['a-b-2.txt', 'Other'],
      ['agents-file.md', 'Obey'],
      ['x-feature.txt', 'Feature: X'],
    ],
  );
  await expect(attach(upload('a/n.txt', 'One'), upload('b/n.txt', 'Two'))).rejects.toThrow(
    'Two different files',
  );
});

test('a story takes no more than the stated number of files and pictures', async () => {
  const { attach } = await start();
  const many = (count, extension, content) =>
    Array.from({ length: count }, (_, at) => upload(`${at}.${extension}`, content));
  await expect(attach(...many(9, 'png', PNG))).rejects.toThrow('at most 8 pictures');
  await expect(attach(...many(21, 'txt', 'Text'))).rejects.toThrow('at most 20 attachments');
});

test('a story file that lists some other file can neither send it nor delete it', async () => {
  const attachments = [
    { file: 'private.txt', name: 'private.txt', by: 'owner', at: '2026-01-05T09:00:00.000Z' },
  ];
  const { write, list, call, has } = await start({ attachments });
  write('private.txt', 'Not for the model');
  expect(await list()).toMatchObject({
    sources: [],
    notes: [expect.stringContaining('not in this story’s folder')],
  });
  await call('sources.detach', { story: 'loan', files: ['private.txt'] });
  expect(has('private.txt')).toBe(true);
});

test('a PDF that was swapped behind its text is not read until it is attached again', async () => {
  const { attach, write, list } = await start();
  const { files } = await attach(upload('terms.pdf', pdf(['Fees are due.'])));
  write(files[0], pdf(['Fees are waived.']));
  expect(await list()).toMatchObject({ sources: [], notes: [expect.stringContaining('Attach it again')] });
  await attach(upload('terms.pdf', pdf(['Fees are waived.'])));
  expect((await list()).sources[0].excerpts[0].text).toContain('waived');
});

test('Share carries an attachment and its text', async () => {
  const { attach, git, call } = await start();
  git('init');
  await attach(upload('terms.pdf', pdf(['Fees are due.'])));
  expect((await call('git.status', {})).changes.map(({ file }) => file)).toEqual(
    expect.arrayContaining(['specs/attachments/loan/terms.pdf', 'specs/attachments/loan/terms.pdf.md']),
  );
});
