import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { FILE, lockedWorkspace } from '../support/lock';

const recordsOf = ({ root }, folder) =>
  readdirSync(path.join(root, folder)).map((name) => `${folder}/${name}`);

test.each([
  ['an altered approval', (box, [approval]) => box.edit(approval, '14 days', '15 days')],
  ['a deleted approval', (box, [approval]) => box.remove(approval)],
  ['an emptied lock', (box, [, lock]) => box.write(lock, '')],
  ['a decision cut short', (box) => box.write(recordsOf(box, 'specs/approvers')[0], '{')],
])('%s comes back, though the damage was committed', async (_what, damage) => {
  const box = await lockedWorkspace({ git: true, signed: true });
  damage(box, recordsOf(box, `specs/locks/${box.id}`));
  box.commit();
  const { file } = (await box.verify()).problems.find(({ kind }) => kind === 'damaged');
  expect((await box.call('lock.bringBack', { file })).files).toHaveLength(1);
  expect([await box.kinds(), (await box.call('lock.bringBack', { file })).files]).toEqual([[], []]);
});

test('a record that git never had is left alone, and so is any other file', async () => {
  const box = await lockedWorkspace();
  const [file] = recordsOf(box, `specs/locks/${box.id}`);
  box.write(file, '{');
  await expect(box.call('lock.bringBack', { file })).rejects.toThrow('no intact version');
  for (const other of [FILE, 'specs/locks/../amigos.json'])
    await expect(box.call('lock.bringBack', { file: other })).rejects.toThrow(
      'no approval, lock or decision',
    );
});
