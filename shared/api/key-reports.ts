import { plural } from '../text/plural';
import type { Settlement } from './keys';

export function describeAddition(name: string, listedAs: string | null): string {
  return listedAs === null
    ? `${name} can approve now.`
    : `This key was listed already, as “${listedAs}”. Nothing changed.`;
}

export function describeSettling({
  settlement,
  problems,
}: {
  settlement: Settlement | null;
  problems: number;
}): string {
  const approved = settlement?.difference ? 'the story without their changes' : 'nothing new';
  const outcome = settlement
    ? `Brought back ${plural(settlement.records.length, 'record')} from git, and approved ${approved}.`
    : 'This story lacks no record that git has, so there is nothing to settle.';
  return problems > 0 ? `${outcome} The gate still finds ${plural(problems, 'problem')} in it.` : outcome;
}
