import type { Blocker } from '../story/blocker';
import { notRejected } from '../story/item';
import type { Story } from '../story/story';
import type { Table, TableContent } from '../story/table';
import { plural } from '../text/plural';
import { analyseTable, type Overlap } from './analyse';
import { conflictsOf, describeQuestion, gapsOf, type Side } from './column-questions';
import { standsAlone, withAddition } from './column-merge';
import { describeOutcomes } from './outcomes';

const MOST_LISTED = 200;

export function describeConflict(table: TableContent, { rules, situation }: Overlap): string {
  const [a, b] = rules.map((number) => describeOutcomes(table, table.rules[number - 1]?.then ?? []));
  return `Columns ${rules.join(' and ')} disagree${situation ? ` when ${situation}` : ''}: “${a}” or “${b}”?`;
}

function blockersIn(story: Story, table: Table): Blocker[] {
  const { leftOut, complete, problems } = analyseTable(table);
  const [unspecified, conflicts] = [gapsOf(table), conflictsOf(story, table)];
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
    ...unspecified
      .slice(0, MOST_LISTED)
      .map((gap) => blocker('unspecified', table.ofClaims ? describeQuestion(gap) : gap.text, gap.id)),
    ...rest('unspecified', unspecified, 'unspecified column'),
    ...conflicts
      .slice(0, MOST_LISTED)
      .map((conflict) =>
        table.ofClaims
          ? blocker('conflict', describeQuestion(conflict), conflict.id)
          : blocker('conflict', describeConflict(table, conflict.overlap)),
      ),
    ...rest('conflict', conflicts, 'conflict'),
    // A table that could not be searched to the end is not known to be decided.
    ...(!complete && problems.length === 0
      ? [blocker('unspecified', `“${table.name}”: ${leftOut.join(' ')}`)]
      : []),
    // An answer becomes a claim, but a case that was ruled out is exported only with its table.
    ...(table.ofClaims && table.state === 'proposed' && table.rules.some(({ closed }) => closed)
      ? [
          blocker(
            'unspecified',
            `You closed a case in “${table.name}”, which is only proposed. Accept or reject the table.`,
            table.id,
          ),
        ]
      : []),
  ];
}

/** Further columns wait like any proposal, unless they show that two claims disagree. */
function blockersInAddition(story: Story, addition: Table): Blocker[] {
  const table = notRejected(story.tables).find(({ id }) => id === addition.addsTo);
  if (!table) return [];
  const isNew = ({ rule }: Side): boolean => addition.rules.some(({ id }) => id === rule.id);
  const conflict = conflictsOf(story, withAddition(table, addition)).find(({ sides }) => sides.some(isNew));
  if (!conflict) return [];
  const said = conflict.sides.map(({ claim, number }) => (claim ? `“${claim}”` : `column ${number}`));
  const message = `The columns proposed for “${table.name}” show that ${said.join(' and ')} disagree. Accept them to settle it, or reject them.`;
  return [{ kind: 'conflict', message, item: addition.id, table: addition.id, waitsFor: 'owner' }];
}

/** Like a proposed question, a proposed table's gap stays open until someone settles it or rejects the table. */
export function tableBlockers(story: Story): Blocker[] {
  return notRejected(story.tables).flatMap((table) =>
    (standsAlone(table) ? blockersIn : blockersInAddition)(story, table),
  );
}
