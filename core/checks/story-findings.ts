import { clauseFaults, vagueFault } from '../../shared/checks/clause-faults';
import { findingOf, type Fault, type Finding } from '../../shared/checks/finding';
import { tableFindings } from '../../shared/checks/table-findings';
import { vagueWords } from '../../shared/checks/vague-words';
import { scenarioName } from '../../shared/gherkin/parse-scenario';
import { draftExampleFaults } from '../../shared/reviewer/draft-faults';
import { clauseOf } from '../../shared/story/clause';
import { accepted, notRejected } from '../../shared/story/item';
import type { Statement, Story } from '../../shared/story/story';
import { quoted } from '../../shared/text/plain-text';
import { perStory } from '../story/per-story';
import type { Workspace } from '../workspace/workspace';
import { faultsInScenario } from './check-scenario';
import { findingsInForce } from './findings-in-force';
import { configFindings, lintConfigOf } from './lint-feature';

function claimFaults(story: Story, claim: Statement): Fault[] {
  // A stated claim's words were checked in the draft.
  const faults =
    claim.origin.kind === 'stated' ? [] : vagueWords(claim.text).map((vague) => vagueFault(vague));
  if (notRejected(story.scenarios).some((scenario) => scenario.claim === claim.id)) return faults;
  const message = `No scenario shows that ${quoted(claim.text)} holds.`;
  return [
    ...faults,
    { check: 'claim-without-scenario', message, fix: 'Add a scenario under this claim.', cause: '' },
  ];
}

/** The draft stays verbatim, so a vague word is still in it after somebody has said what it means. */
function isDefined({ questions }: Story, { check, cause }: Fault): boolean {
  return (
    check === 'vague-word' &&
    questions.some(({ topic, resolution }) => resolution && topic === `vague: ${cause}`)
  );
}

function scenarioFindings(workspace: Workspace, story: Story): Finding[] {
  const scenarios = notRejected(story.scenarios);
  if (scenarios.length === 0) return [];
  const config = lintConfigOf(workspace);
  const names = new Set<string>();
  const findings = scenarios.flatMap(({ id, gherkin, revises }) => {
    const faults = faultsInScenario(story, gherkin, config);
    const name = scenarioName(gherkin);
    if (names.has(name) && !revises && !story.adopted && config.rules.has('no-dupe-scenario-names')) {
      const [message, fix] = [
        `Another scenario is named ${quoted(name)} too.`,
        'Name what sets this one apart.',
      ];
      faults.push({ check: 'gherkin-lint/no-dupe-scenario-names', message, fix, line: 1, cause: name });
    }
    if (!revises) names.add(name);
    return faults.map((fault) => findingOf(fault, { story: story.id, item: id }));
  });
  return story.adopted ? findings : [...findings, ...configFindings(config)];
}

/** What the checks find in this story alone, less what was dismissed. */
export function storyFindings(workspace: Workspace, story: Story): Finding[] {
  const wording = story.adopted ? [] : clauseFaults(story.draft, clauseOf(story), story.kind);
  // Once the draft's examples are cards, the cards are checked in their place.
  if (story.scenarios.length === 0) wording.push(...draftExampleFaults(story.draft));
  return findingsInForce(workspace, story, [
    ...wording
      .filter((fault) => !isDefined(story, fault))
      .map((fault) => findingOf(fault, { story: story.id })),
    ...accepted(story.adopted ? [] : story.claims).flatMap((claim) =>
      claimFaults(story, claim).map((fault) => findingOf(fault, { story: story.id, item: claim.id })),
    ),
    ...scenarioFindings(workspace, story),
    ...tableFindings(story),
  ]);
}

/** The errors among `storyFindings`, which are all that a story's status needs. It reads no file, for long lists. */
export const storyErrors = perStory((story): Finding[] => {
  const inScenarios = notRejected(story.scenarios).flatMap(({ id, gherkin }) =>
    faultsInScenario(story, gherkin).map((fault) => findingOf(fault, { story: story.id, item: id })),
  );
  return findingsInForce(undefined, story, [...inScenarios, ...tableFindings(story)]).filter(
    ({ severity }) => severity === 'error',
  );
});
