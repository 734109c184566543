import { Failure } from '../contract/failure';
import { scenarioName } from '../gherkin/parse-scenario';
import type { Blocker } from '../story/blocker';
import { accepted } from '../story/item';
import type { Table } from '../story/table';
import { compareWithScenarios, type Contradiction } from '../tables/in-step';
import { membersByStory } from './contradictions';
import type { Names } from './names';
import { narrowed } from './narrow';
import { precedencesBetween, precedencesIn, winnerOf, type Precedence } from './precedence';
import { isAccepted, refOf, type TableRef } from './story-table';
import type { Member, Subject } from './subject';

/** An accepted scenario that no code can pass, since its example is a case in which another story takes precedence. */
export interface Overruled extends TableRef {
  scenario: string;
  winner: string;
  message: string;
}

/** The loser's table as the precedence leaves it. */
function remainder(
  subject: Subject,
  loser: Member,
  winners: Member[],
  names: Names,
  { by, at }: Precedence,
): Table {
  try {
    return narrowed(subject, loser, winners, names, { by, at }).table;
  } catch (error) {
    if (error instanceof Failure && error.code === 'too-large') return loser.source.table;
    throw error;
  }
}

function overruledIn(subject: Subject, loser: Member, precedence: Precedence, names: Names): Overruled[] {
  const { story, table } = loser.source;
  const winners =
    membersByStory(subject)
      .get(precedence.winner)
      ?.filter(({ source }) => isAccepted(source)) ?? [];
  const winner = winners[0]?.source;
  const scenarios = accepted(story.scenarios);
  if (!winner || scenarios.length === 0 || !story.tables.includes(table)) return [];
  if (!winnerOf(precedencesBetween(story, winner.story, subject.key, names))) return [];
  const against = (one: Table): Contradiction[] =>
    compareWithScenarios({ ...story, scenarios }, one).contradictions.filter(({ certain }) => certain);
  const wrongAnyway = new Set(against(table).map(({ scenario }) => scenario));
  return against(remainder(subject, loser, winners, names, precedence))
    .filter(({ scenario }) => !wrongAnyway.has(scenario))
    .map(({ scenario, expects = 'The scenario expects another outcome' }) => ({
      ...refOf(loser.source),
      scenario: scenario.id,
      winner: precedence.winner,
      message: `“${scenarioName(scenario.gherkin)}”: ${expects}, but there “${winner.title}” takes precedence. Change or remove that example.`,
    }));
}

const found = new WeakMap<Subject, Overruled[]>();

export function overruledScenarios(subject: Subject, names: Names): Overruled[] {
  const known = found.get(subject);
  if (known) return known;
  const stories = membersByStory(subject);
  // Both stories may have recorded the same decision.
  const precedences = new Map(
    precedencesIn(subject, names).map((one) => [`${one.winner} ${one.loser}`, one]),
  );
  const overruled = [...precedences.values()].flatMap((precedence) =>
    (stories.get(precedence.loser) ?? []).flatMap((loser) => overruledIn(subject, loser, precedence, names)),
  );
  found.set(subject, overruled);
  return overruled;
}

/** Nothing approved is held up. */
export function overruledBlockers(subject: Subject, story: string, names: Names): Blocker[] {
  return overruledScenarios(subject, names)
    .filter((one) => one.story === story && one.standing !== 'approved')
    .map(({ scenario, message }) => ({ kind: 'finding', message, item: scenario, waitsFor: 'owner' }));
}
