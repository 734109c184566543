import { expect, test } from 'vitest';
import vectors from '../../docs/hash-vectors.json';
import { canonicalForm } from '../../shared/lock/canonical';
import { featureFile } from './feature-file';
import { scenarioHash } from './hash';

const IDS = ['@story-abc', '@scn-def'];

test.each(vectors)('the test vector: $name', ({ feature, canonical, hash }) => {
  const [scenario] = featureFile('loans.feature', feature).scenarios;
  expect([canonicalForm(scenario, IDS), scenarioHash(scenario, IDS)]).toEqual([canonical, hash]);
});
