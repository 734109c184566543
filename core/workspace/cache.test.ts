import { expect, it } from 'vitest';
import { workspaceCache } from './cache';

it('makes a value again only for another workspace, key or version', () => {
  const cache = workspaceCache();
  const [one, other] = [{}, {}];
  let made = 0;
  const calls = [
    [one, 'a', 'v1'],
    [one, 'b', 'v1'],
    [other, 'a', 'v1'],
    [one, 'a', 'v1'],
    [one, 'a', 'v2'],
    [one, 'b', 'v1'],
  ];
  expect(calls.map((call) => cache(...call, () => ++made))).toEqual([1, 2, 3, 1, 4, 2]);
});

it('tries again after a promise that failed', async () => {
  const cache = workspaceCache();
  const workspace = {};
  await expect(cache(workspace, 'a', 'v1', () => Promise.reject(new Error('busy')))).rejects.toThrow('busy');
  expect(await cache(workspace, 'a', 'v1', async () => 'read')).toBe('read');
});
