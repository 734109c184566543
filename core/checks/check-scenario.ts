import { findingOf, type Fault, type Finding } from '../../shared/checks/finding';
import { scenarioFaults, structureFaults, syntaxFault } from '../../shared/checks/scenario-faults';
import { parseScenario } from '../../shared/gherkin/parse-scenario';
import type { Story } from '../../shared/story/story';
import type { Workspace } from '../workspace/workspace';
import { findingsInForce } from './findings-in-force';
import type { LintConfig } from './lint/config';
import { lintConfigOf, lintScenario, withLint } from './lint-feature';

/** Lines count in `gherkin`. Without lint settings, only its structure is checked. */
export function faultsInScenario(story: Story, gherkin: string, config?: LintConfig): Fault[] {
  const { scenario, faults } = parseScenario(gherkin, story.language);
  if (!scenario) return faults.map(syntaxFault);
  // The parser saw a Feature line in front.
  const own = (config ? scenarioFaults : structureFaults)(scenario, story.language, [
    '',
    ...gherkin.split('\n'),
  ]);
  const lint = story.adopted || !config ? [] : lintScenario(config, scenario, story.language);
  return withLint(own, lint).map((fault) => ({ ...fault, line: Math.max(1, (fault.line ?? 1) - 1) }));
}

/** Parses, lints and checks a scenario that may not be saved yet. */
export function checkScenario(workspace: Workspace, story: Story, gherkin: string, item?: string): Finding[] {
  const faults = faultsInScenario(story, gherkin, lintConfigOf(workspace));
  return findingsInForce(
    workspace,
    story,
    faults.map((fault) => findingOf(fault, { story: story.id, item })),
  );
}
