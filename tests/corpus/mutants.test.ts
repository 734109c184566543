import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { diskTree, featureFilesUnder } from '../../core/gate/tree';
import { featureScenarios } from '../../shared/evidence/feature-scenarios';
import { mutantsOf } from '../../shared/evidence/mutants';
import { printCopies } from '../../shared/evidence/print-copies';
import { parseGherkin } from '../../shared/gherkin/parse-scenario';

const corpus = path.resolve(process.env.AMIGOS_CORPUS);
const projects = readdirSync(path.join(corpus, 'features')).map((name) => `features/${name}`);

// A line break from an Examples cell cannot be written in a step.
const stepsOf = ({ steps }) =>
  steps.map(({ text, argument }) => JSON.stringify([text.replaceAll('\n', ' ').trim(), argument]));

test.each([...projects, 'gherkin-testdata/good'])(
  '%s: a copy is its scenario, and a mutant differs in one step',
  (folder) => {
    let tried = 0;
    for (const file of featureFilesUnder(diskTree(corpus), folder)) {
      const { parsed } = parseGherkin(readFileSync(path.join(corpus, file), 'utf8'));
      for (const scenario of parsed?.feature ? featureScenarios(parsed, file) : []) {
        const written = scenario.pickles.map((pickle) => stepsOf(pickle).join());
        for (const mutant of mutantsOf(scenario, []).slice(0, 20)) {
          const place = `${file}:${mutant.line} ${mutant.value}`;
          const printed = parseGherkin(
            printCopies(parsed.feature, [mutant.original, mutant.withValue(mutant.replacements[0])]),
          );
          expect(printed.faults, place).toEqual([]);
          const [copy, changed] = featureScenarios(printed.parsed, file).map(({ pickles }) =>
            stepsOf(pickles[0]),
          );
          expect.soft(written, place).toContain(copy.join());
          expect
            .soft(
              changed.filter((step, at) => step !== copy[at]),
              place,
            )
            .toHaveLength(1);
          tried++;
        }
      }
    }
    expect(tried).toBeGreaterThan(0);
  },
);
