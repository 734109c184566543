import {
  listingsIn,
  newValuesIn,
  valuesLacking,
  type Listing,
  type NewValues,
} from '../../shared/across/new-values';
import { isAccepted, type StoryTable } from '../../shared/across/story-table';
import { claimantsIn, subjectKey } from '../../shared/across/subject';
import type { Table } from '../../shared/story/table';
import { inSlices } from '../story/in-slices';
import type { Backlog } from './backlog';

const MOST_RIVALS = 20;
const MOST_LISTED = 200;

/** For each outcome of the table, the other tables that decide it. Those that list one of the values come first. */
function rivalsOf({ source }: Listing, values: string[], { claimants, names }: Backlog): Table[][] {
  const lists = (other: StoryTable): boolean =>
    listingsIn(other).some(({ axis }) => values.some((value) => axis.values.includes(value)));
  return claimantsIn(source).map((claimant) =>
    (claimants.get(subjectKey(claimant, names)) ?? [])
      .map((other) => other.source)
      .filter((other) => other.story.id !== source.story.id && isAccepted(other))
      .sort((a, b) => Number(lists(b)) - Number(lists(a)))
      .slice(0, MOST_RIVALS)
      .map(({ table }) => table),
  );
}

/** The tables that leave another story's values undecided. With `story`: its own, and those that lack a value of its. */
export async function findNewValues(
  backlog: Backlog,
  signal: AbortSignal,
  story?: string,
): Promise<NewValues[]> {
  const { tables, names } = backlog;
  const byName = new Map<string, Listing[]>();
  // A table that an amendment replaces cannot be edited any more.
  for await (const source of inSlices(tables, signal)) {
    for (const listing of isAccepted(source) && source.story.tables.includes(source.table)
      ? listingsIn(source)
      : []) {
      const key = names.keyOf(listing.axis.condition.name);
      if (!byName.get(key)?.push(listing)) byName.set(key, [listing]);
    }
  }
  const found: NewValues[] = [];
  for (const listings of byName.values()) {
    const isOurs = ({ source }: Listing): boolean => source.story.id === story;
    const ours = listings.filter(isOurs);
    if (story && ours.length === 0) continue;
    // Most tables have the same list, and two of each are enough to find one in another story.
    const lists = new Map<string, Listing[]>();
    for (const listing of listings) {
      const key = [...listing.known].sort().join('\n');
      const [first = listing] = lists.get(key) ?? [];
      if (first.source.story !== listing.source.story || first === listing) lists.set(key, [first, listing]);
    }
    const distinct = [...lists.values()].flat();
    for await (const listing of inSlices([...ours, ...listings.filter((one) => !isOurs(one))], signal)) {
      const lacking = valuesLacking(listing, story && !isOurs(listing) ? ours : distinct);
      const one =
        lacking.size > 0 &&
        newValuesIn(listing, lacking, rivalsOf(listing, [...lacking.keys()], backlog), names);
      if (one && found.push(one) === MOST_LISTED) return found;
    }
  }
  return found;
}
