import { scenarioName } from '../gherkin/parse-scenario';
import { standing } from '../story/item';
import type { Scenario } from '../story/story';
import { plural } from '../text/plural';
import type { Intake } from './intake';
import { Passage, wordsIn } from './passage';
import { statedScenario } from './quotation';
import type { Review } from './review';

const same = (one: string, other: string): boolean => wordsIn(one).join(' ') === wordsIn(other).join(' ');

function addRevision(intake: Intake, target: Scenario, gherkin: string, why?: string): Scenario | undefined {
  const revision = { ...intake.proposal(why), claim: target.claim, gherkin, revises: target.id };
  // One rewording of a scenario waits at a time.
  const waiting = intake.story.scenarios.find(
    ({ revises, state }) => revises === target.id && state === 'proposed',
  );
  return intake.add('scenarios', revision, waiting) === revision ? revision : undefined;
}

/** It must stay, although the passage that it quotes is gone or has grown into `quote`. */
function isOutdated(intake: Intake, scenario: Scenario, quote = ''): boolean {
  const { origin } = scenario;
  if (origin.kind !== 'stated' || !intake.mustStay(scenario)) return false;
  return intake.draft.find(origin.quote).length === 0 || new Passage(quote).find(origin.quote).length > 0;
}

function takeScenario(
  intake: Intake,
  offered: Review['scenarios'][number],
  earlier: Scenario[],
): Scenario | undefined {
  const { story, draft } = intake;
  const { gherkin } = offered;
  const source = intake.sourced(offered, () => statedScenario(draft, gherkin, story.language));
  const claim = standing(story.claims).find(
    ({ id, text }) => id === offered.claim || same(text, offered.claim ?? ''),
  );
  // A scenario is exported under its claim, so an accepted one cannot hang under a proposal.
  const fits = source.state === 'proposed' || claim?.state === 'accepted';
  const scenario: Scenario = { ...source, claim: fits ? claim?.id : undefined, gherkin };

  const namesakes = earlier.filter(
    (other) => !other.revises && same(scenarioName(other.gherkin), scenarioName(gherkin)),
  );
  const isStated = source.origin.kind === 'stated';
  const target =
    standing(earlier).find(({ id, revises }) => id === offered.revises && !revises) ??
    namesakes.find((other) =>
      isStated ? isOutdated(intake, other, offered.quote) : other.state === 'accepted',
    );
  if (target && !intake.isKnown(scenario)) {
    const why = source.origin.kind === 'proposed' ? source.origin.why : 'The draft now words it this way.';
    return addRevision(intake, target, gherkin, why);
  }
  const taken = intake.add('scenarios', scenario, isStated ? undefined : namesakes[0]);
  return story.scenarios.find((other) => other === taken);
}

/** Adds the scenarios, and the Tester's verdicts on them. No text that the story already has is changed. */
export function takeScenarios(intake: Intake, review: Review): void {
  const { story, asking } = intake;
  const earlier = [...story.scenarios];
  const taken = review.scenarios
    .filter(({ gherkin }) => gherkin.trim())
    .map((offered) => ({
      name: scenarioName(offered.gherkin),
      scenario: takeScenario(intake, offered, earlier),
    }));

  for (const { scenario: reference, passes, why, tighter } of review.doingNothing) {
    const scenario =
      story.scenarios.find(({ id }) => id === reference) ??
      taken.find(({ name }) => same(name, reference))?.scenario ??
      standing(earlier).find(({ gherkin }) => same(scenarioName(gherkin), reference));
    if (!scenario || scenario.state === 'rejected' || !why.trim()) continue;
    scenario.doingNothing = { passes, why, reviewer: asking.reviewer };
    const refused = earlier.some(({ revises, state }) => revises === scenario.id && state === 'rejected');
    if (passes && tighter?.trim() && !scenario.revises && (!refused || asking.reply))
      addRevision(intake, scenario, tighter, `A tighter outcome. ${why}`);
  }

  const unjudged = standing(story.scenarios).filter(
    ({ doingNothing, revises }) => !doingNothing && !revises,
  ).length;
  if (asking.seat === 'tester' && !intake.byRules && unjudged > 0)
    intake.notes.push(`It did not say whether doing nothing would pass ${plural(unjudged, 'scenario')}.`);
}
