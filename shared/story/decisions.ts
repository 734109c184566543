import { accepted, type Item } from './item';
import { isUrgent, type Closing, type Question } from './question';
import { itemsOf, type Story } from './story';

/** A closed question. It is part of the specification from the moment that it is made. */
export type Decision = Question & { resolution: NonNullable<Question['resolution']> };

const CLOSED_AS: Record<Closing, string> = {
  answered: '',
  'out-of-scope': 'Out of scope: ',
  impossible: 'Cannot happen: ',
  deferred: 'Deferred: ',
};

export function describeClosing({ kind, text }: { kind: Closing; text: string }): string {
  return CLOSED_AS[kind] + text;
}

/** Putting a question off decides nothing. */
export function isDecision(question: Question): question is Decision {
  const { state, resolution } = question;
  return state !== 'rejected' && resolution !== undefined && resolution.kind !== 'deferred';
}

export function outcomeOf(question: Question): string | undefined {
  return isDecision(question) ? describeClosing(question.resolution) : undefined;
}

export function decisionsOf({ questions }: Story): Decision[] {
  return questions.filter(isDecision);
}

/** Its answer went straight into a column or a scenario, which speaks for it until that changes. */
export function isInPlace({ basis = [] }: Question): boolean {
  return basis.some(({ on }) => on === 'column' || on === 'scenario');
}

function idsUnder(items: Item[], whole: boolean): Set<string | undefined> {
  const grounds = items.flatMap(({ basis = [] }) => basis);
  return new Set(
    grounds.flatMap(({ on, id, partly }) => (on === 'decision' && !(whole && partly) ? id : [])),
  );
}

/** The decisions that an accepted claim, or a part of the value clause, says in other words. */
export function rewordedDecisions({ claims, clause }: Story): Set<string | undefined> {
  return idsUnder(accepted([...claims, ...clause]), true);
}

/** The answers that no accepted scenario shows, by itself or under its claim. */
export function decisionsWithoutExample(story: Story): Decision[] {
  const scenarios = accepted(story.scenarios);
  const shownClaims = new Set(scenarios.map(({ claim }) => claim));
  // An answer that became part of the value clause, an exclusion or a note is no behaviour to show.
  const claims = story.claims.filter(({ id }) => shownClaims.has(id));
  const questions = story.questions.filter((question) => !isUrgent(question));
  const others = accepted(itemsOf({ ...story, claims, questions }));
  const shown = idsUnder(others, false);
  return decisionsOf(story).filter(
    (decision) => decision.resolution.kind === 'answered' && !isInPlace(decision) && !shown.has(decision.id),
  );
}
