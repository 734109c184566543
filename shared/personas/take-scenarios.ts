import { scenarioGround } from '../basis/grounds';
import { scenarioName } from '../gherkin/parse-scenario';
import { lessBackgrounds } from '../story/backgrounds';
import { notRejected, type Item } from '../story/item';
import type { Scenario, Statement } from '../story/story';
import { plural } from '../text/plural';
import { wordsIn } from '../text/quotable-text';
import type { Intake } from './intake';
import { statedScenario } from './quotation';
import type { Review } from './review';

const nameKey = (name: string): string => wordsIn(name).join(' ');

function addRevision(intake: Intake, target: Scenario, gherkin: string, source: Item): Scenario | undefined {
  const basis = [scenarioGround(target), ...(source.basis ?? []).filter(({ on }) => on === 'decision')];
  const revision = { ...source, basis, claim: target.claim, gherkin, revises: target.id };
  // One rewording of a scenario waits at a time.
  const waiting = intake.story.scenarios.find(
    ({ revises, state }) => revises === target.id && state === 'proposed',
  );
  return intake.add('scenarios', revision, waiting) === revision ? revision : undefined;
}

/** The story's claims and scenarios before this turn, by the words that name them. */
interface Named {
  claims: Map<string, Statement>;
  scenarios: Map<string, Scenario[]>;
}

function takeScenario(
  intake: Intake,
  offered: Review['scenarios'][number],
  named: Named,
): Scenario | undefined {
  const { story, draft } = intake;
  const source = intake.sourced('scenarios', offered, offered.gherkin, () =>
    statedScenario(draft, offered.gherkin, story.language),
  );
  const claim = named.claims.get(nameKey(offered.claim ?? ''));
  // A scenario is exported under its claim, so an accepted one cannot hang under a proposal.
  const fits = source.state === 'proposed' || claim?.state === 'accepted';
  const gherkin = lessBackgrounds(story, offered.gherkin, fits ? claim?.id : undefined);
  const scenario: Scenario = { ...source, claim: fits ? claim?.id : undefined, gherkin };

  const isDrafted = source.origin.kind === 'stated' || offered.read !== undefined;
  const namesakes = isDrafted ? [] : (named.scenarios.get(nameKey(scenarioName(gherkin))) ?? []);
  const target =
    (offered.revises &&
      notRejected(story.scenarios).find(({ id, revises }) => id === offered.revises && !revises)) ||
    namesakes.find(({ state }) => state === 'accepted');
  if (target && !intake.isKnown(scenario)) {
    const proposal = isDrafted ? intake.proposal('The draft words it this way.') : source;
    return addRevision(intake, target, gherkin, proposal);
  }
  const taken = intake.add('scenarios', scenario, namesakes[0]);
  return taken && 'gherkin' in taken ? taken : undefined;
}

/** Adds the scenarios, and the Tester's verdicts on them. No text that the story already has is changed. */
export function takeScenarios(intake: Intake, review: Review): void {
  const { story, request } = intake;
  const earlier = [...story.scenarios];
  const named: Named = { claims: new Map(), scenarios: new Map() };
  for (const claim of notRejected(story.claims).reverse())
    named.claims.set(nameKey(claim.id), claim).set(nameKey(claim.text), claim);
  named.claims.delete('');
  const judged = new Map<string, Scenario>();
  for (const scenario of earlier.filter(({ revises }) => !revises)) {
    const name = nameKey(scenarioName(scenario.gherkin));
    named.scenarios.set(name, [...(named.scenarios.get(name) ?? []), scenario]);
    if (scenario.state !== 'rejected' && !judged.has(name)) judged.set(name, scenario);
  }
  for (const offered of review.scenarios.filter(({ gherkin }) => gherkin.trim())) {
    const scenario = takeScenario(intake, offered, named);
    if (scenario) judged.set(nameKey(scenarioName(offered.gherkin)), scenario);
  }

  const byId = new Map(story.scenarios.map((scenario) => [scenario.id, scenario]));
  for (const { scenario: reference, passes, why, tighter } of review.doingNothing) {
    const scenario = byId.get(reference) ?? judged.get(nameKey(reference));
    if (!scenario || scenario.state === 'rejected' || !why.trim()) continue;
    scenario.doingNothing = { passes, why, reviewer: request.reviewer };
    if (!passes || !tighter?.trim() || scenario.revises) continue;
    const refused = earlier.some(({ revises, state }) => revises === scenario.id && state === 'rejected');
    if (!refused || request.reply)
      addRevision(intake, scenario, tighter, intake.proposal(`A tighter outcome. ${why}`));
  }

  const unjudged = notRejected(story.scenarios).filter(
    ({ doingNothing, revises }) => !doingNothing && !revises,
  ).length;
  if (request.seat === 'tester' && !intake.byRules && unjudged > 0)
    intake.notes.push(`It did not say whether doing nothing would pass ${plural(unjudged, 'scenario')}.`);
}
