import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect, it } from 'vitest';
import { AMIGOS, PRODUCT } from '../support/sandbox';
import { loans, QUESTION } from './loans';

it('raises, lists, shows and answers a brief from the command line', async () => {
  const box = await loans();
  const { id, file } = await box.json([
    'brief',
    'new',
    'loan',
    '--question',
    QUESTION,
    '--option',
    'Refuse',
    '--option',
    'Renew',
    '--to',
    'developer',
  ]);
  expect(await box.json(['brief', 'list'])).toMatchObject({
    briefs: [{ id, story: 'loan', status: 'open' }],
  });
  expect(box.read(file)).toContain((await box.amigos(['brief', 'show', id])).stdout);
  const answered = await box.json(['brief', 'answer', id, '--option', '2', '--as', 'developer']);
  expect(answered).toMatchObject({ status: 'answered', answers: [{ by: 'developer', text: 'Renew' }] });
  expect(await box.json(['brief', 'answer', id, '--text', 'Ask the desk', '--replace'])).toMatchObject({
    status: 'answered',
  });
});

it('names the line of a mangled brief, leaves it intact and still lists the others', async () => {
  const box = await loans();
  const [broken, whole] = [await box.raise(), await box.raise()];
  const mangled = box.read(broken.file).replace('[ ] **2', '[?] **2');
  box.write(broken.file, mangled);
  const place = `${broken.file}:${mangled.split('\n').findIndex((line) => line.includes('[?]')) + 1}: `;

  const failed = { status: 2, stderr: expect.stringContaining(place) };
  expect(await box.amigos(['brief', 'list'])).toMatchObject({
    ...failed,
    stdout: expect.stringContaining(whole.id),
  });
  expect(await box.amigos(['brief', 'answer', broken.id, '--option', '1'])).toMatchObject(failed);
  expect(box.read(broken.file)).toBe(mangled);
  expect((await box.view()).blockers.map(({ message }) => message)).toContainEqual(
    expect.stringContaining(place),
  );
});

it.each([AMIGOS, path.join(PRODUCT, 'dist/gate/gate.cjs')])(
  'proposes a new scenario with %s',
  async (program) => {
    const box = await loans({ story: { questions: [] } });
    const input = 'Scenario: A lost book\n  When the member renews a lost book\n  Then it is refused\n';
    const args = [program, 'brief', 'new', 'loan', '--scenario', '-', '--json'];
    const { id } = JSON.parse(execFileSync(process.execPath, args, { cwd: box.root, env: box.env(), input }));
    await box.json(['brief', 'answer', id, '--option', '1']);
    await box.json(['approve', 'loan']);
    await box.json(['export']);
    expect(box.read('features/renew-a-loan.feature')).toContain('When the member renews a lost book');
  },
);
