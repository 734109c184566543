import type { Scenario, Step } from '@cucumber/messages';
import { byPhase } from '../gherkin/phases';
import { contentOf, exampleRowsOf, filledIn } from '../gherkin/step-data';
import { quoted } from '../text/plain-text';
import type { Fault } from './finding';

/** A scenario, reduced to what it sets up and does, and to what it then expects. */
export interface Behaviour {
  situation: string;
  outcomes: string[];
}

/** A scenario, as far as comparing it with others needs. */
export interface Example {
  /** The story or file that it is in, as a message names it. */
  home: { id: string; name: string };
  name: string;
  behaviours: Behaviour[];
}

function comparable(text: string): string {
  return text
    .toLowerCase()
    .replace(/\b(?:an?|the)\s|\.$/g, '')
    .replace(/\s+/g, ' ');
}

/** One for a scenario, one for each row of an outline. */
export function behavioursOf(scenario: Scenario, background: readonly Step[] = []): Behaviour[] {
  const all = [...background, ...scenario.steps];
  const { when, then } = byPhase(all);
  const state = all.filter((step) => !when.includes(step) && !then.includes(step));
  if (when.length === 0 || then.length === 0) return [];
  const rows = exampleRowsOf(scenario).map(({ values }) => values);
  return (rows.length > 0 ? rows : [new Map<string, string>()]).map((row) => {
    const texts = (some: readonly Step[]): string[] => some.map((step) => filledIn(contentOf(step), row));
    return {
      situation: JSON.stringify([texts(state).map(comparable).sort(), texts(when).map(comparable)]),
      outcomes: texts(then),
    };
  });
}

function onlyIn(one: Behaviour, other: Behaviour): string | undefined {
  const theirs = other.outcomes.map(comparable);
  return one.outcomes.find((outcome) => !theirs.includes(comparable(outcome)));
}

/** Each expects something that the other does not. Saying more is no conflict. */
function disagree(one: Behaviour, other: Behaviour): boolean {
  return onlyIn(one, other) !== undefined && onlyIn(other, one) !== undefined;
}

/** Gives, for a scenario, the first of `others` that expects something else of the same state and action. */
export function conflictsWith(others: Example[]): (example: Example) => Fault | undefined {
  const bySituation = new Map<string, { other: Example; behaviour: Behaviour }[]>();
  for (const other of others) {
    for (const behaviour of other.behaviours) {
      const group = bySituation.get(behaviour.situation) ?? [];
      bySituation.set(behaviour.situation, group);
      group.push({ other, behaviour });
    }
  }
  return ({ home, behaviours }) => {
    for (const own of behaviours) {
      const rival = bySituation
        .get(own.situation)
        ?.find(({ other, behaviour }) => other.home.id !== home.id && disagree(own, behaviour));
      if (!rival) continue;
      const expected = onlyIn(rival.behaviour, own) ?? '';
      return {
        check: 'conflicting-outcome',
        message: `${quoted(rival.other.name)} in ${rival.other.home.name} has the same state and action, but expects ${quoted(expected)}.`,
        fix: 'Decide which holds, or add the Given that tells the two apart. If both hold, dismiss this.',
        cause: [...own.outcomes, expected].join('\n'),
      };
    }
    return undefined;
  };
}
