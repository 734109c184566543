import type { Blocker } from '../story/blocker';
import { notRejected } from '../story/item';
import type { Story } from '../story/story';
import type { Table, TableContent } from '../story/table';
import { plural } from '../text/plural';
import { analyseTable, type Overlap } from './analyse';
import { describeOutcomes } from './outcomes';

const MOST_LISTED = 200;

export function describeConflict(table: TableContent, { rules, situation }: Overlap): string {
  const [a, b] = rules.map((number) => describeOutcomes(table, table.rules[number - 1]?.then ?? []));
  return `Columns ${rules.join(' and ')} disagree${situation ? ` when ${situation}` : ''}: “${a}” or “${b}”?`;
}

function blockersIn(table: Table): Blocker[] {
  const { unspecified, overlaps, leftOut, complete, problems } = analyseTable(table);
  const conflicts = overlaps.filter(({ conflict }) => conflict);
  const blocker = (kind: Blocker['kind'], message: string, item?: string): Blocker => ({
    ...{ kind, message, item },
    table: table.id,
    waitsFor: 'owner',
  });
  const rest = (kind: Blocker['kind'], { length }: unknown[], noun: string): Blocker[] =>
    length > MOST_LISTED
      ? [blocker(kind, `“${table.name}” has ${plural(length - MOST_LISTED, `more ${noun}`)}.`)]
      : [];
  return [
    ...unspecified.slice(0, MOST_LISTED).map(({ question, id }) => blocker('unspecified', question, id)),
    ...rest('unspecified', unspecified, 'unspecified column'),
    ...conflicts
      .slice(0, MOST_LISTED)
      .map((conflict) => blocker('conflict', describeConflict(table, conflict))),
    ...rest('conflict', conflicts, 'conflict'),
    // A table that could not be searched to the end is not known to be decided.
    ...(!complete && problems.length === 0
      ? [blocker('unspecified', `“${table.name}”: ${leftOut.join(' ')}`)]
      : []),
  ];
}

/** Like a proposed question, a proposed table's gap stays open until someone settles it or rejects the table. */
export function tableBlockers(story: Story): Blocker[] {
  return notRejected(story.tables).flatMap(blockersIn);
}
