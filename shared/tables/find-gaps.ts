import { common, covers, minus, overlap, union, unionOf, type Atoms } from './atoms';
import { contains, meet, partsOf, side, withSide, type Box, type Budget, type Unbroken } from './boxes';

export interface Gaps {
  /** Disjoint. */
  boxes: Box[];
  /** False when the search stopped early: the boxes are gaps, but there may be more. */
  complete: boolean;
  /** After a complete search, any two rules that overlap within the space are both among these. */
  crowded: Set<Box>;
}

interface Part {
  atoms: Atoms;
  rules: Box[];
}

interface Cut {
  axis: number;
  parts: Part[];
}

/** Groups the rules so that no two groups share an atom of this axis. Atoms that no rule has form groups too. */
function separate(region: Box, rules: Box[], axis: number, unbroken: boolean | undefined): Part[] {
  const whole = side(region, axis);
  const groups: Part[] = [];
  for (let next = 0; next < rules.length; next++) {
    const rule = rules[next] as Box;
    // Most rules lie wholly within a group that is there already.
    let within = groups.length - 1;
    while (within >= 0 && !covers((groups[within] as Part).atoms, rule[axis] as Atoms)) within--;
    if (within >= 0) {
      (groups[within] as Part).rules.push(rule);
      continue;
    }
    if (covers(rule[axis] as Atoms, whole)) return [];
    const atoms = common(rule[axis] as Atoms, whole);
    let home: Part | undefined;
    for (let at = groups.length - 1; at >= 0; at--) {
      const group = groups[at] as Part;
      if (!overlap(group.atoms, atoms)) continue;
      if (home) {
        group.atoms = union(group.atoms, home.atoms);
        group.rules = group.rules.concat(home.rules);
        groups.splice(groups.lastIndexOf(home), 1);
      }
      home = group;
      if (covers(home.atoms, atoms)) break;
    }
    if (home) {
      home.atoms = union(home.atoms, atoms);
      home.rules.push(rule);
      if (covers(home.atoms, whole)) return [];
    } else groups.push({ atoms, rules: [rule] });
  }
  const bare = minus(whole, unionOf(groups.map(({ atoms }) => atoms)));
  return partsOf(bare, unbroken)
    .map((atoms): Part => ({ atoms, rules: [] }))
    .concat(groups);
}

/** A cut through no rule. Most tables were written as a tree of questions, and this finds that tree again. */
function cleanCut(region: Box, rules: Box[], unbroken: Unbroken): Cut | undefined {
  for (let axis = 0; axis < region.length; axis++) {
    const parts = separate(region, rules, axis, unbroken[axis]);
    if (parts.length > 1) return { axis, parts };
  }
  return undefined;
}

/** A cut along the edge of the rule that is closest to filling the region, through as few others as it can. */
function forcedCut(region: Box, rules: Box[], unbroken: Unbroken): Cut {
  let edges: number[] | undefined;
  let widest = region;
  for (const rule of rules) {
    const short: number[] = [];
    for (let axis = 0; axis < region.length && short.length < (edges?.length ?? Infinity); axis++) {
      if (!covers(side(rule, axis), side(region, axis))) short.push(axis);
    }
    if (short.length < (edges?.length ?? Infinity)) [edges, widest] = [short, rule];
  }
  const size = ({ parts }: Cut): number => parts.reduce((sum, part) => sum + part.rules.length, 0);
  const cuts = (edges ?? []).map((axis) => {
    const inside = common(side(region, axis), side(widest, axis));
    const parts = [...partsOf(minus(side(region, axis), inside), unbroken[axis]), inside].map((atoms) => ({
      atoms,
      rules: rules.filter((rule) => overlap(side(rule, axis), atoms)),
    }));
    return { axis, parts };
  });
  return cuts.reduce((best, cut) => (size(cut) < size(best) ? cut : best));
}

/** The part of `space` that no rule covers, in at most `limit` boxes. */
export function findGaps(space: Box, rules: Box[], unbroken: Unbroken, budget: Budget, limit: number): Gaps {
  const boxes: Box[] = [];
  const crowded = new Set<Box>();
  budget.steps -= rules.length;
  const pending = [{ region: space, rules: rules.filter((rule) => meet(rule, space)) }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { region, rules: inside } = next;
    if (inside.length === 0) {
      if (boxes.length === limit) return { boxes, crowded, complete: false };
      boxes.push(region);
    } else if (inside.some((rule) => contains(rule, region))) {
      if (inside.length > 1) for (const rule of inside) crowded.add(rule);
    } else {
      budget.steps -= (inside.length + 2) * region.length;
      if (budget.steps < 0) return { boxes, crowded, complete: false };
      const { axis, parts } = cleanCut(region, inside, unbroken) ?? forcedCut(region, inside, unbroken);
      for (const part of parts.reverse())
        pending.push({ region: withSide(region, axis, part.atoms), rules: part.rules });
    }
  }
  return { boxes, crowded, complete: true };
}
