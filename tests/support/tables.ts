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

const SIZES = { year: 12, month: 1, week: 604_800, day: 86_400, hour: 3600, minute: 60, second: 1 };

/** A duration as seconds or months, and a time as seconds, from FEEL or from an example. Anything else stays. */
function comparable(value) {
  const time = /^(\d\d):(\d\d)(?::(\d\d))?$/.exec(value);
  if (time) return time[1] * 3600 + time[2] * 60 + Number(time[3] ?? 0);
  const iso = /^P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?$/.exec(
    value,
  );
  if (iso) return Object.values(SIZES).reduce((sum, size, at) => sum + size * (iso[at + 1] ?? 0), 0);
  const parts = [...String(value).matchAll(/(\d+) (year|month|week|day|hour|minute|second)/g)];
  return parts.length > 0 ? parts.reduce((sum, [, count, unit]) => sum + count * SIZES[unit], 0) : value;
}

/** Evaluates FEEL unary tests on one value, sharing no code with the product. A date is its ISO text. */
export function feelMatches(tests, given) {
  const value = /(duration|time)\("/.test(tests) ? comparable(given) : given;
  const text = tests.trim();
  if (text === '-' || text === '') return true;
  const negated = /^not\((.*)\)$/.exec(text);
  if (negated) return !feelMatches(negated[1], value);
  const literal = (source) => {
    const [, kind, text = source] = /^(date|duration|time)\((.*)\)$/.exec(source.trim()) ?? [];
    return kind && kind !== 'date' ? comparable(JSON.parse(text)) : JSON.parse(text);
  };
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
