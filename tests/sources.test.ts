import { expect, test } from 'vitest';
import { pdf, word } from './support/documents';
import { testWorkspace } from './support/workspace';

test('the built command attaches, lists and removes documents, and keeps the consent', async () => {
  const { addStory, write, json, amigos } = await testWorkspace();
  await addStory({ id: 'loan', title: 'Renew' });
  write('in/Terms.pdf', pdf(['Fees are rounded up.']));
  write('in/fees.docx', word('Fees', 'None in August.'));
  write('in/locked.pdf', pdf(['Fees'], { password: true }));
  const files = ['specs/attachments/loan/terms.pdf', 'specs/attachments/loan/fees.docx'];
  expect(await json(['attach', 'Renew', 'in/Terms.pdf', 'in/fees.docx'])).toEqual({ files });
  expect((await amigos(['sources', 'loan', '--text'])).stdout).toMatch(/rounded up[^]*None in August/);
  for (const [file, cause] of [
    ['in/locked.pdf', 'locked.pdf: This PDF needs a password'],
    ['in/gone.pdf', 'in/gone.pdf'],
  ])
    expect(await amigos(['attach', 'loan', file])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
  expect(await json(['detach', 'loan', 'Terms.pdf'])).toEqual({ files: [files[0]] });

  expect(await json(['code'])).toEqual({ allowed: false });
  await json(['code', 'allow']);
  expect(await json(['sources', 'loan'])).toMatchObject({
    sources: [{ name: 'fees.docx' }],
    code: { allowed: true },
  });
  expect(await json(['code', 'deny'])).toEqual({ allowed: false });
});
