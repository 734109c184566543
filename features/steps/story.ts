import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { Given, Then, When } from '@cucumber/cucumber';
import { temporaryFolder } from '../../tests/support/sandbox';

const QUESTION = 'Can a reserved book be renewed?';
const DRAFT = `# Renew a loan

As a library member, I want to renew a loan online, so that I avoid a late fee.

Open questions:
- ${QUESTION}

Scenario: A first renewal
Given a loan that is due on 1 March
When the member renews the loan
Then the loan is due on 15 March
`;

async function init(team) {
  team.box.git('init');
  await team.amigos(['init']);
}

async function refine(team, draft) {
  team.box.write('draft.md', draft);
  team.refined = await team.amigos(['refine', 'draft.md']);
  team.story = team.refined.story;
}

async function exportStory(team) {
  [team.file] = (await team.amigos(['export', team.story])).files;
}

// Most scenarios start from the same locked story, so it is made once and copied.
let locked;

Given('a new workspace', function () {
  return init(this);
});

Given('a story about renewing a loan, with an open question', async function () {
  await init(this);
  await refine(this, DRAFT);
  assert.ok(this.refined.questions.some(({ text }) => text.includes(QUESTION)));
});

Given('a locked story about renewing a loan', async function () {
  if (locked) {
    cpSync(locked.folder, this.box.root, { recursive: true });
    return void Object.assign(this, { story: locked.story, file: locked.file });
  }
  await init(this);
  await refine(this, DRAFT);
  await this.amigos(['approve', this.story, '--defer-open', 'It can wait']);
  await exportStory(this);
  this.commitAll();
  locked = { folder: temporaryFolder(), story: this.story, file: this.file };
  cpSync(this.box.root, locked.folder, { recursive: true });
});

When('the owner refines this draft:', function (draft) {
  return refine(this, draft);
});

When('the owner tries to approve it', async function () {
  await this.attempt(['approve', this.story]);
});

Given('the owner has approved it, deferring what is open because {string}', async function (reason) {
  await this.amigos(['approve', this.story, '--defer-open', reason]);
});

When('the owner approves it because {string}', async function (reason) {
  await this.amigos(['approve', this.story, '--reason', reason]);
});

When('the owner exports it', function () {
  return exportStory(this);
});

Then('the reviewer is {string}', function (reviewer) {
  assert.equal(this.refined.reviewer, reviewer);
});

Then('the actor is {string}', function (actor) {
  assert.equal(this.refined.clause.actor, actor);
});

Then('the story has no benefit', function () {
  assert.equal(this.refined.clause.benefit, null);
});

Then('the scenario {string} has the origin {string}', function (name, origin) {
  assert.equal(this.refined.scenarios.find((scenario) => scenario.name === name)?.origin, origin);
});

function assertFailed({ status, stdout, stderr }, words) {
  assert.notEqual(status, 0);
  assert.ok((stdout + stderr).includes(words), stdout + stderr);
}

Then('approving it is refused with {string}', async function (words) {
  assertFailed(await this.attempt(['approve', this.story]), words);
});

Then('the command fails with {string}', function (words) {
  assertFailed(this.last, words);
});

Then('the command fails and names the open question', function () {
  assertFailed(this.last, QUESTION);
});
