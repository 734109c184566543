import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PRODUCT } from '../../tests/support/sandbox';
import { testWorkspace } from '../../tests/support/workspace';
import { lintFeature } from './lint-feature';

async function linter(settings) {
  const { workspace, write } = await testWorkspace();
  write('.gherkin-lintrc', typeof settings === 'string' ? settings : JSON.stringify(settings));
  return (text) => lintFeature(workspace, 'features/my_loans.feature', text);
}

const placesOf = (findings) =>
  findings.map(({ check, line }) => `${check.replace('gherkin-lint/', '')}:${line}`);

const plain = 'Scenario: Renew\n  When I renew\n  Then it is due later\n';
const outline = 'Scenario Outline: Renew\n  When I renew <times>\n  Then it is due later\n';
const examples = 'Examples:\n  | days |\n  | 14   |\n';

/** For each rule that reads a feature's children: children that break it, and its options. */
const BROKEN = {
  'allowed-tags': [`@slow\n${plain}`, { tags: ['@fast'] }],
  indentation: [plain.replace('  When', '     When')],
  'keywords-in-logical-order': [`${plain}  Given a loan\n`],
  'max-scenarios-per-file': [plain + plain, { maxScenarios: 1 }],
  'name-length': [plain, { Step: 8 }],
  'no-background-only-scenario': [`Background:\n  Given a loan\n${plain}`],
  'no-dupe-scenario-names': [plain + plain],
  'no-duplicate-tags': [`@slow @slow\n${plain}`],
  'no-empty-background': [`Background:\n${plain}`],
  'no-examples-in-scenarios': [plain + examples],
  'no-files-without-scenarios': [''],
  'no-homogenous-tags': [`@slow\n${plain}@slow\n${plain}`],
  'no-multiple-empty-lines': [`${plain}\n\n${plain}`],
  'no-partially-commented-tag-lines': [`@slow#later\n${plain}`],
  'no-restricted-patterns': [plain, { Global: ['later'] }],
  'no-restricted-tags': [`@wip\n${plain}`, { tags: ['@wip'] }],
  'no-scenario-outlines-without-examples': [outline],
  'no-superfluous-tags': [`@loans\n${plain}`],
  'no-trailing-spaces': [plain.replace('renew', 'renew ')],
  'no-unnamed-scenarios': [plain.replace(' Renew', '')],
  'no-unused-variables': [outline + examples],
  'one-space-between-tags': [`@slow  @night\n${plain}`],
  'only-one-when': [plain.replace('Then', 'When')],
  'required-tags': [`@slow\n${plain}`, { tags: ['^@owner-'] }],
  'scenario-size': [plain, { 'steps-length': { Scenario: 1 } }],
  'use-and': [`${plain}  Then it is free\n`],
};
const ABOUT_THE_FILE = [
  'file-name',
  'new-line-at-eof',
  'no-dupe-feature-names',
  'no-empty-file',
  'no-unnamed-features',
];

test.each(Object.entries(BROKEN))(
  '%s finds inside a Rule what it finds outside',
  async (rule, [children, options]) => {
    const lint = await linter({ [rule]: options ? ['on', options] : 'on' });
    const flat = lint(`@loans\nFeature: Loans\n# no rule\n${children}`);
    expect(new Set(flat.map(({ check }) => check))).toEqual(new Set([`gherkin-lint/${rule}`]));
    expect(placesOf(lint(`@loans\nFeature: Loans\nRule: Twice\n${children}`))).toEqual(placesOf(flat));
  },
);

test('the built command has every rule of the library', async () => {
  const installed = readdirSync(path.join(PRODUCT, 'node_modules/gherkin-lint/dist/rules')).flatMap(
    (name) => /(.+)\.js$/.exec(name)?.[1] ?? [],
  );
  expect([...Object.keys(BROKEN), ...ABOUT_THE_FILE].sort()).toEqual(installed.sort());

  const { write, json } = await testWorkspace();
  const settings = Object.fromEntries(
    installed.map((rule) => [rule, BROKEN[rule]?.[1] ? ['on', BROKEN[rule][1]] : 'on']),
  );
  write('.gherkin-lintrc', JSON.stringify({ ...settings, 'new-line-at-eof': ['on', 'no'] }));
  for (const [rule, [children]] of Object.entries(BROKEN))
    write(`features/${rule}.feature`, `@loans\nFeature:\nRule: Twice\n${children}`);
  write('features/empty.feature', '');
  const { findings } = await json(['check', 'features', '--only', 'gherkin-lint']);
  const fired = new Set(findings.map(({ check }) => check.replace('gherkin-lint/', '')));
  // A built-in check reports these faults in their place.
  const saidBetter = ['no-scenario-outlines-without-examples', 'no-unused-variables', 'only-one-when'];
  expect(installed.filter((rule) => !fired.has(rule))).toEqual(saidBetter);
});

test('takes Gherkin that the library’s own parser rejects', async () => {
  const lint = await linter({
    'no-restricted-tags': ['on', { tags: ['@wip'] }],
    'no-unused-variables': 'on',
    'use-and': 'on',
    indentation: 'on',
  });
  expect(placesOf(lint(`Feature: Loans\n@wip\nRule: Twice\n${plain}`))).toEqual(['no-restricted-tags:2']);
  expect(
    lint(
      `Feature: Loans\nScenario Outline: Both\n  When I send\n    | a |\n    """\n    <days>\n    """\n${examples}`,
    ),
  ).toEqual([]);
  const georgian = '# language: ka\nთვისება: ა\nწესი: ბ\nსცენარი: გ\n  როდესაც დ\n  როდესაც ე\n';
  expect(placesOf(lint(georgian))).toEqual(['use-and:6']);
});

test('a Rule’s scenarios may be indented one level further', async () => {
  const lint = await linter({ indentation: ['on', { Rule: 2, Scenario: 2, Step: 4 }] });
  const nested = 'Feature: Loans\n  Rule: Twice\n    Scenario: Renew\n      When I renew\n';
  expect(lint(nested)).toEqual([]);
  expect(placesOf(lint(`${nested}       Then it is due later\n`))).toEqual(['indentation:5']);
});

test('a Background beside one Rule of two scenarios is in order', async () => {
  const lint = await linter({ 'no-background-only-scenario': 'on' });
  expect(lint(`Feature: Loans\nBackground:\n  Given a loan\nRule: Twice\n${plain}${plain}`)).toEqual([]);
});

test('remembers neither names nor options from one call to the next', async () => {
  const strict = await linter({
    'name-length': ['on', { Scenario: 2 }],
    'file-name': ['on', { style: 'snake_case' }],
  });
  const usual = await linter({
    'name-length': 'on',
    'file-name': 'on',
    'no-dupe-feature-names': 'on',
    'no-dupe-scenario-names': 'on',
  });
  const text = `Feature: sort\n${plain.replace('Renew', 'filter')}`;
  expect(placesOf(strict(text))).toEqual(['name-length:2']);
  expect(placesOf(usual(text))).toEqual(['file-name:1']);
  expect(placesOf(usual(text))).toEqual(['file-name:1']);
});

test.each([
  ['{\n"new-line-at-eof": "on"}', /“new-line-at-eof”.*needs "yes" or "no"/, 2],
  ['{\n\n"no-such-rule": "on"}', /“no-such-rule”.*not one of/, 3],
  ['{"use-and": "yes"}', /must be "on" or "off"/, 1],
  ['{"name-length": ["on", {"Steps": 5}]}', /no option "Steps"/, 1],
  ['{\n"use-and": on}', /not valid JSON/, 2],
])('names the fault in the settings %j', async (settings, message, line) => {
  const [finding, ...others] = (await linter(settings))(`Feature: Loans\n${plain}`);
  expect(finding).toMatchObject({ check: 'gherkin-lint/config', file: '.gherkin-lintrc', line });
  expect(finding.message).toMatch(message);
  expect(others).toEqual([]);
});

test('settings may hold comments, and a bad pattern stops only its own rule', async () => {
  const lint = await linter(
    '{ // ours\n"no-restricted-patterns": ["on", {"Global": ["("]}], "no-unnamed-features": "on" }',
  );
  expect(
    lint(`Feature:\n${plain}`)
      .map(({ check }) => check)
      .sort(),
  ).toEqual(['gherkin-lint/config', 'gherkin-lint/no-unnamed-features']);
});
