import { scenarioGround } from '../basis/grounds';
import { scenarioName } from '../gherkin/parse-scenario';
import { lessBackgrounds } from '../story/backgrounds';
import { BUILT_IN, notRejected, type Ground, type Item } from '../story/item';
import type { Scenario, Statement } from '../story/story';
import { quoted } from '../text/plain-text';
import { plural } from '../text/plural';
import { wordsIn } from '../text/quotable-text';
import { coveredColumns } from './covered-columns';
import type { Intake } from './intake';
import { statedScenario } from './quotation';
import type { Review } from './review';

const nameKey = (name: string): string => wordsIn(name).join(' ');

function addTighter(intake: Intake, target: Scenario, gherkin: string, why: string): void {
  const source = intake.proposal(`A tighter outcome. ${why}`, [scenarioGround(target)]);
  // One rewording of a scenario waits at a time.
  const waiting = intake.story.scenarios.find(
    ({ revises, state }) => revises === target.id && state === 'proposed',
  );
  intake.add('scenarios', { ...source, claim: target.claim, gherkin, revises: target.id }, waiting);
}

/** Code pieced it together from a column or a brief's answer, and nobody has touched it since. */
export function isWordedByCode({ follows, covers, origin, basis = [] }: Scenario): boolean {
  const isRules = origin.kind === 'proposed' && origin.reviewer === BUILT_IN;
  return follows === true && (covers?.written ?? (isRules && basis.some(({ on }) => on === 'decision')));
}

/** The scenario that code wrote for the column or the answer that `scenario` shows. */
function standInFor({ story }: Intake, { basis = [] }: Scenario): Scenario | undefined {
  const isShared = ({ on, id, partly }: Ground): boolean =>
    (on === 'column' || on === 'decision') && basis.some((own) => own.id === id && !own.partly) && !partly;
  return notRejected(story.scenarios).find(
    (other) => !other.revises && isWordedByCode(other) && other.basis?.some(isShared),
  );
}

/** A scenario that does not show the columns that it names is kept without them, and says why. */
function checkColumns(intake: Intake, scenario: Scenario, ids: string[]): boolean {
  if (ids.length === 0) return true;
  const checked = coveredColumns(intake.story, scenario, ids);
  if ('covers' in checked) {
    Object.assign(scenario, {
      covers: checked.covers,
      basis: [...(scenario.basis ?? []), ...checked.grounds],
    });
    return true;
  }
  const { origin } = scenario;
  if (origin.kind === 'proposed') origin.why = `${origin.why ?? ''} ${checked.doubt}`.trim();
  intake.notes.push(
    `${quoted(scenarioName(scenario.gherkin))} is not linked to its columns. ${checked.doubt}`,
  );
  return false;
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
  const isDrafted = intake.isDrafted(source);
  const namesakes = isDrafted ? [] : (named.scenarios.get(nameKey(scenarioName(offered.gherkin))) ?? []);
  const meant = notRejected(story.scenarios).find(({ id }) => id === offered.revises);
  const namesake = namesakes.find(
    ({ state }) => state === 'accepted' || (state === 'proposed' && !intake.byRules),
  );
  const claim = named.claims.get(nameKey(intake.idOf(offered.claim) ?? ''));
  // An example that was written with a claim's new words in view is reviewed with those, and must outlive the old ones.
  const rewording = story.claims.find(
    ({ revises, state }) => claim && revises === claim.id && state === 'proposed',
  );
  const chosen = isDrafted || intake.byRules ? claim : (rewording ?? claim);
  const scenarioUnder = (id: string | undefined, item: Item): Scenario => {
    const { revises = id } = story.claims.find((one) => one.id === id) ?? {};
    return { ...item, claim: id, gherkin: lessBackgrounds(story, offered.gherkin, revises) };
  };
  // A scenario is exported under its claim, so an accepted one cannot hang under a proposal.
  const fits = source.state === 'proposed' || chosen?.state === 'accepted';
  const scenario = scenarioUnder(fits ? chosen?.id : undefined, source);
  const columns = offered.covers?.length ? offered.covers : ((meant ?? namesake)?.covers?.rules ?? []);
  const isTrue = intake.byRules || checkColumns(intake, scenario, columns);
  const isNew = !intake.byRules && !isDrafted;
  const target = meant ?? namesake ?? (isNew ? standInFor(intake, scenario) : undefined);
  // Code's own scenario for a column is right, so it gives way only to one that is.
  if (!target || (!isTrue && isWordedByCode(target))) {
    const taken = intake.add('scenarios', scenario, intake.byRules ? namesakes[0] : undefined);
    return taken && 'gherkin' in taken ? taken : undefined;
  }

  const { gherkin: _gherkin, claim: _claim, ...own } = scenario;
  const basis = own.basis?.filter(({ on }) => on !== 'draft');
  const proposal = isDrafted ? intake.proposal('The draft words it this way.') : { ...own, basis };
  const revision = scenarioUnder(chosen?.id ?? intake.idOf(target.claim), proposal);
  const isSame = ({ gherkin, claim }: Scenario): boolean =>
    gherkin === revision.gherkin && claim === revision.claim;
  const differs = meant !== undefined && !intake.byRules && !story.scenarios.some(isSame);
  const taken = intake.revise('scenarios', target, revision, scenarioGround(target), differs);
  return taken && 'gherkin' in taken ? taken : undefined;
}

/** Adds the scenarios, and the Tester's verdicts on them. No text that the story already has is changed. */
export function takeScenarios(intake: Intake, review: Review): void {
  const { story, request } = intake;
  const earlier = [...story.scenarios];
  const named: Named = { claims: new Map(), scenarios: new Map() };
  for (const claim of notRejected(story.claims)
    .filter(({ retires }) => !retires)
    .reverse())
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
    if (!scenario && tighter?.trim())
      intake.notes.push(
        `Left out a tighter outcome for ${quoted(reference)}, which is no scenario of this story.`,
      );
    if (!scenario || scenario.state === 'rejected' || !why.trim()) continue;
    scenario.doingNothing = { passes, why, reviewer: request.reviewer };
    if (!passes || !tighter?.trim() || scenario.revises) continue;
    const refused = earlier.some(({ revises, state }) => revises === scenario.id && state === 'rejected');
    if (!refused || request.reply) addTighter(intake, scenario, tighter, why);
  }

  const unjudged = notRejected(story.scenarios).filter(
    ({ doingNothing, revises }) => !doingNothing && !revises,
  ).length;
  if (request.seat === 'tester' && request.saw && !intake.byRules && unjudged > 0)
    intake.notes.push(`It did not say whether doing nothing would pass ${plural(unjudged, 'scenario')}.`);
}
