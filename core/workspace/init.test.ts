import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox } from '../../tests/support/sandbox';
import { initWorkspace } from './init';
import { isWorkspace } from './locate';

test('a workspace whose settings cannot be written is not half made', async () => {
  const box = sandbox();
  box.write('docs', 'A file is in the way.');
  await expect(initWorkspace(box.root, { specs: 'docs/specs' })).rejects.toThrow();
  expect(isWorkspace(box.root)).toBe(false);
  expect(await initWorkspace(box.root, { specs: 'plans' })).toBe(true);
  expect(readdirSync(box.root).sort()).toEqual(['.amigos.json', 'docs', 'plans']);
});

test('settings that have lost their pointer keep their gate', async () => {
  const box = sandbox();
  box.write('plans/amigos.json', '{ "format": 1, "gate": { "strict": true } }');
  await initWorkspace(box.root, { specs: 'plans' });
  expect(JSON.parse(box.read('plans/amigos.json')).gate).toEqual({ strict: true });
});
