import { z } from 'zod';
import { Failure } from '../contract/failure';
import { idSchema, type Stamp } from '../story/item';
import {
  conditionSchema,
  outcomeSchema,
  ruleSchema,
  tableSchema,
  type Rule,
  type Table,
} from '../story/table';
import { ANY_CELL } from './describe-atoms';
import { inferCondition } from './infer-condition';
import { isAny } from './read-cell';

const place = z.number().int().min(0);
const side = z.enum(['when', 'then']);

/** Everything that a person can do in the grid. Rules go by id, so an edit still fits after another's change. */
export const tableEditSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('details'),
    name: z.string().trim().min(1, 'a table needs a name').optional(),
    hitPolicy: tableSchema.shape.hitPolicy.unwrap().optional(),
    action: z.string().optional(),
  }),
  z.object({ type: z.literal('cell'), rule: idSchema, side, at: place, text: z.string() }),
  /** Adds the rule at `at` or at the end, or replaces the one with its id. */
  z.object({ type: z.literal('put-rule'), rule: ruleSchema, at: place.optional() }),
  z.object({ type: z.literal('move-rule'), rule: idSchema, to: place }),
  z.object({ type: z.literal('remove-rule'), rule: idSchema }),
  /** One past the last place adds a row. */
  z.object({ type: z.literal('put-condition'), at: place, condition: conditionSchema }),
  z.object({ type: z.literal('put-outcome'), at: place, outcome: outcomeSchema }),
  z.object({ type: z.literal('move-row'), side, at: place, to: place }),
  /** Makes a condition an outcome, or the reverse: a file does not always say which is which. */
  z.object({ type: z.literal('flip-row'), side, at: place }),
  z.object({ type: z.literal('remove-row'), side, at: place }),
]);
export type TableEdit = z.infer<typeof tableEditSchema>;

const gone = (what: string): Failure =>
  new Failure('changed-meanwhile', `That ${what} is no longer in the table: somebody changed it meanwhile.`);

function moved<T>(items: T[], from: number, to: number | undefined): T[] {
  const rest = items.filter((_, at) => at !== from);
  if (to !== undefined) rest.splice(to, 0, ...items.slice(from, from + 1));
  return rest;
}

function withItem<T>(items: T[], at: number, item: T): T[] {
  if (at > items.length) throw gone('row');
  return [...items.slice(0, at), item, ...items.slice(at + 1)];
}

/** Gives each rule one cell for each row. */
function squared(table: Table): Table {
  const { conditions, outcomes } = table;
  const fit = (rule: Rule): Rule =>
    rule.when.length === conditions.length && rule.then.length === outcomes.length
      ? rule
      : {
          ...rule,
          when: conditions.map((_, at) => rule.when[at] ?? ANY_CELL),
          then: outcomes.map((_, at) => rule.then[at] ?? ''),
        };
  return { ...table, rules: table.rules.map(fit) };
}

function flipped(table: Table, from: 'when' | 'then', at: number): Table {
  const { conditions, outcomes, rules } = table;
  const row = (from === 'when' ? conditions : outcomes)[at];
  if (!row) throw gone('row');
  const cellOf = (rule: Rule): string => rule[from][at] ?? '';
  if (from === 'then') {
    return {
      ...table,
      conditions: [...conditions, inferCondition(row.name, rules.map(cellOf))],
      outcomes: moved(outcomes, at, undefined),
      rules: rules.map((rule) => ({
        ...rule,
        when: [...rule.when, cellOf(rule) || ANY_CELL],
        then: moved(rule.then, at, undefined),
      })),
    };
  }
  return {
    ...table,
    conditions: moved(conditions, at, undefined),
    outcomes: [{ name: row.name }, ...outcomes],
    rules: rules.map((rule) => ({
      ...rule,
      when: moved(rule.when, at, undefined),
      then: [isAny(cellOf(rule)) ? '' : cellOf(rule), ...rule.then],
    })),
  };
}

function edited(table: Table, edit: TableEdit, stamp: Stamp): Table {
  const { rules } = table;
  const origin = { kind: 'answered', ...stamp } as const;
  const placeOf = (id: string): number => {
    const at = rules.findIndex((rule) => rule.id === id);
    if (at < 0) throw gone('column');
    return at;
  };
  switch (edit.type) {
    case 'details': {
      const { name = table.name, hitPolicy = table.hitPolicy, action = table.action } = edit;
      return { ...table, name, hitPolicy, action: action?.trim() || undefined };
    }
    case 'cell': {
      const at = placeOf(edit.rule);
      const rule = rules[at] as Rule;
      if (edit.at >= rule[edit.side].length) throw gone('row');
      if (rule[edit.side][edit.at] === edit.text) return table;
      const closed = edit.side === 'then' ? undefined : rule.closed;
      const cells = withItem(rule[edit.side], edit.at, edit.text);
      return { ...table, rules: withItem(rules, at, { ...rule, [edit.side]: cells, closed, origin }) };
    }
    case 'put-rule': {
      const known = rules.findIndex(({ id }) => id === edit.rule.id);
      const rule = { ...edit.rule, origin };
      return squared({
        ...table,
        rules:
          known >= 0
            ? withItem(rules, known, rule)
            : moved([...rules, rule], rules.length, edit.at ?? rules.length),
      });
    }
    case 'move-rule':
      return { ...table, rules: moved(rules, placeOf(edit.rule), edit.to) };
    case 'remove-rule':
      return { ...table, rules: moved(rules, placeOf(edit.rule), undefined) };
    case 'put-condition':
      return squared({ ...table, conditions: withItem(table.conditions, edit.at, edit.condition) });
    case 'put-outcome':
      return squared({ ...table, outcomes: withItem(table.outcomes, edit.at, edit.outcome) });
    case 'flip-row':
      return flipped(table, edit.side, edit.at);
    case 'move-row':
    case 'remove-row': {
      const to = edit.type === 'move-row' ? edit.to : undefined;
      const rows =
        edit.side === 'when'
          ? { conditions: moved(table.conditions, edit.at, to) }
          : { outcomes: moved(table.outcomes, edit.at, to) };
      return {
        ...table,
        ...rows,
        rules: rules.map((rule) => ({ ...rule, [edit.side]: moved(rule[edit.side], edit.at, to) })),
      };
    }
  }
}

/** The table after the edits. The one given stays as it is. */
export function applyTableEdits(table: Table, edits: TableEdit[], stamp: Stamp): Table {
  return edits.reduce((current, edit) => edited(current, edit, stamp), squared(table));
}
