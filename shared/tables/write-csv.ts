import type { TableContent } from '../story/table';
import { casesOf } from './cases';
import { compile, type CompiledRule } from './compile';
import type { Value } from './describe-atoms';
import { collects } from './find-overlaps';
import { printNumber } from './literals';
import { outcomeText } from './outcomes';
import { indexRules } from './rule-index';
import { csvLine, runsAsFormula } from './spreadsheet-text';

const plain = (value: Value): string => (typeof value === 'number' ? printNumber(value) : String(value));

/** For a table that collects, every rule that applies to each case. */
function collected(table: TableContent, cases: Value[][]): CompiledRule[][] {
  const cells = table.conditions.map(({ type }, at) =>
    cases.map((values) =>
      type === 'enum' || type === 'text' ? JSON.stringify(values[at]) : plain(values[at] ?? ''),
    ),
  );
  const compiled = compile(table, cells);
  const meeting = indexRules(
    compiled.space,
    compiled.rules.filter(({ state }) => state === 'decided'),
  );
  return cases.map((_, row) => {
    const point = compiled.axes.map(({ readings }, at) => readings.get(cells[at]?.[row] ?? '')?.atoms ?? []);
    const matching = meeting({ box: point });
    return matching.filter((rule) => !matching.some(({ otherwise }) => otherwise < rule.otherwise));
  });
}

/** One concrete case a row, for table-driven tests: each decided rule at both ends of each of its ranges. */
export function writeCasesCsv(table: TableContent): string {
  const compiled = compile(table);
  const cases = compiled.rules
    .filter(({ state }) => state === 'decided')
    .flatMap((rule) => casesOf(compiled, rule).map((values) => ({ values, rule })));
  const all = collects(compiled)
    ? collected(
        table,
        cases.map(({ values }) => values),
      )
    : [];
  const rows = cases.map(({ values, rule }, row) => [
    ...values.map(plain),
    ...table.outcomes.map((_, at) =>
      (all[row] ?? [rule]).map((each) => outcomeText(each.rule.then[at])).join('; '),
    ),
  ]);
  const headings = [...table.conditions, ...table.outcomes].map(({ name }) => name);
  const line = (cells: string[]): string =>
    csvLine(cells.map((text) => (runsAsFormula(text) ? `'${text}` : text)));
  return line(headings) + [...new Set(rows.map(line))].join('');
}
