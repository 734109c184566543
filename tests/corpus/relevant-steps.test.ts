import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { chooseSteps } from '../../core/checks/relevant-steps';
import { featureFile } from '../../core/gate/feature-file';
import { diskTree, featureFilesUnder } from '../../core/gate/tree';
import { phasesOf } from '../../shared/gherkin/phases';
import { nodesOf } from '../../shared/gherkin/walk';

const folder = path.resolve(process.env.AMIGOS_CORPUS, 'features/sylius/features');
// Every eighth feature is taken out in turn. The weights were tuned on those at 0, 8, 16 and so on.
const isHeldOut = (_feature, at) => at % 8 === 4;

// Sylius's definitions take quoted text and numbers as arguments.
const shape = (text) => text.replace(/"[^"]*"/g, '""').replace(/\d+(\.\d+)?/g, '0');

function stepsOf({ feature }) {
  return nodesOf(feature).flatMap(({ steps = [] }) =>
    phasesOf(steps).map((type, at) => ({ type, text: steps[at].text, hasCode: true })),
  );
}

test('with a Sylius feature taken out, its narrative finds 90% of the existing steps that it used', () => {
  const suite = featureFilesUnder(diskTree(folder), '.')
    .map((file) => featureFile(file, readFileSync(path.join(folder, file))))
    .filter(({ feature }) => feature);
  const steps = new Map(suite.map((each) => [each, stepsOf(each)]));
  const shares = [];
  const total = { existing: 0, sent: 0 };
  for (const taken of suite.filter(isHeldOut)) {
    const others = suite.filter((other) => other !== taken);
    const uses = new Map();
    for (const step of others.flatMap((other) => steps.get(other)))
      uses.set(step.text, { ...step, uses: (uses.get(step.text)?.uses ?? 0) + 1 });
    const known = [...uses.values()].sort((a, b) => b.uses - a.uses);
    const chosen = chooseSteps(others, known, `${taken.feature.name}\n${taken.feature.description}`);
    expect(chosen.text.steps.length + chosen.text.scenarios.length).toBeLessThanOrEqual(10_000);

    const [all, sent] = [known, chosen.steps].map((list) => new Set(list.map(({ text }) => shape(text))));
    const existing = [...new Set(steps.get(taken).map(({ text }) => shape(text)))].filter((step) =>
      all.has(step),
    );
    const found = existing.filter((step) => sent.has(step)).length;
    total.existing += existing.length;
    total.sent += found;
    if (existing.length > 0) shares.push(found / existing.length);
  }
  const mean = shares.reduce((sum, share) => sum + share) / shares.length;
  console.log(
    `${shares.length} of ${suite.length} features: ${total.sent} of ${total.existing} steps, ${(100 * mean).toFixed(1)}% a feature`,
  );
  expect(total.sent / total.existing).toBeGreaterThanOrEqual(0.9);
}, 400_000);
