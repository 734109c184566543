import type { Rule, Table } from '../../shared/story/table';
import { analyseTable } from '../../shared/tables/analyse';
import { ANY_CELL } from '../../shared/tables/describe-atoms';
import { inOneStyle } from '../../shared/tables/one-style';
import { describeClosed, isDecided, NOT_SPECIFIED, outcomeText } from '../../shared/tables/outcomes';
import { markup, type Markup } from './html';

const MOST_AS_COLUMNS = 10;

function cellsOf(table: Table, rule: Omit<Rule, 'id'>): Markup[] {
  const open = !rule.closed && !isDecided(rule);
  const look = open ? 'unspecified' : '';
  const outcome = (at: number): string =>
    rule.closed ? describeClosed(rule.closed) : open ? NOT_SPECIFIED : outcomeText(rule.then[at]);
  return [
    ...table.conditions.map((_, at) => markup`<td class="${look}">${rule.when[at]?.trim() || ANY_CELL}</td>`),
    ...table.outcomes.map((_, at) => markup`<td class="outcome ${look}">${outcome(at)}</td>`),
  ];
}

/** Rules are columns, unless there are too many for a page. */
export function tableMarkup(table: Table): Markup {
  const gaps = analyseTable(table).unspecified.flatMap(({ cells, rule }) =>
    rule ? [] : { when: cells, then: [] },
  );
  const rules = [...inOneStyle(table).rules, ...gaps].map((rule) => cellsOf(table, rule));
  const names = [...table.conditions, ...table.outcomes].map(({ name }) => markup`<th>${name}</th>`);
  const rows =
    rules.length <= MOST_AS_COLUMNS
      ? names.map((name, at) => [name, rules.map((cells) => cells[at])])
      : [names, ...rules];
  const policy = table.hitPolicy !== 'unique' && markup` <small>(hit policy: ${table.hitPolicy})</small>`;
  return markup`<h3>${table.name}${policy}</h3><div class="wide"><table>${rows.map((row) => markup`<tr>${row}</tr>`)}</table></div>`;
}
