import assert from 'node:assert/strict';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Given, Then, When } from '@cucumber/cucumber';
import { PRODUCT } from '../../tests/support/sandbox';

const CUCUMBER = path.join(PRODUCT, 'node_modules/@cucumber/cucumber');
const RUNNER = path.join(CUCUMBER, 'bin/cucumber.js');

const stepCode = (check) => `
import assert from 'node:assert';
import { Given, Then, When } from '${pathToFileURL(path.join(CUCUMBER, 'lib/wrapper.mjs'))}';
import { renew } from '../../src/loan.mjs';

let day;
Given('a loan that is due on {int} March', (due) => { day = due; });
When('the member renews the loan', () => { day = renew(day); });
Then('the loan is due on {int} March', (due) => { ${check} });
`;

Given('a product that moves the due date, and a fault that stops it', function () {
  this.box.write('src/loan.mjs', 'export const renew = (day) => day + 14;\n');
  this.commitAll();
  this.box.write('src/loan.mjs', 'export const renew = (day) => day;\n');
  this.box.write('stays.patch', `${this.box.git('diff')}\n`);
  this.box.git('checkout', 'src');
});

Given(/^step code that (checks|ignores) the due date$/, function (care) {
  this.box.write('features/steps/loan.mjs', stepCode(care === 'checks' ? 'assert.equal(day, due);' : ''));
  this.commitAll();
});

When('the developer proves the story against the fault', async function () {
  const run = `"${process.execPath}" "${RUNNER}" --format message:{report}`;
  this.proof = await this.box.json(['prove', this.story, '--fault', 'stays.patch', '--run', run]);
});

Then('the verdict is {string}', function (verdict) {
  assert.deepEqual(
    this.proof.scenarios.map((scenario) => scenario.verdict),
    [verdict],
  );
});

Then('Cucumber finds the scenario {string} in it', function (name) {
  const { stdout } = this.run(process.execPath, [RUNNER, '--dry-run', '--format', 'message', this.file]);
  const pickles = stdout
    .trim()
    .split('\n')
    .flatMap((line) => JSON.parse(line).pickle?.name ?? []);
  assert.deepEqual(pickles, [name]);
});
