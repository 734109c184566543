// A team's own tags can look like id tags, but an id holds a letter.
import { expect, test } from 'vitest';
import { checkFeatures } from '../../core/checks/check-features';
import { lintFeature } from '../../core/checks/lint-feature';
import { readLintConfig } from '../../core/checks/lint/config';
import { readDraft } from '../../shared/draft/read-draft';
import { Results } from '../../shared/evidence/assess';
import { FILE, gateWorkspace } from '../support/lock';
import { readyStory } from '../support/workspace';

const featureOf = (featureTags, scenarioTags = '') => `${featureTags}
Feature: Renew a loan

  ${scenarioTags}
  Scenario: A first renewal
    When the member renews the loan
`;

test.each([
  ['@story-1234', ['story-1234']],
  ['@story-LIB-7 @web', ['story-LIB-7', 'web']],
  ['@story-1234 @story-elsewhere', ['story-1234']],
])('of %s, the team’s own go from an import to the exported file', async (written, own) => {
  const box = await gateWorkspace();
  const base64 = Buffer.from(featureOf(written)).toString('base64');
  const { stories } = await box.call('backlog.import', { files: [{ name: 'loans.feature', base64 }] });
  const [{ id }] = stories;
  expect(box.story(id).tags).toEqual(own);

  await box.change(id, (story) => void Object.assign(story, readyStory()));
  await box.call('lock.approve', { story: id });
  await box.call('lock.export', {});
  expect(box.read(FILE).split('\n')[0]).toBe(`@${own.join(' @')} @story-${id}`);
  expect(await box.verify()).toMatchObject({ ok: true, stories: 1 });
});

test.each([
  ['@story-1234', '@scn-56', { story: null, item: null }],
  ['@story-1234 @story-loan', '@scn-56 @scn-first', { story: 'loan', item: 'first' }],
])('a finding under %s and %s names only real ids', (featureTags, scenarioTags, ids) => {
  const files = [{ file: 'loans.feature', text: featureOf(featureTags, scenarioTags) }];
  const { findings } = checkFeatures(undefined, readLintConfig(null), files);
  expect(findings.find(({ check }) => check === 'no-outcome')).toMatchObject(ids);
});

test.each([
  ['@story-1234', /^Change the text/],
  ['@story-loan', /to the patterns of allowed-tags/],
])('where %s is not allowed, the advice fits', async (tag, advice) => {
  const { workspace, write } = await gateWorkspace();
  write('.gherkin-lintrc', JSON.stringify({ 'allowed-tags': ['on', { tags: ['@web'] }] }));
  expect(lintFeature(workspace, FILE, featureOf(tag))).toMatchObject([
    { fix: expect.stringMatching(advice) },
  ]);
});

test('a scenario in a draft keeps the team’s own tags, and loses its id', () => {
  const draft = `${featureOf('', '@story-1234 @scn-first')}    Then it is due in May`;
  expect(readDraft(draft, 'en').scenarios).toMatchObject([{ tags: ['@story-1234'] }]);
});

test('a runner’s result counts for the scenario’s id, whatever tag comes first', () => {
  const ran = { file: FILE, line: 5, name: 'A first renewal', tags: ['scn-56', 'scn-first'], steps: [] };
  const results = new Results({ report: { cases: [ran], stepFiles: [] } });
  expect(results.rowsOf({ id: 'first' })).toEqual([ran]);
});
