import { expect, test } from 'vitest';
import { lockedWorkspace } from '../support/lock';

const BASE = { base: 'main' };
const STEPS = 'features/step_definitions/loans.js';
const CHANGES = {
  production: (box) => box.write('src/loans.js', 'new\n'),
  'added steps': (box) => box.write(STEPS, 'one\ntwo\nthree\n'),
  'changed steps': (box) => box.write(STEPS, 'one\n2\n'),
  'steps changed under a binary attribute': (box) => {
    box.write('.git/info/attributes', '*.js -diff\n');
    box.write(STEPS, 'one\n');
  },
  'approved spec': (box) => box.amend(box.id, '14', '21'),
  'unapproved spec': (box) => box.write('features/own.feature', 'Feature: Own\n'),
  'brief and notes': (box) =>
    ['specs/briefs/abc.md', 'README.md'].forEach((file) => box.write(file, 'Words\n')),
};

test.each([
  ['production', ['implement', 'refactor']],
  ['added steps', ['implement', 'dsl']],
  ['changed steps', ['dsl']],
  ['steps changed under a binary attribute', ['dsl']],
  ['approved spec', ['implement', 'coverage', 'dsl']],
  ['unapproved spec', ['coverage', 'dsl']],
  ['brief and notes', ['implement', 'refactor', 'coverage', 'dsl']],
])('a change of %s fits these kinds of task: %j', async (change, expected) => {
  const box = await lockedWorkspace({ git: true });
  box.write(STEPS, 'one\ntwo\n');
  box.commit();
  await CHANGES[change](box);
  const fitting = [];
  for (const kind of ['implement', 'refactor', 'coverage', 'dsl'])
    if ((await box.verify({ ...BASE, kind })).ok) fitting.push(kind);
  expect(fitting).toEqual(expected);
  const { ok, review } = await box.verify(BASE);
  expect([ok, review.map(({ file }) => file)]).toEqual([true, change.includes('steps') ? [STEPS] : []]);
});
