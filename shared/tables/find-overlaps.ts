import { intersection, isEmpty, type Box, type Budget } from './boxes';
import { hidingRules, prevails, type Compiled, type CompiledRule } from './compile';
import { findGaps } from './find-gaps';
import { indexRules } from './rule-index';

export interface Pair {
  first: CompiledRule;
  second: CompiledRule;
  box: Box;
  conflict: boolean;
}

export interface Overlaps {
  pairs: Pair[];
  /** False when there are more than were listed. Conflicts are listed first. */
  complete: boolean;
  /** False when a conflict may be among those left out. */
  allConflicts: boolean;
}

/** Whether every rule that matches applies, so that different outcomes add up. */
export const collects = ({ table }: Compiled): boolean =>
  ['collect', 'rule-order', 'output-order'].includes(table.hitPolicy);

/** Pairs of decided rules that match the same combination. With `crowded`, only those rules are compared. */
export function findOverlaps(
  compiled: Compiled,
  budget: Budget,
  limit: number,
  crowded?: Set<Box>,
): Overlaps {
  const rules = compiled.rules.filter(({ state, box }) => state === 'decided' && (crowded?.has(box) ?? true));
  const canConflict = !collects(compiled) && compiled.table.hitPolicy !== 'first';
  const [conflicts, harmless]: [Pair[], Pair[]] = [[], []];
  let complete = true;
  const result = (allConflicts: boolean): Overlaps => ({
    pairs: [...conflicts, ...harmless]
      .slice(0, limit)
      .sort((a, b) => a.first.at - b.first.at || a.second.at - b.second.at),
    complete: complete && allConflicts && conflicts.length + harmless.length <= limit,
    allConflicts,
  });

  const meeting = indexRules(compiled.space, rules);
  const canDiffer = rules.some(({ outcome }) => outcome !== rules[0]?.outcome);
  let done = 0;
  for (const first of rules) {
    const others = meeting(first, ++done);
    budget.steps -= others.length;
    if (budget.steps < 0 || (!complete && !canDiffer))
      return { ...result(!canConflict || !canDiffer), complete: false };
    for (const second of others) {
      if (first.otherwise !== second.otherwise) continue;
      const conflict =
        canConflict &&
        first.outcome !== second.outcome &&
        !prevails(compiled, first, second) &&
        !prevails(compiled, second, first);
      const list = conflict ? conflicts : harmless;
      if (list.length === limit) {
        complete = false;
        if (conflict || !canConflict) return result(!conflict);
        continue;
      }
      let box: Box | undefined = intersection(first.box, second.box);
      if (first.otherwise > 0) {
        const plainer = compiled.rules.filter(({ otherwise }) => otherwise < first.otherwise);
        [box] = findGaps(
          box,
          plainer.map((rule) => rule.box),
          [],
          budget,
          1,
        ).boxes;
      }
      if (box) list.push({ first, second, box, conflict });
    }
  }
  return result(true);
}

/** The decided rules that no combination ever reaches. `complete` is false when the budget ran out. */
export function findDeadRules(
  compiled: Compiled,
  budget: Budget,
): { dead: CompiledRule[]; complete: boolean } {
  const { rules, table } = compiled;
  const ranked = table.hitPolicy === 'first' || table.hitPolicy === 'priority';
  const mayHide = ranked || rules.some(({ otherwise }) => otherwise > 0);
  if (!mayHide && rules.every(({ state }) => state !== 'closed'))
    return { dead: rules.filter(({ state, box }) => state === 'decided' && isEmpty(box)), complete: true };
  const meeting = indexRules(
    compiled.space,
    mayHide ? rules : rules.filter(({ state }) => state === 'closed'),
  );
  const dead: CompiledRule[] = [];
  for (const rule of rules.filter(({ state }) => state === 'decided')) {
    const others = meeting(rule);
    budget.steps -= others.length;
    const hiding = hidingRules(compiled, rule, others).map(({ box }) => box);
    const left = isEmpty(rule.box) ? undefined : findGaps(rule.box, hiding, [], budget, 0);
    if (!left || left.complete) dead.push(rule);
    if (budget.steps < 0) return { dead, complete: false };
  }
  return { dead, complete: true };
}
