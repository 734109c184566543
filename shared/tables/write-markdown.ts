import { escapeMarkdown, tableLines } from '../markdown/print';
import type { Condition, TableContent } from '../story/table';
import { analyseTable } from './analyse';
import { ANY_CELL } from './describe-atoms';
import { inferCondition, TYPE_NAMES } from './infer-condition';
import { inOneStyle } from './one-style';
import { describeClosed, isDecided, NOT_SPECIFIED } from './outcomes';

const MOST_AS_COLUMNS = 10;
const WIDEST_COLUMN = 40;

/** The name, with the type and the values only where a reader could not tell them from the cells. */
function heading({ name, type, domain }: Condition, cells: string[]): string {
  const read = inferCondition(name, cells);
  if (read.name === name && read.type === type && (read.domain === domain || !domain)) return name;
  return `${name} (${TYPE_NAMES[type]}${domain && type !== 'boolean' ? `: ${domain}` : ''})`;
}

/** The table with its unspecified columns, without a title. `readMarkdownTables` reads it back. */
export function writeMarkdownTable(table: TableContent): string {
  const { conditions, outcomes, hitPolicy, rules: stated } = inOneStyle(table);
  const open = outcomes.map(() => `**${NOT_SPECIFIED}**`);
  const rules = [
    ...stated.map(({ when, then, closed }) => ({
      when,
      then: closed
        ? outcomes.map((_, at) => (at === 0 ? escapeMarkdown(describeClosed(closed)) : ''))
        : then.some((cell) => cell.trim()) || isDecided({ then })
          ? outcomes.map((_, at) => escapeMarkdown(then[at] ?? ''))
          : open,
    })),
    ...analyseTable(table).unspecified.flatMap(({ cells, rule }) =>
      rule ? [] : { when: cells, then: open },
    ),
  ];
  const fields = [
    ['Rule', ...rules.map((_, at) => String(at + 1))],
    ...conditions.map((condition, at) => {
      const cells = rules.map(({ when }) => when[at]?.trim() || ANY_CELL);
      return [`When ${heading(condition, cells)}`, ...cells].map(escapeMarkdown);
    }),
    ...outcomes.map(({ name, values }, at) => {
      const order = hitPolicy === 'priority' && values?.length ? ` (priority: ${values.join(' > ')})` : '';
      return [escapeMarkdown(`Then ${name}${order}`), ...rules.map(({ then }) => then[at] ?? '')];
    }),
  ];
  const asRows = (): string[][] => (fields[0] ?? []).map((_, at) => fields.map((cells) => cells[at] ?? ''));
  const lines = tableLines(rules.length <= MOST_AS_COLUMNS ? fields : asRows(), WIDEST_COLUMN);
  return [...(hitPolicy === 'unique' ? [] : [`Hit policy: ${hitPolicy}`, '']), ...lines].join('\n');
}
