import type { TableContent } from '../story/table';
import { overlap, type Atoms } from '../tables/atoms';
import type { Axis } from '../tables/axis';
import { meet, side, type Box } from '../tables/boxes';
import { compile, hidingRules, prevails, type Compiled, type CompiledRule } from '../tables/compile';
import { findGaps } from '../tables/find-gaps';
import { mergeBoxes } from '../tables/merge-boxes';
import { kindOf, placeTogether, type Placed } from './joint-axes';
import type { Names } from './names';

/** Cases to which a rule really applies: none that the hit policy, a plainer rule or an impossible column takes from it. */
export interface Piece {
  rule: CompiledRule;
  box: Box;
}

/** A table whose boxes can be compared with those of the tables that it was joined with. */
export interface Joined {
  compiled: Compiled;
  /** For each condition: its name in the vocabulary, and its common axis. */
  keys: string[];
  placed: Placed[];
  /** Of the decided and the closed rules. */
  pieces: Piece[];
  /** False when a limit kept some of its cases out. */
  complete: boolean;
}

export const JOINT_LIMITS = { rules: 2_000, conditions: 50, pieces: 10_000, steps: 1_000_000 };

const isTooLarge = ({ rules, conditions }: TableContent): boolean =>
  rules.length > JOINT_LIMITS.rules || conditions.length > JOINT_LIMITS.conditions;

const compiledTables = new WeakMap<TableContent, Compiled>();

/** For a table of the store, which never changes. One past the limits is taken without its rules. */
export function compiledOf(table: TableContent): Compiled {
  let compiled = compiledTables.get(table);
  if (!compiled)
    compiledTables.set(table, (compiled = compile(isTooLarge(table) ? { ...table, rules: [] } : table)));
  return compiled;
}

/** Whether these atoms hold a value that the condition can have. */
export const holdsValue = (atoms: Atoms, whole: Atoms | undefined): boolean =>
  whole ? overlap(atoms, whole) : atoms.length > 0;

function piecesOf(own: Compiled, placed: Placed[]): Pick<Joined, 'pieces' | 'complete'> {
  const rules = own.rules.map((rule) => ({
    ...rule,
    box: placed.map(({ atomsOf }, at) => atomsOf(rule.rule.when[at] ?? '')),
  }));
  const isReal = (box: Box): boolean => placed.every(({ whole }, at) => holdsValue(side(box, at), whole));
  const unreadable = rules.filter(({ state }) => state === 'unreadable');
  const budget = { steps: JOINT_LIMITS.steps };
  const pieces: Piece[] = [];
  let complete = true;
  for (const rule of rules) {
    if ((rule.state !== 'decided' && rule.state !== 'closed') || !isReal(rule.box)) continue;
    // What is found must hold whatever an unreadable cell means.
    const unsure = unreadable.filter((other) => meet(other.box, rule.box) && prevails(own, other, rule));
    const hiding = [...hidingRules(own, rule, rules), ...unsure].map(({ box }) => box);
    let boxes: Box[] = [rule.box];
    if (hiding.length > 0) {
      const left = findGaps(
        rule.box,
        hiding,
        own.unbroken,
        budget,
        Math.max(0, JOINT_LIMITS.pieces - pieces.length),
      );
      complete &&= left.complete;
      boxes = mergeBoxes(left.boxes, own.unbroken, budget);
    }
    for (const box of boxes) if (isReal(box)) pieces.push({ rule, box });
  }
  return { pieces, complete };
}

/** Cuts the conditions that these tables share into common atoms. Each table keeps its own conditions, so thousands can be joined. */
export function join(tables: TableContent[], names: Names): Joined[] {
  const sharing = new Map<string, Axis[]>();
  const members = tables.map((table) => {
    const compiled = compiledOf(table);
    const keys: string[] = [];
    for (const axis of compiled.axes) {
      let key = names.keyOf(axis.condition.name);
      while (keys.includes(key)) key += '\n';
      keys.push(key);
      const kind = `${kindOf(axis.condition.type)} ${key}`;
      const owns = sharing.get(kind) ?? [];
      sharing.set(kind, owns);
      owns.push(axis);
    }
    return { table, compiled, keys };
  });
  const places = new Map<Axis, Placed>();
  for (const owns of sharing.values())
    placeTogether(owns).forEach((one, at) => places.set(owns[at] as Axis, one));
  return members.map(({ table, compiled, keys }) => {
    const placed = compiled.axes.map((axis) => places.get(axis) as Placed);
    const { pieces, complete } = piecesOf(compiled, placed);
    return { compiled, keys, placed, pieces, complete: complete && !isTooLarge(table) };
  });
}
