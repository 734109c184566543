import assert from 'node:assert/strict';
import path from 'node:path';
import { Given, Then, When } from '@cucumber/cucumber';

const SCRIPT = 'specs/gate.cjs';

Given('the hooks are installed', async function () {
  await this.amigos(['install-hooks']);
});

When('the agent asks to replace {string} with {string} in the feature file', function (from, to) {
  assert.ok(this.box.read(this.file).includes(from));
  const input = { file_path: path.join(this.box.root, this.file), old_string: from, new_string: to };
  this.run(process.execPath, [SCRIPT, 'hook'], JSON.stringify({ tool_name: 'Edit', tool_input: input }));
});

When('the developer tries to commit', function () {
  this.run('git', ['commit', '-am', 'Make the build green']);
});

Given('the agent has raised the brief {string} with the gate script', function (question) {
  const asked = ['--question', question, '--option', '14 days', '--option', '21 days'];
  const { status, stdout, stderr } = this.run(process.execPath, [
    SCRIPT,
    'brief',
    'new',
    this.story,
    ...asked,
    '--json',
  ]);
  assert.equal(status, 0, stderr);
  this.brief = JSON.parse(stdout);
});

When('the owner answers it with the first option', async function () {
  await this.amigos(['brief', 'answer', this.brief.id, '--option', '1']);
});

Then('the hook refuses and tells it how to raise a brief', function () {
  assert.equal(this.last.status, 2);
  assert.ok(this.last.stderr.includes(`node ${SCRIPT} brief new ${this.story}`), this.last.stderr);
});

Then('the hook is silent', function () {
  const { status, stdout, stderr } = this.last;
  assert.deepEqual([status, stdout, stderr], [0, '', '']);
});

Then('the brief has these sections, in order:', function (sections) {
  const headings = [...this.box.read(this.brief.file).matchAll(/^## (?:\d\. )?(.+)/gm)].map(
    (match) => match[1],
  );
  assert.deepEqual(headings, sections.raw().flat());
});

Then('the brief is listed as {string}', async function (status) {
  const { briefs } = await this.amigos(['brief', 'list']);
  assert.equal(briefs.find(({ id }) => id === this.brief.id)?.status, status);
});
