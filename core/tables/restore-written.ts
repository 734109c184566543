import { tableSchema, type Condition, type TableContent } from '../../shared/story/table';
import type { FoundTable } from '../../shared/tables/read-grid';
import { writeDmn } from './write-dmn';

const writtenSchema = tableSchema.pick({
  name: true,
  hitPolicy: true,
  conditions: true,
  outcomes: true,
  rules: true,
  action: true,
});

const EDITED = 'This table was changed in another tool since it was saved, so its cells are shown as FEEL.';

/**
 * A table that we saved carries a copy in the owner's words. An engine runs the rules and not the copy, so the copy
 * counts only while it would still be saved as those very rules.
 */
export function restoreWritten(
  found: FoundTable,
  json: string,
  read: (dmn: string) => FoundTable | undefined,
): FoundTable {
  let written: TableContent;
  let saved: TableContent | undefined;
  try {
    written = writtenSchema.parse(JSON.parse(json));
    saved = read(writeDmn([written]))?.table;
  } catch {
    return { ...found, notes: [...found.notes, EDITED] };
  }
  const { table } = found;
  const logic = (each?: TableContent): string => JSON.stringify({ ...each, name: '' });
  const name =
    table.name.replace(/ \d+$/, '') === saved?.name || table.name === saved?.name ? written.name : table.name;
  if (logic(saved) === logic(table)) return { ...found, table: { ...written, name } };

  const conditions = table.conditions.map((condition): Condition => {
    const { type, step } = written.conditions.find((old) => old.name === condition.name) ?? {};
    const isCount = condition.type === 'decimal' && (type === 'integer' || type === 'duration');
    return { ...condition, type: isCount ? 'integer' : condition.type, step };
  });
  const outcomes = table.outcomes.map((outcome) => ({
    ...outcome,
    step: written.outcomes.find((old) => old.name === outcome.name)?.step,
  }));
  return {
    ...found,
    table: { ...table, conditions, outcomes, action: written.action },
    notes: [...found.notes, EDITED],
  };
}
