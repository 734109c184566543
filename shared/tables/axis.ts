import type { Condition } from '../story/table';
import { atomsBetween, membership, minus, unionOf, type Atoms } from './atoms';
import { fold, readCell, type Cell } from './read-cell';
import type { OrderedType, Range } from './read-ranges';
import { scaleOf, type Scale } from './scale';

/** A place on the number line: just before `value`, or just after it. */
export interface Edge {
  value: number;
  after: boolean;
  /** Between whole numbers an edge has two names, "after 17" and "before 18". These are the ones in use. */
  namedBelow?: boolean;
  namedAbove?: boolean;
}

export interface Stretch {
  from: Edge;
  to: Edge;
}

export type Reading = { atoms: Atoms; otherwise?: boolean; fault?: string };

interface Common {
  condition: Condition;
  all: Atoms;
  size: number;
  /** What each of the cells stands for. One that cannot be read stands for everything. */
  readings: Map<string, Reading>;
  domainFault?: string;
}

/** An open axis has one more atom than values, for every text that no cell names. */
export type NamedAxis = Common & { kind: 'named'; values: string[]; open: boolean };
export type OrderedAxis = Common & {
  kind: 'ordered';
  type: OrderedType;
  stretches: Stretch[];
  /** The stretches that do not touch the one before, since the domain leaves something out. */
  holes: number[];
  scale: Scale;
};
export type Axis = NamedAxis | OrderedAxis;

function readingOf(cell: Cell, all: Atoms, atomsOf: () => Atoms | string): Reading {
  if (cell.kind === 'unreadable') return { atoms: all, fault: cell.reason };
  if (!('negated' in cell)) return { atoms: all, otherwise: cell.kind === 'otherwise' };
  const atoms = atomsOf();
  if (typeof atoms === 'string') return { atoms: all, fault: atoms };
  return { atoms: cell.negated ? minus(all, atoms) : atoms };
}

function namedAxis(condition: Condition, texts: string[]): NamedAxis {
  const { type } = condition;
  const domain = readCell(type === 'boolean' ? 'true, false' : (condition.domain ?? ''), type);
  const listed = domain.kind === 'values' && !domain.negated ? domain.values : undefined;
  const excluded = domain.kind === 'values' && domain.negated ? domain.values : [];
  const namesIn = (cell: Cell): { text: string; quoted: boolean }[] =>
    cell.kind === 'values' ? cell.values : [];
  const declared = listed ?? texts.flatMap((text) => namesIn(readCell(text, type)));
  const known = new Set(type === 'boolean' ? [] : declared.map(({ text }) => fold(text)));
  const cells = texts.map((text) => [text, readCell(text, type, known)] as const);

  const values: string[] = [];
  const [exact, folded] = [new Map<string, number>(), new Map<string, number>()];
  const indexOf = ({ text, quoted }: (typeof declared)[number]): number | undefined =>
    exact.get(text) ?? (quoted ? undefined : folded.get(fold(text)));
  const ruledOut = new Set(excluded.map(({ text }) => text));
  for (const value of listed ?? cells.flatMap(([, cell]) => namesIn(cell))) {
    if (indexOf(value) !== undefined || ruledOut.has(value.text)) continue;
    exact.set(value.text, values.length);
    if (!folded.has(fold(value.text))) folded.set(fold(value.text), values.length);
    values.push(value.text);
  }

  const open = !listed && (type === 'text' || values.length === 0);
  const size = values.length + Number(open);
  const all = atomsBetween(0, size);
  const atomsOf = (cell: Cell): Atoms | string => {
    const atoms: Atoms[] = [];
    for (const value of namesIn(cell)) {
      const at = indexOf(value);
      if (at !== undefined) atoms.push([at, at + 1]);
      else if (listed && !value.quoted) return `is not among its values (${values.slice(0, 12).join(', ')}).`;
    }
    return unionOf(atoms);
  };
  const readings = new Map(cells.map(([text, cell]) => [text, readingOf(cell, all, () => atomsOf(cell))]));
  const domainFault = domain.kind === 'unreadable' ? domain.reason : undefined;
  return { kind: 'named', condition, all, size, readings, domainFault, values, open };
}

function edgeOf(value: number, after: boolean, { grain, least, end }: Scale): Edge {
  if (value < least || value >= end) return { value: value < least ? least : end, after: false };
  if (!Number.isFinite(value)) return { value, after: false };
  if (!grain) return { value, after };
  const exact = Number.isInteger(value / grain);
  return after
    ? { value: (Math.floor(value / grain) + 1) * grain, after: false, namedBelow: exact }
    : { value: Math.ceil(value / grain) * grain + 0, after: false, namedAbove: exact };
}

function orderedAxis(condition: Condition, type: OrderedType, texts: string[]): OrderedAxis {
  const domain = readCell(condition.domain ?? '', type);
  const cells = texts.map((text) => [text, readCell(text, type)] as const);
  const ranged = [domain, ...cells.map(([, cell]) => cell)].filter((cell) => cell.kind === 'ranges');
  const scale = scaleOf(type, ranged);

  const edges = new Map<string, Edge>();
  const intern = (value: number, after: boolean): Edge => {
    const edge = edgeOf(value, after, scale);
    const key = `${edge.value}${edge.after ? '+' : ''}`;
    const known = edges.get(key) ?? edge;
    edges.set(key, known);
    known.namedBelow ||= edge.namedBelow;
    known.namedAbove ||= edge.namedAbove;
    return known;
  };
  const spans = new Map<Range, Stretch>();
  for (const range of ranged.flatMap(({ ranges }) => ranges))
    spans.set(range, { from: intern(range.low, range.lowOpen), to: intern(range.high, !range.highOpen) });
  intern(-Infinity, false);
  intern(Infinity, false);
  const sorted = [...edges.values()].sort((a, b) => a.value - b.value || Number(a.after) - Number(b.after));

  // Counts stretches up to each edge: at first all of them, then only those inside the domain.
  const position = new Map(sorted.map((edge, at) => [edge, at]));
  const atomsOf = (cell: Cell): Atoms =>
    unionOf(
      (cell.kind === 'ranges' ? cell.ranges : []).map((range) => {
        const { from, to } = spans.get(range) as Stretch;
        return atomsBetween(position.get(from) ?? 0, position.get(to) ?? 0);
      }),
    );
  const everything = atomsBetween(0, sorted.length - 1);
  const allowed = readingOf(domain, everything, () => atomsOf(domain));
  const inside = membership(allowed.atoms.length > 0 ? allowed.atoms : everything, sorted.length);
  const stretches: Stretch[] = [];
  sorted.forEach((from, at) => {
    position.set(from, stretches.length);
    if (inside[at]) stretches.push({ from, to: sorted[at + 1] as Edge });
  });

  const checked = (cell: Cell): Atoms | string =>
    (cell.kind === 'ranges' && scale.misfit(cell)) || atomsOf(cell);
  const all = atomsBetween(0, stretches.length);
  return {
    ...{ kind: 'ordered', condition, type, all, size: stretches.length, stretches, scale },
    readings: new Map(cells.map(([text, cell]) => [text, readingOf(cell, all, () => checked(cell))])),
    holes: stretches.flatMap(({ from }, at) => (at > 0 && stretches[at - 1]?.to !== from ? at : [])),
    domainFault: allowed.atoms.length === 0 ? 'leaves no value at all.' : allowed.fault,
  };
}

/** Cuts a condition's values into the atoms that these cells tell apart. */
export function buildAxis(condition: Condition, cells: string[]): Axis {
  const { type } = condition;
  const texts = [...new Set(cells)];
  return type === 'boolean' || type === 'enum' || type === 'text'
    ? namedAxis(condition, texts)
    : orderedAxis(condition, type, texts);
}
