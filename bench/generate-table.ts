import type { Condition, TableContent } from '../shared/story/table';

type Span = [from: number, to: number];

export interface Shape {
  rules: number;
  conditions: number;
  seed: number;
  /** The share of splits that make a pinwheel: five rules that no straight cut separates. */
  pinwheels?: number;
}

const NAMES = ['red', 'green', 'blue', 'black', 'white'];
const SPREAD = 10_000;

export function seeded(seed: number): (below: number) => number {
  let state = seed * 2_654_435_761;
  return (below) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

function conditionAt(at: number): Condition {
  const name = `c${at + 1}`;
  if (at % 7 === 2 || at % 7 === 5) return { name, type: 'enum', domain: NAMES.join(', ') };
  return { name, type: at % 7 === 4 ? 'boolean' : at % 2 ? 'decimal' : 'integer' };
}

const sizeOf = ({ type }: Condition): number =>
  type === 'enum' ? NAMES.length : type === 'boolean' ? 2 : SPREAD;

function cellOf(condition: Condition, [from, to]: Span): string {
  if (to - from === sizeOf(condition)) return '-';
  if (condition.type === 'boolean') return String(from === 0);
  if (condition.type === 'enum')
    return NAMES.slice(from, to)
      .map((name) => `"${name}"`)
      .join(',');
  return from === 0 ? `<${to}` : to === SPREAD ? `>=${from}` : `[${from}..${to})`;
}

/** A complete table without overlaps, made by splitting random rules at random places, in shuffled order. */
export function completeTable({ rules: count, conditions: width, seed, pinwheels = 0 }: Shape): TableContent {
  const random = seeded(seed);
  const conditions = Array.from({ length: width }, (_, at) => conditionAt(at));
  const boxes: Span[][] = [conditions.map((condition) => [0, sizeOf(condition)])];
  const thirds = ([from, to]: Span): number[] => {
    const first = from + 1 + random(to - from - 2);
    return [from, first, first + 1 + random(to - first - 1), to];
  };
  while (boxes.length < count) {
    const [at, x, y] = [random(boxes.length), random(width), random(width)];
    const box = boxes[at] ?? [];
    const [across = [0, 0], down = [0, 0]] = [box[x], box[y]];
    const piece = (a: Span, b?: Span): Span[] =>
      box.map((span, axis) => (axis === x ? a : axis === y && b ? b : span));
    if (x !== y && across[1] - across[0] > 2 && down[1] - down[0] > 2 && random(100) < pinwheels * 100) {
      const [[a = 0, b = 0, c = 0, d = 0], [e = 0, f = 0, g = 0, h = 0]] = [thirds(across), thirds(down)];
      const blades = [
        piece([a, c], [e, f]),
        piece([c, d], [e, g]),
        piece([b, d], [g, h]),
        piece([a, b], [f, h]),
      ];
      boxes.splice(at, 1, ...blades, piece([b, c], [f, g]));
    } else if (across[1] - across[0] > 1) {
      const cut = across[0] + 1 + random(across[1] - across[0] - 1);
      boxes.splice(at, 1, piece([across[0], cut]), piece([cut, across[1]]));
    }
  }
  const rules = boxes
    .map((box) => ({ box, order: random(1e9) }))
    .sort((a, b) => a.order - b.order)
    .map(({ box }, at) => ({
      id: `rule${at}`,
      when: conditions.map((condition, axis) => cellOf(condition, box[axis] ?? [0, 0])),
      then: [`"band ${random(9)}"`],
    }));
  return { name: 'Generated', hitPolicy: 'unique', conditions, outcomes: [{ name: 'Band' }], rules };
}

/** Rules that each test three yes-or-no conditions at random, which leaves a gap in countless pieces. */
export function tangledTable({ rules: count, conditions: width, seed }: Shape): TableContent {
  const random = seeded(seed);
  const conditions = Array.from({ length: width }, (_, at): Condition => ({
    name: `c${at + 1}`,
    type: 'boolean',
  }));
  const rules = Array.from({ length: count }, (_, at) => {
    const when = conditions.map(() => '-');
    while (when.filter((cell) => cell !== '-').length < 3) when[random(width)] = String(random(2) === 0);
    return { id: `rule${at}`, when, then: ['"yes"'] };
  });
  return { name: 'Tangled', hitPolicy: 'any', conditions, outcomes: [{ name: 'Band' }], rules };
}

const xml = (text: string): string => text.replaceAll('<', '&lt;').replaceAll('>', '&gt;');
const FEEL_TYPES = {
  boolean: 'boolean',
  enum: 'string',
  text: 'string',
  integer: 'integer',
  decimal: 'number',
  date: 'date',
  duration: 'dayTimeDuration',
  time: 'time',
};

export function asDmn({ name, conditions, rules }: TableContent): string {
  const entry = (tag: string) => (text: string) => `\n    <${tag}><text>${xml(text)}</text></${tag}>`;
  const inputs = conditions.map(({ name: label, type }) => {
    const values = type === 'enum' ? entry('inputValues')(NAMES.map((value) => `"${value}"`).join()) : '';
    return `<input><inputExpression typeRef="${FEEL_TYPES[type]}"><text>${label}</text></inputExpression>${values}</input>`;
  });
  const body = rules.map(
    ({ id, when, then }) =>
      `<rule id="${id}">${[...when.map(entry('inputEntry')), ...then.map(entry('outputEntry'))].join('')}\n</rule>`,
  );
  return `<definitions xmlns="https://www.omg.org/spec/DMN/20230324/MODEL/"><decision name="${name}"><decisionTable>
${[...inputs, '<output/>', ...body].join('\n')}</decisionTable></decision></definitions>`;
}

export function asCsv({ conditions, rules }: TableContent): string {
  const rows = [
    [...conditions.map(({ name }) => name), 'Band'],
    ...rules.map(({ when, then }) => [...when, ...then]),
  ];
  return rows.map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join()).join('\n');
}
