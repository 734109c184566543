import { item } from './workspace';

/** A table from conditions such as `{ Age: 'integer: 0-120' }` and rules whose last cell is the outcome. */
export function tableOf(conditions, rules, fields = {}) {
  return item({
    id: 'table1',
    name: 'Policy',
    hitPolicy: 'unique',
    conditions: Object.entries(conditions).map(([name, kind]) => {
      const [, type, domain] = /^(\w+)(?:: (.*))?$/.exec(kind);
      return { name, type, ...(domain && { domain }) };
    }),
    outcomes: [{ name: 'Outcome' }],
    rules: rules.map((cells, at) => ({
      id: `rule${at + 1}`,
      when: cells.slice(0, -1),
      then: cells.slice(-1),
    })),
    ...fields,
  });
}

/** Leaves "transient, not idempotent" open. */
export function retryTable(fields) {
  const rules = [
    ['transient', 'Yes', 'retry'],
    ['permanent', '-', 'give up'],
  ];
  return tableOf({ Failure: 'enum: transient, permanent', 'Request is idempotent': 'boolean' }, rules, {
    name: 'Retry policy',
    ...fields,
  });
}

/** Evaluates FEEL unary tests on one value, sharing no code with the product. A date is its ISO text. */
export function feelMatches(tests, value) {
  const text = tests.trim();
  if (text === '-' || text === '') return true;
  const negated = /^not\((.*)\)$/.exec(text);
  if (negated) return !feelMatches(negated[1], value);
  const literal = (source) => JSON.parse(source.trim().replace(/^date\((.*)\)$/, '$1'));
  return text.match(/("(\\.|[^"])*"|[^,])+/g).some((part) => {
    const range = /^([[(])(.+?)\.\.(.+)([\])])$/.exec(part.trim());
    if (range) {
      const [low, high] = [literal(range[2]), literal(range[3])];
      return (
        (range[1] === '[' ? value >= low : value > low) && (range[4] === ']' ? value <= high : value < high)
      );
    }
    const [, sign = '=', rest] = /^(<=|>=|<|>)?(.*)$/.exec(part.trim());
    const bound = literal(rest);
    return {
      '=': value === bound,
      '<': value < bound,
      '<=': value <= bound,
      '>': value > bound,
      '>=': value >= bound,
    }[sign];
  });
}

export function combinations(lists) {
  return lists.reduce((rows, list) => rows.flatMap((row) => list.map((value) => [...row, value])), [[]]);
}
