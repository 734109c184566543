import { newId } from '../story/ids';
import type { TableContent } from '../story/table';
import { covers } from './atoms';
import { side, without } from './boxes';
import { compile } from './compile';
import { describeAtoms } from './describe-atoms';
import type { TableEdit } from './table-edits';

/** The edits that take the winner's combinations out of the loser. Both are rule ids. */
export function resolveConflict(table: TableContent, winner: string, loser: string): TableEdit[] {
  const { rules, axes, unbroken } = compile(table);
  const [won, lost] = [winner, loser].map((id) => rules.find(({ rule }) => rule.id === id));
  if (!won || !lost) return [];
  const pieces = without(lost.box, won.box, unbroken);
  if (pieces.length === 0) return [{ type: 'remove-rule', rule: loser }];
  return pieces.map((box, piece) => {
    const when = axes.map((axis, at) =>
      covers(side(box, at), side(lost.box, at))
        ? (lost.rule.when[at] ?? '')
        : describeAtoms(axis, side(box, at)).cell,
    );
    return {
      type: 'put-rule',
      at: lost.at + piece,
      rule: { ...lost.rule, id: piece === 0 ? loser : newId(), when },
    };
  });
}
