import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { FORMATS } from '../../cli/lock/formats';
import { FILE, gateWorkspace, lockedWorkspace, SUITE, SUITE_FILE } from '../support/lock';
import { item, readyStory } from '../support/workspace';

test('approve, export, verify, restore, amend and retire work from the command line', async () => {
  const box = await gateWorkspace();
  const { id, scenarios } = await box.addStory({
    ...readyStory(),
    questions: [item({ text: 'And reserved books?' })],
  });
  expect(await box.amigos(['approve', id])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('And reserved books?'),
  });
  expect((await box.amigos(['approve', id, '--as', 'the owner', '--defer-open', 'Later'])).status).toBe(0);
  expect((await box.json(['export'])).files).toEqual([FILE]);
  expect(await box.json(['verify'], { cwd: 'features' })).toMatchObject({
    ok: true,
    scenarios: 2,
    problems: [],
  });

  box.edit(FILE, '14 days', '15 days');
  expect(await box.amigos(['verify'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`${FILE}:13: Changed without approval
  “A first renewal” differs from its approval. The step “the due date moves by 14 days” becomes “the due date moves by 15 days”.
        When the member renews the loan
    -   Then the due date moves by 14 days
    +   Then the due date moves by 15 days
  Next: Run “amigos restore ${id}”.`),
  });
  expect((await box.amigos(['export'])).status).toBe(1);
  expect((await box.json(['restore'])).files).toEqual([FILE]);

  box.edit(FILE, '14 days', '21 days');
  expect((await box.amigos(['amend'])).stdout).toContain('becomes “the due date moves by 21 days”');
  expect((await box.amigos(['approve', id, '--reason', 'Three weeks'])).stdout).toContain('locked again');
  expect((await box.json(['retire', scenarios[1].id, '--reason', 'No limit'])).files).toEqual([FILE]);
  expect(await box.verify()).toMatchObject({ ok: true, scenarios: 1 });
});

test('lock takes paths from the current folder, and names what it cannot read', async () => {
  const box = await gateWorkspace();
  box.write(SUITE_FILE, SUITE);
  box.write('features/broken.feature', 'Feature: A\n  Scenario: B\n    Given c\n    Nonsense\n');
  const { status, stdout, stderr } = await box.amigos(['lock', '.', '--as', 'owner', '--json'], {
    cwd: 'features',
  });
  expect([status, JSON.parse(stdout).files]).toEqual([2, [SUITE_FILE]]);
  expect(stderr).toContain('features/broken.feature:4: “Nonsense” is not a step');
});

test('a key on the command line is kept under its passphrase', async () => {
  const box = await lockedWorkspace();
  const withKey = (args, passphrase) => box.amigos(args, { env: { AMIGOS_PASSPHRASE: passphrase } });
  expect(await withKey(['key', 'new'], '')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('AMIGOS_PASSPHRASE'),
  });
  expect((await withKey(['key', 'new'], 'a long phrase')).stdout).toContain('owner (you)');
  const [name] = readdirSync(path.join(box.config, 'keys'));
  // Every Ed25519 private key in PKCS #8 starts so.
  expect(readFileSync(path.join(box.config, 'keys', name), 'utf8')).not.toContain('MC4CAQAwBQYDK2Vw');
  const retire = { story: box.id, reason: 'Gone' };
  await expect(box.call('lock.retire', retire)).rejects.toMatchObject({ code: 'passphrase-needed' });
  await expect(box.call('lock.retire', { ...retire, passphrase: 'a guess' })).rejects.toMatchObject({
    code: 'wrong-passphrase',
  });
  expect((await withKey(['retire', box.id, '--reason', 'Gone'], 'a long phrase')).status).toBe(0);
  expect(await box.verify()).toMatchObject({ ok: true, signed: true, scenarios: 0 });
});

test('a branch that deletes the whole workspace fails against its base', async () => {
  const box = await lockedWorkspace({ git: true });
  box.git('rm', '-rq', 'specs', 'features');
  expect((await box.json(['verify', '--base', 'main'])).problems).toMatchObject([{ kind: 'rolled-back' }]);
});

const verdict = {
  ok: false,
  scenarios: 1,
  stories: 1,
  notices: ['Unsigned.'],
  review: [{ file: 'steps.js', added: 1, removed: 0 }],
  problems: [
    {
      kind: 'changed',
      file: 'a,b.feature',
      line: 3,
      scenario: 'abc',
      message: '<b> & "100%"\u0007\n::error::x',
      fix: 'Mend it.',
      before: 'a',
      after: 'b',
    },
  ],
};

test('JUnit output is well-formed whatever a scenario says', () => {
  const failures = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => name === 'failure' && failures.push(attributes));
  parser.write(FORMATS.junit(verdict)).close();
  expect(failures).toMatchObject([{ type: 'changed', message: '<b> & "100%" ::error::x' }]);
});

test('GitHub annotations name the repository’s path, and text cannot add a command', () => {
  expect(FORMATS.github(verdict, (file) => `app/${file}`).split('\n')).toEqual([
    '::error file=app/a%2Cb.feature,line=3,title=Changed without approval::<b> & "100%25"\u0007%0A::error::x%0A  - a%0A  + b%0AMend it.',
    '::warning file=app/steps.js,title=Review this step code::No hash covers this change (+1 -0).',
    '::notice::Unsigned.',
    'The gate found 1 problem (1 locked scenario in 1 story).',
  ]);
});
