import { scenarioIdsIn } from '../gherkin/id-tags';
import { tagsOf, type Placed } from '../gherkin/walk';
import type { ApprovedScenario } from './approval';

export interface Pairing {
  /** By id: the scenario in the file that stands for an approved one. */
  paired: Map<string, Placed>;
  /** Those paired by name alone, since they lost their id tag. */
  untagged: Set<string>;
  /** Further scenarios with an id that is paired already. */
  copies: { id: string; placed: Placed }[];
  strangers: Placed[];
}

/** Finds the approved scenarios among a file's. */
export function pairScenarios(approved: Pick<ApprovedScenario, 'id' | 'name'>[], found: Placed[]): Pairing {
  const pairing: Pairing = { paired: new Map(), untagged: new Set(), copies: [], strangers: [] };
  const names = new Map(approved.map(({ id, name }) => [id, name]));
  const rest: Placed[] = [];
  for (const placed of found) {
    const ids = scenarioIdsIn(tagsOf(placed.scenario)).filter((id) => names.has(id));
    const id = ids.find((candidate) => names.get(candidate) === placed.scenario.name) ?? ids[0];
    const first = id === undefined ? undefined : pairing.paired.get(id);
    if (id === undefined) rest.push(placed);
    else if (!first) pairing.paired.set(id, placed);
    else {
      // Of two with one id, the one that kept the name is the original.
      const isOriginal = first.scenario.name !== names.get(id) && placed.scenario.name === names.get(id);
      if (isOriginal) pairing.paired.set(id, placed);
      pairing.copies.push({ id, placed: isOriginal ? first : placed });
    }
  }
  if (pairing.paired.size === found.length) return pairing;
  const isStillUnknown = (placed: Placed): boolean => {
    const lost = approved.find(({ id, name }) => name === placed.scenario.name && !pairing.paired.has(id));
    if (!lost) return true;
    pairing.paired.set(lost.id, placed);
    pairing.untagged.add(lost.id);
    return false;
  };
  pairing.strangers = rest.filter(isStillUnknown);
  pairing.copies = pairing.copies.filter(({ placed }) => isStillUnknown(placed));
  return pairing;
}
