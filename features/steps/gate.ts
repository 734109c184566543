import assert from 'node:assert/strict';
import { Given, Then, When } from '@cucumber/cucumber';
import { temporaryFolder } from '../../tests/support/sandbox';

Given("the team's own feature file:", function (text) {
  this.file = 'features/own.feature';
  this.original = `${text}\n`;
  this.box.write(this.file, this.original);
});

Given('the owner has made a key, and all of it is on the main branch', async function () {
  await this.amigos(['key', 'new'], { env: { AMIGOS_PASSPHRASE: 'known to the owner alone' } });
  this.commitAll();
  this.box.git('checkout', '-b', 'work');
});

When(/^a developer (?:replaces|has replaced) "(.*)" with "(.*)" in the feature file$/s, function (from, to) {
  const text = this.box.read(this.file);
  assert.ok(text.includes(from), text);
  this.box.write(this.file, text.replace(from, to));
});

When('a developer saves the feature file with tabs, comments and Windows line endings', function () {
  const text = this.box.read(this.file).replace(/^( *)(When)/m, '$1# The member acts.\n\n$1$2');
  this.box.write(this.file, text.replaceAll('  ', '\t').replaceAll('\n', '\r\n'));
});

When('a developer deletes the feature file', function () {
  this.box.git('rm', this.file);
});

When('a developer deletes the story, its locks and its feature file', function () {
  this.box.git('rm', '-r', this.file, 'specs/stories', 'specs/locks');
});

When('the owner restores the story', async function () {
  await this.amigos(['restore', this.story]);
});

When(/^the owner (?:takes|has taken) the change in as an amendment$/, async function () {
  await this.amigos(['amend', this.story]);
});

When(/^the owner (?:locks|has locked) the features folder$/, async function () {
  await this.amigos(['lock', 'features']);
});

When('the owner tries to lock the features folder again', async function () {
  await this.attempt(['lock', 'features']);
});

async function approveWithoutKey(team) {
  const stranger = { env: { AMIGOS_CONFIG_DIR: temporaryFolder() } };
  await team.amigos(['amend', team.story], stranger);
  return team.attempt(['approve', team.story, '--reason', 'The build is red'], stranger);
}

When('someone without a key tries to approve that change', async function () {
  await approveWithoutKey(this);
});

When('someone without a key deletes the approvers and approves that change', async function () {
  this.box.git('rm', '-r', 'specs/approvers');
  const { status, stderr } = await approveWithoutKey(this);
  assert.equal(status, 0, stderr);
  await this.amigos(['export']);
});

Then('the gate passes', async function () {
  const { ok, scenarios } = await this.amigos(['verify']);
  assert.deepEqual({ ok, scenarios }, { ok: true, scenarios: 1 });
});

async function assertReports(team, args, kind) {
  const { status, stdout } = await team.attempt(['verify', '--json', ...args]);
  assert.equal(status, 1, stdout);
  assert.ok(
    JSON.parse(stdout).problems.some((problem) => problem.kind === kind),
    stdout,
  );
}

Then('the gate reports {string}', function (kind) {
  return assertReports(this, [], kind);
});

Then('against the main branch, the gate reports {string}', function (kind) {
  this.commitAll();
  return assertReports(this, ['--base', 'main'], kind);
});

Then('the feature file holds {string}', function (words) {
  assert.ok(this.box.read(this.file).includes(words), this.box.read(this.file));
});

Then('there is no feature file', async function () {
  await this.attempt(['export']);
  assert.equal(this.box.git('ls-files', '--others', '*.feature'), '');
});

Then("the feature file differs from the team's only by id tags", function () {
  const text = this.box.read(this.file);
  assert.match(text, /@story-\w+[^]*@scn-\w+/);
  assert.equal(text.replace(/^ *@(story|scn)-\w+\n/gm, ''), this.original);
});
