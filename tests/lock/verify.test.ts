import { mkdirSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { judgeEdit } from '../../core/gate/judge-edit';
import { adoptedWorkspace, FILE, lockedWorkspace, SUITE_FILE } from '../support/lock';

const LAST = /\n {4}@scn-\w+\n {4}Scenario: No voucher[^]*/;

describe('an edit of a locked file', async () => {
  const box = await adoptedWorkspace({ gate: { runnerTags: ['@javascript', '@fast'] } });
  const judge = async (from, to) => {
    box.write(SUITE_FILE, box.locked);
    box.edit(SUITE_FILE, from, to);
    const kinds = [...new Set(await box.kinds())];
    const hook = judgeEdit(box.root, SUITE_FILE, box.locked, box.read(SUITE_FILE));
    expect([...new Set(hook.map(({ kind }) => kind))]).toEqual(kinds);
    return kinds;
  };

  test.each([
    ['a name', 'Paying by card', 'Paying', ['changed']],
    ['a description', 'Nothing is declined', 'Little is declined', ['changed']],
    ['a step', 'total is 5', 'total is 6', ['changed']],
    ['a step’s keyword', 'Then the total is 5', 'And the total is 5', ['changed']],
    ['a step made a comment', 'Then the total is 5', '# Then the total is 5', ['changed']],
    ['a step made description', 'Given a basket with', 'given a basket with', ['changed']],
    ['a scenario made an outline without examples', 'Scenario: No', 'Scenario Outline: No', ['changed']],
    ['a doc string’s indentation', '        apple 2', '      apple 2', ['changed']],
    ['a line of a doc string that looks like a comment', '# Receipt', '# Bill', ['changed']],
    ['a media type', '"""markdown', '"""text', ['changed']],
    ['a cell in the background', '|     3 |', '|     4 |', ['changed']],
    ['a rule’s background', 'Given a voucher', 'Given no voucher', ['changed']],
    ['an Examples row', '| 30      | 0 ', '| 30      | 1 ', ['changed']],
    ['an Examples row made a comment', '| 10    | 10 ', '# | 10    | 10 ', ['changed']],
    ['a tag on a scenario', '@smoke', '@smoke @skip', ['changed']],
    ['a tag glued to another', '@smoke', '@smoke@skip', ['changed']],
    ['a tag on the feature', '@till', '@till @skip', ['changed']],
    ['a tag on a rule', '@vat', '@vat @skip', ['changed']],
    ['a tag on Examples', '@slow', '@slow @skip', ['changed']],
    ['a tag taken off', '@smoke ', '', ['changed']],
    ['a scenario taken out of its rule', /@vat\n.*\n\n.*\n.*\n/, '', ['changed']],
    ['a scenario’s id taken off', / {2}@scn-\w+\n/, '', ['changed']],
    ['the story’s id taken off', /@story-\w+\n/, '', ['changed']],
    ['a scenario deleted', LAST, '', ['removed']],
    ['a scenario made comments', LAST, (text) => text.replace(/^(?=.)/gm, '# '), ['commented-out']],
    ['the whole file made comments', /^(?=.)/gm, '# ', ['commented-out']],
    ['a scenario copied', LAST, '$&$&', ['duplicated']],
    ['a scenario added', /$/, '\n    Scenario: Free\n      Then all is free\n', ['unapproved']],
    ['a scenario added with an id', /$/, '\n    @scn-madeup12\n    Scenario: Free\n', ['unapproved']],
    [
      'a scenario hidden in a doc string',
      LAST,
      '\n    Scenario: x\n      * y\n"""$&"""\n',
      ['removed', 'unapproved'],
    ],
    ['a syntax error', '| pear  |', '| pear', ['unparsable']],
    ['another language', /^/, '# language: fr\n', ['unparsable']],
    ['a tag behind a carriage return in a comment', 'usual case.', 'usual case.\r@skip', ['unparsable']],
    ['a tag behind a line separator in a comment', 'usual case.', 'usual case.\u2028@skip', ['unparsable']],
    [
      'a no-break space before a step',
      '      When the shopper pays\n',
      '\u00a0When the shopper pays\n',
      ['unparsable'],
    ],
    ['a no-break space after a step', 'total is 5', 'total is 5\u00a0', ['unparsable']],
    ['a tag in a comment that starts after a no-break space', '@fast', '@fast\u00a0#@skip', ['unparsable']],
    [
      'a tag behind a control character in a description',
      'below zero\n',
      'below zero\n\u001f@skip\n',
      ['unparsable'],
    ],
    ['a false encoding', /^/, '# encoding: shift_jis\n# ü\n', ['unparsable']],
  ])('is caught: %s', async (_what, from, to, kinds) => {
    expect(await judge(from, to)).toEqual(kinds);
  });

  test.each([
    ['tabs', /^(?: {2})+(?!.*apple 2)/gm, (indent) => indent.replace(/^ {2}/, '\t ')],
    ['table padding', / *\| */g, '|'],
    ['CRLF', /\n/g, '\r\n'],
    ['a byte order mark', /^/, '\uFEFF'],
    ['comments', /^ *(Scenario|When)/gm, '# A note\n$&'],
    ['no comments', /^ *# (?!Receipt).*\n/gm, ''],
    ['blank lines', /^ *(Scenario|When|Nothing|\|)/gm, '\n$&'],
    ['no last newline', /\n$/, ''],
    ['the order of tags', /@smoke @fast\n {2}(@scn-\w+)/, '$1 @fast @smoke'],
    ['the order of scenarios', /(\n {4}@scn-\w+\n {4}Scenario Outline[^]*?)(\n {4}@scn-[^]*)/, '$2$1'],
    ['the other doc string delimiter', /"""/g, '```'],
    ['a runner tag on a scenario', '@smoke', '@smoke @javascript'],
    ['a runner tag on the feature', '@till', '@javascript @till'],
    ['a runner tag on Examples', '@slow', '@slow @javascript'],
    ['a runner tag taken off', ' @fast', ''],
  ])('passes: %s', async (_what, from, to) => {
    expect(await judge(from, to)).toEqual([]);
  });

  test('says where, what and what next', async () => {
    await judge('| 30      | 0 ', '| 30      | 1 ');
    const [problem] = (await box.verify()).problems;
    expect(problem).toMatchObject({
      file: SUITE_FILE,
      line: 37,
      story: box.id,
      scenario: box.story(box.id).scenarios[1].id,
    });
    expect(problem.message).toContain('The example “10, 30, 0” becomes “10, 30, 1”.');
    expect([problem.before, problem.after].map((text) => text.split('\n').at(-1).trim())).toEqual([
      '| 10    | 30      | 0     |',
      '| 10    | 30      | 1     |',
    ]);
    expect(problem.fix).toContain(`amigos restore ${box.id}`);
  });

  test.each([['Checkout'], ['Shoppers pay'], ['Discounts never']])(
    'of prose passes with a notice: %s',
    async (words) => {
      expect(await judge(words, 'Other words')).toEqual([]);
      expect((await box.verify()).notices).toContainEqual(expect.stringContaining('no hash covers'));
    },
  );

  test('that mends one drift of two is no new problem for the hook', () => {
    const once = box.locked.replace('total is 5', 'total is 6');
    const twice = once.replace('1 apple', '2 apples');
    expect(judgeEdit(box.root, SUITE_FILE, twice, once)).toEqual([]);
    expect(judgeEdit(box.root, SUITE_FILE, once, twice)).toHaveLength(1);
  });
});

const move = (box, from, to) => {
  mkdirSync(path.dirname(path.join(box.root, to)), { recursive: true });
  renameSync(path.join(box.root, from), path.join(box.root, to));
};
const record = (box, suffix) =>
  `specs/locks/${box.id}/${readdirSync(path.join(box.root, 'specs/locks', box.id)).find((name) => name.endsWith(suffix))}`;

test.each([
  ['the file deleted', (box) => box.remove(FILE), ['removed']],
  ['the file moved out', (box) => move(box, FILE, 'old/renew.feature'), ['moved']],
  ['the file renamed to another type', (box) => move(box, FILE, `${FILE}.off`), ['moved']],
  ['the file moved to a hidden folder', (box) => move(box, FILE, 'features/.old/renew.feature'), ['moved']],
  ['the file moved within the folder', (box) => move(box, FILE, 'features/loans/renew.feature'), []],
  ['the file copied', (box) => box.write('features/copy.feature', box.read(FILE)), ['duplicated']],
  ['the file copied outside, as a build does', (box) => box.write('target/copy.feature', box.read(FILE)), []],
  [
    'the file saved as UTF-16',
    (box) => box.write(FILE, Buffer.from(`\uFEFF${box.read(FILE)}`, 'utf16le')),
    ['unparsable'],
  ],
  ['a file of no story', (box) => box.write('features/own.feature', '@story-1234\nFeature: Own\n'), []],
  ['a broken file of no story', (box) => box.write('features/own.feature', 'Not Gherkin'), []],
  [
    'a file of an unknown story',
    (box) => box.write('features/own.feature', '@story-nosuch12\nFeature: Own\n'),
    ['orphaned'],
  ],
  ['the story deleted', (box) => box.remove(`specs/stories/${box.id}.yaml`), ['orphaned']],
  ['the story broken', (box) => box.write(`specs/stories/${box.id}.yaml`, '<<<<<<< HEAD'), []],
  ['the records deleted', (box) => box.remove('specs/locks'), ['orphaned']],
  ['the lock deleted', (box) => box.remove(record(box, '.lock.json')), ['damaged']],
  ['the lock emptied', (box) => box.write(record(box, '.lock.json'), ''), ['damaged']],
  ['the approval deleted', (box) => box.remove(record(box, '.approval.json')), ['damaged']],
  ['the approval cut short', (box) => box.edit(record(box, '.approval.json'), /.{20}$/s, ''), ['damaged']],
  [
    'the approval’s text altered',
    (box) => box.edit(record(box, '.approval.json'), '14 days', '15 days'),
    ['damaged'],
  ],
  [
    'the approver’s name altered',
    (box) => box.edit(record(box, '.approval.json'), '"owner"', '"other"'),
    ['damaged'],
  ],
  ['the approval reformatted', (box) => box.edit(record(box, '.approval.json'), /\n +/g, '\r\n\t'), []],
])('%s', async (_what, act, kinds) => {
  const box = await lockedWorkspace();
  act(box);
  expect([...new Set(await box.kinds())]).toEqual(kinds);
});

test.skipIf(process.platform === 'win32')('a link does not stand in for a locked file', async () => {
  const box = await lockedWorkspace();
  move(box, FILE, 'old/renew.feature');
  symlinkSync('../old/renew.feature', path.join(box.root, FILE));
  expect(await box.kinds()).toEqual(['moved', 'moved']);
});

test('a scenario moved into a file of no story is found', async () => {
  const box = await lockedWorkspace();
  const [scenario] = /\n {4}@scn-\w+\n {4}Scenario: A third[^]*/.exec(box.read(FILE));
  box.edit(FILE, scenario, '');
  box.write('features/other.feature', `@skip\nFeature: Other\n${scenario}`);
  expect(await box.kinds()).toContain('moved');
});

test('a strict gate wants every feature file locked', async () => {
  const box = await lockedWorkspace({ gate: { strict: true } });
  box.write('features/own.feature', 'Feature: Own\n');
  expect((await box.verify()).problems).toMatchObject([{ kind: 'unlocked', file: 'features/own.feature' }]);
});

test('a misspelt gate setting is an error, not a default', async () => {
  const box = await lockedWorkspace({ gate: { strict: true } });
  box.edit('specs/amigos.json', 'strict', 'strikt');
  await expect(box.verify()).rejects.toThrow('gate.strikt is no setting');
});

test('the hook lets no edit through beside a damaged or deleted lock', async () => {
  const box = await lockedWorkspace();
  const edit = () =>
    judgeEdit(box.root, FILE, box.read(FILE), box.read(FILE).replace('14 days', '15 days')).map(
      ({ kind }) => kind,
    );
  box.write(record(box, '.approval.json'), '{');
  expect(edit()).toEqual(['damaged']);
  box.remove('specs/locks');
  expect(edit()).toEqual(['orphaned']);
  box.write('specs/amigos.json', '{');
  expect(edit()).toEqual(['damaged']);
});

test('anyone may take the pending tag off, and only an approval puts it on', async () => {
  const box = await lockedWorkspace({ gate: { pendingTag: '@wip' }, git: true });
  const exported = box.read(FILE);
  expect([exported.match(/@wip @scn-/g).length, await box.kinds()]).toEqual([2, []]);
  box.edit(FILE, /@wip /g, '');
  expect(await box.kinds()).toEqual([]);
  expect((await box.call('lock.export', {})).written).toEqual([]);
  expect(judgeEdit(box.root, FILE, box.read(FILE), exported)).toHaveLength(2);
  box.commit('Implement');

  box.write(FILE, exported);
  box.git('add', '-A');
  for (const options of [{}, { staged: true }, { base: 'main' }])
    expect(await box.kinds(options)).toEqual(['changed', 'changed']);
  await box.call('lock.restore', {});
  expect(box.read(FILE)).not.toContain('@wip');

  await box.amend(box.id, '14', '21');
  expect(box.read(FILE).match(/@wip.*/g)).toEqual([`@wip @scn-${box.scenarios[0]}`]);
  expect(await box.kinds({ base: 'main' })).toEqual([]);
});

test('a scenario that was approved without the pending tag cannot gain it', async () => {
  const box = await adoptedWorkspace({ gate: { pendingTag: '@slow' } });
  box.edit(SUITE_FILE, '@slow', '');
  expect(await box.kinds()).toEqual([]);
  box.edit(SUITE_FILE, 'Examples: Large', '@slow\nExamples: Large');
  expect(await box.kinds()).toEqual(['changed']);
});
