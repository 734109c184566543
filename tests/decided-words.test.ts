import { expect, test } from 'vitest';
import { differenceOf, isEmpty } from '../shared/lock/difference';
import { featureProse } from '../shared/lock/feature-prose';
import { wordingOf } from '../shared/lock/wording';
import { item, readyStory, testWorkspace } from './support/workspace';

async function open(fields) {
  const box = await testWorkspace();
  await box.addStory({ ...readyStory(), id: 'loan', ...fields });
  return box;
}

test('search has what was decided, and nothing twice or rejected', async () => {
  const box = await open({
    draft: 'Fines stop at ten pounds.',
    claims: [
      item({ id: 'fines', text: 'Fines stop at ten pounds.' }),
      item({ id: 'atlas', text: 'An atlas stays in.' }),
      item({ id: 'comic', text: 'A comic is free.', state: 'rejected' }),
    ],
    questions: [item({ id: 'post', text: 'Who pays the postage?', options: [] })],
  });
  const words = async () => (await box.call('story.list', {})).stories[0].words;
  const answer = (text) =>
    box.call('story.edit', {
      story: 'loan',
      edits: [{ type: 'resolve', item: 'post', kind: 'answered', text }],
    });
  await answer('The Council');
  expect(await words()).toMatch(/an atlas stays in[^]*postage\?\nthe council/);
  await answer('The borrower');
  expect(await words()).not.toMatch(/council|comic|ten pounds[^]*ten pounds/);
  expect((await box.json(['status'])).stories[0]).not.toHaveProperty('words');
});

test('the export spells Yes and No one way, which amends no earlier approval', async () => {
  const table = item({
    id: 'fees',
    name: 'Fee',
    hitPolicy: 'unique',
    conditions: [
      { name: 'Member', type: 'boolean' },
      { name: 'Late', type: 'boolean' },
    ],
    outcomes: [{ name: 'Fee' }],
    rules: [
      { id: 'one', when: ['no', 'true'], then: ['5'] },
      { id: 'two', when: ['No', 'No'], then: ['1'] },
      { id: 'three', when: ['yes', '-'], then: [''], closed: { as: 'deferred', reason: 'Later' } },
    ],
  });
  const { story } = await (await open({ tables: [table] })).call('story.get', { story: 'loan' });
  const wording = wordingOf(story, []);
  expect(featureProse(wording).filter((line) => line.includes('Member:'))).toEqual([
    '- Fee – Member: No, Late: Yes → Fee: 5',
    '- Fee – Member: No, Late: No → Fee: 1',
    '- Fee – Member: Yes (Later)',
  ]);
  expect(wording.tables[0].rules[0].when).toEqual(['no', 'true']);
  const asTyped = (text) => text.replace('Member: No', 'Member: no').replace('Member: Yes', 'Member: yes');
  expect(isEmpty(differenceOf(JSON.parse(asTyped(JSON.stringify(wording))), wording))).toBe(true);
});
