import type { Feature, Scenario, Step } from '@cucumber/messages';
import { placedIn } from './walk';

// Karate's steps are a script. These forms are nobody's English.
const SCRIPT = new RegExp(
  [
    /^(?:def|text|json|xml|configure|header|param|cookie|form field) [\w.$-]+ ?=/,
    /^match .*\s(?:==|!=|!?contains\b)/,
    /^method (?:get|post|put|patch|delete|head|options|GET|POST|PUT|PATCH|DELETE)$/,
    /^(?:url|path|driver) (?:['"]|\w+Url\b)/,
    /^call(?:once)? read\(|\bkarate\.\w+[(.]/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

/** Karate takes a table of one cell for an expression that gives the rows. */
export function hasComputedRows({ examples }: Scenario): boolean {
  return examples.some(
    ({ tableHeader, tableBody }) => tableHeader?.cells.length === 1 && tableBody.length === 0,
  );
}

export function isKarate(scenario: Scenario, background: readonly Step[] = []): boolean {
  const steps = [...background, ...scenario.steps];
  const cell = scenario.examples[0]?.tableHeader?.cells[0]?.value ?? '';
  return (
    steps.some(({ text }) => SCRIPT.test(text)) ||
    (hasComputedRows(scenario) && /^karate\.|^read\(/.test(cell))
  );
}

export function isKarateFeature(feature: Feature): boolean {
  return placedIn(feature).some(({ scenario, backgrounds }) =>
    isKarate(
      scenario,
      backgrounds.flatMap(({ steps }) => steps),
    ),
  );
}
