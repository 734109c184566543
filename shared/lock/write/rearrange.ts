import type { Rule, Scenario } from '@cucumber/messages';
import { backgroundOf } from '../../gherkin/walk';
import type { Snapshot } from '../approval';
import { orderChanges } from '../order-changes';
import { pairScenarios } from '../pair-scenarios';
import { pairRules } from '../rule-headings';
import type { FeatureSource } from './feature-source';

function isRearranged(previous: Snapshot, snapshot: Snapshot): boolean {
  const claimOf = new Map(previous.scenarios.map(({ id, claim }) => [id, claim]));
  // A rule that is new to the file was added at its end.
  const shown = new Set(claimOf.values());
  const isNew = snapshot.claims.map(({ id }) => !shown.has(id));
  return (
    orderChanges([previous], snapshot).length > 0 ||
    snapshot.scenarios.some(({ id, claim }) => claimOf.has(id) && claimOf.get(id) !== claim) ||
    snapshot.claims.some(
      ({ id }, at) =>
        isNew[at] && isNew.includes(false, at) && snapshot.scenarios.some(({ claim }) => claim === id),
    )
  );
}

/**
 * Puts a file's rules and scenarios in the approved order, each with the comments above it. An approval that moves
 * nothing leaves them where the developers have them.
 */
export function rearrange(source: FeatureSource, previous: Snapshot, snapshot: Snapshot): void {
  if (!isRearranged(previous, snapshot)) return;
  const { feature, scenarios, lines } = source;
  const { paired } = pairScenarios(snapshot.scenarios, scenarios);
  const { named } = pairRules(snapshot, { feature, scenarios, text: lines.join('\n') }, paired);
  const headingLines = new Set([...named.values()].map(({ line }) => line));
  const isBlank = (line: number): boolean => source.line(line).trim() === '';
  // Comments that end a paragraph belong to it.
  const endAt = (last: number): number => {
    let end = last;
    while (/^\s*#/.test(source.line(end + 1)) && !headingLines.has(end + 1)) end++;
    return isBlank(end + 1) ? end : last;
  };
  const endOf = (node: Rule | Scenario): number =>
    endAt(source.lastLineOf(('children' in node && backgroundOf(node)) || node));
  const under = (claim?: string): number[] =>
    snapshot.scenarios.flatMap((entry) => {
      const placed = entry.claim === claim && paired.get(entry.id);
      return placed ? endOf(placed.scenario) : [];
    });
  // A block is known by its last line.
  const wanted = [
    ...under(),
    ...snapshot.claims.flatMap(({ id }) => {
      const heading = named.get(id);
      return [...(heading ? [heading.rule ? endOf(heading.rule) : heading.line] : []), ...under(id)];
    }),
  ];
  const ends = wanted.toSorted((a, b) => a - b);
  const top = Math.min(endAt(source.lastLineOf(backgroundOf(feature) ?? feature)), (ends[0] ?? 1) - 1);
  const slots = ends.map((end, at) => {
    const after = ends[at - 1] ?? top;
    let first = after + 1;
    while (first < end && isBlank(first)) first++;
    return { end, gap: lines.slice(after, first - 1), block: lines.slice(first - 1, end) };
  });
  const blocks = new Map(slots.map(({ end, block }) => [end, block]));
  const arranged = slots.flatMap(({ gap }, at) => [...gap, ...(blocks.get(wanted[at] ?? 0) ?? [])]);
  source.replace(top + 1, ends.at(-1) ?? top, arranged);
}
