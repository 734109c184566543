import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { currentApproval } from '../../core/gate/current-approval';
import { FILE, gateWorkspace, ID_TAG, lockedWorkspace, picklesOf } from '../support/lock';
import { PRODUCT } from '../support/sandbox';
import { item, readyStory } from '../support/workspace';

const statusOf = async ({ call }, story) => (await call('story.get', { story })).status;

test('a story goes from ready through approved to locked', async () => {
  const box = await gateWorkspace();
  const { id, scenarios } = await box.addStory(readyStory());
  const { approval } = await box.call('lock.approve', { story: id, as: 'the owner' });
  expect(approval).toMatchObject({ kind: 'approval', by: 'the owner', signedBy: null, exported: false });
  expect(await statusOf(box, id)).toBe('approved');
  expect(await box.verify()).toMatchObject({ ok: true, scenarios: 0 });

  const plan = await box.call('lock.previewExport', {});
  expect(plan).toMatchObject({ locks: [id], findings: [], refusals: [] });
  expect(plan.files[0].diff).toMatch(/^@@ -0,0 \+1,19 @@\n\+@story-/);
  expect(existsSync(path.join(box.root, FILE))).toBe(false);

  const { files, written } = await box.call('lock.export', {});
  expect(files).toEqual([FILE]);
  expect(written).toContain(`specs/hand-off/${id}.md`);
  expect(box.read(FILE)).toBe(`@story-${id}
Feature: Renew a loan
  As a library member
  I want to renew a loan online
  So that I avoid a late fee

  Rule: A member can renew a loan twice

    @scn-${scenarios[0].id}
    Scenario: A first renewal
      Given a loan that was renewed 0 times
      When the member renews the loan
      Then the due date moves by 14 days

    @scn-${scenarios[1].id}
    Scenario: A third renewal
      Given a loan that was renewed 2 times
      When the member renews the loan
      Then the member sees "Renewal limit reached"
`);
  expect(await statusOf(box, id)).toBe('locked');
  const verdict = await box.verify();
  expect(verdict).toMatchObject({ ok: true, scenarios: 2, stories: 1, signed: false });
  expect(verdict.notices).toEqual([expect.stringContaining('unsigned')]);
  expect((await box.call('lock.export', {})).written).toEqual([]);
  expect((await box.call('lock.approve', { story: id })).approval).toBeNull();
});

test('a proposal is never exported', async () => {
  const proposal = item({ state: 'proposed', gherkin: 'Scenario: A guess\n  Then the fee is 9' });
  const story = readyStory();
  const box = await lockedWorkspace({ fields: { ...story, scenarios: [...story.scenarios, proposal] } });
  expect(box.read(FILE)).not.toContain('A guess');
  expect((await box.call('lock.review', { story: box.id })).proposals).toBe(1);
});

test('what is open must be settled or deferred, and a deferral shows in the export', async () => {
  const box = await gateWorkspace();
  const question = item({ text: 'What if the book is reserved?' });
  const { id } = await box.addStory({ ...readyStory(), questions: [question] });
  await expect(box.call('lock.approve', { story: id })).rejects.toThrow(/not ready:\n {2}What if the book/);
  await box.call('lock.approve', { story: id, deferOpen: 'Reservations come later' });
  await box.call('lock.export', {});
  expect(box.read(FILE)).toContain(
    '\n  Deferred:\n  - What if the book is reserved? (Reservations come later)\n',
  );
  expect(await box.call('lock.review', { story: id })).toMatchObject({ deferrable: [], difference: null });
  expect(await statusOf(box, id)).toBe('locked');

  await box.call('story.edit', {
    story: id,
    edits: [{ type: 'resolve', item: question.id, kind: 'answered', text: 'No' }],
  });
  expect(await statusOf(box, id)).toBe('amending');
  await box.call('lock.approve', { story: id, reason: 'It is decided' });
  await box.call('lock.export', {});
  expect(box.read(FILE)).not.toContain('Deferred');
});

test('a missing clause cannot be deferred', async () => {
  const box = await gateWorkspace();
  const { id } = await box.addStory({ ...readyStory(), draft: 'Renewals.' });
  await expect(box.call('lock.approve', { story: id, deferOpen: 'Later' })).rejects.toThrow(/who it is for/);
});

test('only what was shown is approved', async () => {
  const box = await gateWorkspace();
  const { id } = await box.addStory(readyStory());
  const { fingerprint } = await box.call('lock.review', { story: id });
  await box.change(id, ({ scenarios }) => (scenarios[0].gherkin = scenarios[0].gherkin.replace('14', '15')));
  await expect(box.call('lock.approve', { story: id, fingerprint })).rejects.toMatchObject({
    code: 'changed-meanwhile',
  });
});

test('the working story may run ahead, and an amendment adds a record that names the hash it replaces', async () => {
  const box = await lockedWorkspace();
  const { id } = box;
  const before = currentApproval(box.workspace, id).snapshot.scenarios;
  const records = () =>
    readdirSync(path.join(box.root, 'specs/locks', id)).map((name) => box.read(`specs/locks/${id}/${name}`));
  const first = records();
  await box.change(id, (story) => {
    story.title = 'Extend a loan';
    story.scenarios[0].gherkin = story.scenarios[0].gherkin.replace('14', '21');
  });
  expect([await statusOf(box, id), await box.kinds()]).toEqual(['amending', []]);
  await expect(box.call('lock.approve', { story: id })).rejects.toMatchObject({ code: 'reason-needed' });

  const { difference } = await box.call('lock.approve', { story: id, reason: 'Loans last three weeks' });
  expect(difference.other).toEqual(['The title becomes “Extend a loan”.']);
  expect(difference.scenarios.map(({ summary }) => summary)).toEqual([
    ['The step “the due date moves by 14 days” becomes “the due date moves by 21 days”.'],
  ]);
  expect(await box.kinds()).toEqual([]);
  await box.call('lock.export', {});
  expect([await box.kinds(), box.read(FILE).includes('21 days')]).toEqual([[], true]);

  const after = currentApproval(box.workspace, id).snapshot.scenarios;
  expect(after[0].replaces).toBe(before[0].hash);
  expect(after[1]).toEqual(before[1]);
  expect(records()).toEqual(expect.arrayContaining(first));
  const history = await box.call('lock.history', { story: id });
  expect(history.map(({ kind, reason }) => [kind, reason])).toEqual([
    ['amendment', 'Loans last three weeks'],
    ['approval', null],
  ]);
});

test('a new layout in the story is nothing to approve', async () => {
  const box = await lockedWorkspace();
  await box.change(
    box.id,
    ({ scenarios }) => (scenarios[0].gherkin = `# A note\n${scenarios[0].gherkin.replaceAll('  ', '\t')}`),
  );
  expect(await statusOf(box, box.id)).toBe('locked');
});

test('the export without Rule: has the same pickles and passes the same lock', async () => {
  const box = await lockedWorkspace();
  const withRules = box.read(FILE);
  await box.call('lock.saveSettings', { rules: false });
  await box.call('lock.export', {});
  expect(box.read(FILE)).toContain('\n  # Rule: A member can renew a loan twice\n\n  @scn-');
  expect(picklesOf(box.read(FILE))).toEqual(picklesOf(withRules));
  expect(await box.verify()).toMatchObject({ ok: true, notices: [expect.stringContaining('unsigned')] });
});

test('a story is exported in its own language', async () => {
  const claim = item({ text: 'Zweimal ist erlaubt' });
  const gherkin =
    'Szenario: Erste Verlängerung\n  Angenommen eine Ausleihe\n  Wenn sie verlängert wird\n  Dann läuft sie 14 Tage';
  const box = await lockedWorkspace({
    fields: {
      title: 'Ausleihe verlängern',
      language: 'de',
      draft: 'Als Kunde möchte ich online verlängern, damit ich spare.',
      claims: [claim],
      scenarios: [item({ claim: claim.id, gherkin })],
    },
  });
  const text = box.read('features/ausleihe-verlangern.feature');
  expect(text).toMatch(/^# language: de\n@story-\w+\nFunktionalität: Ausleihe verlängern\n {2}Als Kunde\n/);
  expect(text).toContain('  Regel: Zweimal ist erlaubt');
  expect(await box.kinds()).toEqual([]);
});

test('the export follows the repository’s lint settings, and stops at what it cannot mend', async () => {
  const box = await gateWorkspace();
  const lint = {
    indentation: 'on',
    'file-name': ['on', { style: 'PascalCase' }],
    'new-line-at-eof': ['on', 'no'],
  };
  box.write(
    '.gherkin-lintrc',
    JSON.stringify({ ...lint, 'max-scenarios-per-file': ['on', { maxScenarios: 1 }] }),
  );
  const { id } = await box.addStory(readyStory());
  await box.call('lock.approve', { story: id });
  await expect(box.call('lock.export', {})).rejects.toMatchObject({ code: 'lint' });
  box.write('.gherkin-lintrc', JSON.stringify(lint));
  expect((await box.call('lock.previewExport', {})).findings).toEqual([]);
  expect((await box.call('lock.export', {})).files).toEqual(['features/RenewLoan.feature']);
});

test('titles give safe and distinct file names, and a foreign file is never overwritten', async () => {
  const box = await gateWorkspace();
  box.write('features/taken.feature', 'Feature: Theirs\n');
  for (const title of ['../x', 'CON', '🎉', 'Same', 'same', 'Taken', 'Late']) {
    const { id } = await box.addStory({ ...readyStory(), title });
    await box.call('lock.approve', { story: id });
  }
  box.write('features/late.feature', 'Feature: Theirs too\n');
  await expect(box.call('lock.export', {})).rejects.toMatchObject({ code: 'in-the-way' });
  box.remove('features/late.feature');
  const names = (await box.call('lock.export', {})).files.map((file) => path.basename(file, '.feature'));
  expect(names.sort()).toEqual(['con-story', 'late', 'same', 'same-2', 'story', 'taken-2', 'x']);
  expect(await box.kinds()).toEqual([]);
});

test('whatever people type stays text in the feature file', async () => {
  const box = await gateWorkspace();
  const expected = picklesOf((await lockedWorkspace()).read(FILE), ID_TAG);
  const piece = fc.constantFrom(
    '\n',
    '\r',
    '\u2028',
    ' ',
    '@skip',
    'Scenario: x',
    'Background:',
    'Given y',
    '"""',
    '| a |',
    '#',
    'z',
  );
  const text = fc.array(piece, { minLength: 1, maxLength: 6 }).map((pieces) => `${pieces.join('')}.`);
  await fc.assert(
    fc.asyncProperty(text, text, text, async (title, words, reason) => {
      const story = readyStory();
      story.claims[0].text = words;
      const clause = [item({ part: 'benefit', text: words })];
      const { id } = await box.addStory({ ...story, title, clause, questions: [item({ text: words })] });
      await box.call('lock.approve', { story: id, deferOpen: reason });
      const { files } = await box.call('lock.export', { stories: [id] });
      expect(picklesOf(box.read(files[0]), ID_TAG)).toEqual(expected);
    }),
    { numRuns: 25 },
  );
  expect(await box.verify()).toMatchObject({ ok: true, notices: [expect.stringContaining('unsigned')] });
});

test.each([true, false])('the export runs under Cucumber (rules: %s)', async (rules) => {
  const box = await lockedWorkspace();
  await box.call('lock.saveSettings', { rules });
  await box.call('lock.export', {});
  const cucumber = path.join(PRODUCT, 'node_modules/@cucumber/cucumber');
  box.write(
    'features/steps.cjs',
    `const { Given } = require(${JSON.stringify(cucumber)});
const { equal } = require('node:assert');
Given('a loan that was renewed {int} times', function (times) { this.times = times; });
Given('the member renews the loan', function () { this.result = this.times < 2 ? 14 : 'Renewal limit reached'; });
Given('the due date moves by {int} days', function (days) { equal(this.result, days); });
Given('the member sees {string}', function (text) { equal(this.result, text); });`,
  );
  const run = spawnSync(process.execPath, [path.join(cucumber, 'bin/cucumber.js')], {
    cwd: box.root,
    encoding: 'utf8',
  });
  expect(run.stdout + run.stderr).toContain('2 scenarios (2 passed)');
});

test('no-break spaces from a word processor stay within the words, and go from around them', async () => {
  const gherkin = 'Scenario:\u00a0Fee\n\u00a0 Given \u00a0a loan\u00a0\n  Then the fee is 5\u00a0€';
  const box = await lockedWorkspace({ fields: { claims: [], scenarios: [item({ gherkin })] } });
  expect(box.read(FILE)).toContain('  Scenario: Fee\n    Given a loan\n    Then the fee is 5\u00a0€\n');
  expect(await box.kinds()).toEqual([]);
});
