import type { Feature } from '@cucumber/messages';
import { placedIn } from '../../../shared/gherkin/walk';
import type { LintConfig } from './config';
import type { LintError } from './rules';

/** Where each name was first used, in one run over some files. */
export type SeenNames = Map<string, string>;

/** gherkin-lint's two rules on duplicate names, with their memory handed in and not kept for good. */
export function duplicateNames(
  feature: Feature,
  file: string,
  { rules }: LintConfig,
  seen: SeenNames,
): LintError[] {
  const errors: LintError[] = [];
  const meet = (rule: string, noun: string, name: string, line: number, place: string): void => {
    if (!rules.has(rule)) return;
    const key = JSON.stringify([rule, name, rules.get(rule) === 'in-feature' && file]);
    const first = seen.get(key);
    if (first) errors.push({ rule, line, message: `${noun} name is already used in: ${first}` });
    else seen.set(key, place);
  };
  meet('no-dupe-feature-names', 'Feature', feature.name, feature.location.line, file);
  for (const { name, location } of placedIn(feature).map(({ scenario }) => scenario))
    meet('no-dupe-scenario-names', 'Scenario', name, location.line, `${file}:${location.line}`);
  return errors;
}
