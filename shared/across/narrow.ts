import { Failure } from '../contract/failure';
import { lossOf, type Loss } from '../rules/give-up-cases';
import { newId } from '../story/ids';
import type { Stamp } from '../story/item';
import type { Condition, Rule, Table } from '../story/table';
import { common, membership } from '../tables/atoms';
import type { Axis } from '../tables/axis';
import { side, type Box } from '../tables/boxes';
import { describeAtoms } from '../tables/describe-atoms';
import { mergeBoxes } from '../tables/merge-boxes';
import { fold, isOtherwise, printValue } from '../tables/read-cell';
import { resolveConflict } from '../tables/resolve-conflict';
import { applyTableEdits, type TableEdit } from '../tables/table-edits';
import { compare, counterparts, sidesOf, type Clash, type ClashSide } from './clashes';
import { holdsValue, JOINT_LIMITS } from './join';
import type { Names } from './names';
import { agree } from './outcome-value';
import { subjectOf, type Member, type Subject } from './subject';

const MOST_CUTS = 100;

export interface Narrowed {
  table: Table;
  /** What its claims must give up with it. */
  losses: Loss[];
}

/** The condition, with a list of values that has room for those of the clash. */
function withValues({ condition, axis, atoms }: ClashSide, own: Axis | undefined): Condition {
  if (axis.kind !== 'named' || own?.kind !== 'named' || condition.type === 'boolean' || own.open)
    return condition;
  const held = membership(atoms, axis.size);
  const known = new Set(own.values.map(fold));
  const added = axis.values.filter((value, at) => held[at] && !known.has(fold(value)));
  if (added.length === 0 && condition.domain) return condition;
  return { ...condition, domain: [...own.values, ...added].map(printValue).join(', ') };
}

/** The first clash, grown by those beside it that take from the same column, so that one cut does for them all. */
function widest(ours: Member, theirs: Member, first: Clash, clashes: Clash[]): Clash {
  const [own, other] = first;
  // With several outcomes the new column takes their value, and so has room for only one.
  const isClosed = ours.source.table.outcomes.length === 1;
  const alike = clashes.filter((one) => one[0] === own && (isClosed || agree(one[1].value, other.value)));
  if (alike.length < 2) return first;
  const places = counterparts(theirs, ours);
  const boxes = alike.map(([, { box }]) =>
    box.map((atoms, at) => common(atoms, own.box[places[at] ?? -1] ?? atoms)),
  );
  const isReal = (box: Box): boolean =>
    theirs.placed.every(({ whole }, at) =>
      holdsValue(side(box, at), whole ?? ours.placed[places[at] ?? -1]?.whole),
    );
  const box = mergeBoxes(boxes, theirs.compiled.unbroken, { steps: JOINT_LIMITS.steps }).find(isReal);
  return box ? [own, { ...other, box }] : first;
}

/** Takes the cases of one clash out of our column, into a column of their own. */
function cut(ours: Member, theirs: Member, clash: Clash, stamp: Stamp): Narrowed {
  const [{ rule: own }, { value }] = clash;
  const sides = sidesOf(ours, theirs, clash).filter(({ at, limitedBy }) => at >= 0 || limitedBy[1]);
  const edits: TableEdit[] = [];
  const when = sides.map((one, at) => {
    const written = own.rule.when[at] ?? '';
    // A column such as “not gold” may reach only values that its table does not list yet.
    const held = ours.compiled.rules[own.at]?.box[at]?.length;
    const isWhole = held && one.atoms.join() === own.box[at]?.join() && one.axis === ours.placed[at]?.axis;
    if (isWhole && !isOtherwise(written)) return written;
    const axis =
      ours.compiled.axes[one.at] ?? theirs.compiled.axes.find(({ condition }) => condition === one.condition);
    edits.push({ type: 'put-condition', at, condition: withValues(one, axis) });
    return describeAtoms(one.axis, one.atoms).cell;
  });
  // The table's other outcomes must stay decided, so there the column takes over the other story's value.
  const result: Pick<Rule, 'then' | 'closed'> =
    ours.source.table.outcomes.length === 1
      ? { then: [''], closed: { as: 'out-of-scope', reason: `Decided by “${theirs.source.title}”` } }
      : { then: own.rule.then.map((cell, at) => (at === ours.outcome ? value.text : cell)) };
  const rule = { id: newId(), when, ...result };
  const widened = applyTableEdits(ours.source.table, edits, stamp);
  const loss = lossOf(widened, own.rule, when);
  const table = applyTableEdits(widened, [{ type: 'put-rule', rule, at: own.at }], stamp);
  // “Otherwise” gives way by itself.
  const rest = own.otherwise > 0 ? [] : resolveConflict(table, rule.id, own.rule.id);
  return { table: applyTableEdits(table, rest, stamp), losses: loss ? [loss] : [] };
}

/** Our table without the cases in which it disagrees with theirs. It gains the conditions that it needs to tell those apart. */
export function narrowed(
  subject: Subject,
  ours: Member,
  theirs: Member[],
  names: Names,
  stamp: Stamp,
): Narrowed {
  const at = subject.members.indexOf(ours);
  const others = theirs.map((member) => subject.members.indexOf(member));
  let { members } = subject;
  const losses: Loss[] = [];
  for (let cuts = 0; cuts <= MOST_CUTS; cuts++) {
    const own = members[at] as Member;
    const [next] = others.flatMap((place) => {
      const other = members[place] as Member;
      const { clashes, incomparable } = compare(own, other, MOST_CUTS);
      return clashes[0] && !incomparable ? { other, clash: widest(own, other, clashes[0], clashes) } : [];
    });
    if (!next) return { table: own.source.table, losses };
    const made = cut(own, next.other, next.clash, stamp);
    losses.push(...made.losses);
    const source = { ...own.source, table: made.table };
    ({ members } = subjectOf(
      members.map((member) => (member === own ? { source, outcome: own.outcome } : member)),
      names,
    ));
  }
  throw new Failure(
    'too-large',
    `Narrowing “${ours.source.table.name}” would add over ${MOST_CUTS} columns. Say which story takes precedence, or edit the table.`,
  );
}
