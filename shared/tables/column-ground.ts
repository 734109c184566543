import type { Ground } from '../story/item';
import type { Rule, Table } from '../story/table';
import { plainly } from '../text/plain-text';
import { describeColumn } from './describe-column';
import { digest } from './digest';
import { outcomeKey } from './outcomes';
import { isAny } from './read-cell';

export function columnGround(table: Table, rule: Rule): Ground {
  const cells = [
    ...rule.when.map((cell) => (isAny(cell) ? '-' : plainly(cell))),
    rule.closed?.as,
    ...rule.then.map(outcomeKey),
  ];
  const text = describeColumn(table, rule);
  return { on: 'column', id: rule.id, table: table.id, text, digest: digest(JSON.stringify(cells)) };
}
