import assert from 'node:assert/strict';
import { Then, When } from '@cucumber/cucumber';

When('the owner analyses this table:', async function (table) {
  this.box.write('rules.csv', table.raw().join('\n'));
  [this.table] = (await this.box.json(['table', 'rules.csv'])).tables;
});

Then('the only unspecified combination is:', function (expected) {
  const asText = ({ example }) =>
    Object.fromEntries(Object.entries(example).map(([name, value]) => [name, String(value)]));
  assert.deepEqual(this.table.unspecified.map(asText), expected.hashes());
});

Then('rules {int} and {int} conflict where {string} is {int}', function (one, other, condition, value) {
  const [{ rules, conflict, example }] = this.table.overlaps;
  assert.deepEqual(
    { rules, conflict, example },
    { rules: [one, other], conflict: true, example: { [condition]: value } },
  );
});
