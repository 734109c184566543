import type { TableContent } from '../story/table';
import { plural } from '../text/plural';
import { countAtoms, covers } from './atoms';
import { isEmpty, side, type Box } from './boxes';
import { describer, type Column, type Describer, type Region } from './column';
import { compile, hidingRules, type Compiled, type CompiledRule, type Problem } from './compile';
import { listInWords, type Value } from './describe-atoms';
import { findDeadRules, findOverlaps } from './find-overlaps';
import { findUnspecified } from './find-unspecified';

export interface Overlap extends Region {
  /** 1-based. */
  rules: [number, number];
  /** The outcomes differ, and the hit policy does not say which applies. */
  conflict: boolean;
}

export interface DeadRule {
  /** 1-based. */
  rule: number;
  message: string;
  /** A combination that it matches in vain; null when it matches none. */
  example: Record<string, Value> | null;
}

export interface Analysis {
  unspecified: Column[];
  overlaps: Overlap[];
  neverFire: DeadRule[];
  /** Cells that cannot be read. What is reported holds whatever they mean, but more may hide behind them. */
  problems: Problem[];
  /** What the limits kept out of this analysis, in sentences. */
  leftOut: string[];
  /** Whether every unspecified combination and every conflict is listed. */
  complete: boolean;
  /** The share of the combinations that the table tells apart which are decided or closed; null when unknown. */
  decided: number | null;
  /** Advice for a table that has outgrown one story. */
  split: string | null;
}

export const LIMITS = { rules: 10_000, conditions: 50, cells: 200_000, columns: 5_000, overlaps: 5_000 };
const FULL_EFFORT = 3_000_000;
const READABLE = { conditions: 6, columns: 24 };

const count = (number: number): string => number.toLocaleString('en');

function tooLarge({ rules, conditions }: TableContent): string | undefined {
  const sizes = {
    rules: rules.length,
    conditions: conditions.length,
    cells: rules.length * conditions.length,
  };
  for (const name of ['rules', 'conditions', 'cells'] as const) {
    if (sizes[name] > LIMITS[name])
      return `Nothing was analysed: the table has ${count(sizes[name])} ${name}, and the limit is ${count(LIMITS[name])}.`;
  }
  return undefined;
}

function shareOf({ axes }: Compiled, box: Box): number {
  return box.reduce((share, atoms, at) => (share * countAtoms(atoms)) / (axes[at]?.size ?? 1), 1);
}

function describeDead(compiled: Compiled, dead: CompiledRule, describe: Describer): DeadRule {
  const rule = dead.at + 1;
  const impossible = compiled.axes.find((_, at) => side(dead.box, at).length === 0)?.condition.name;
  if (isEmpty(dead.box))
    return {
      rule,
      message: `Rule ${rule} can never apply: no possible value of ${impossible} fits it.`,
      example: null,
    };
  const hiding = hidingRules(compiled, dead).map(({ at }) => String(at + 1));
  const named = hiding.length > 5 ? [...hiding.slice(0, 4), `${hiding.length - 4} more`] : hiding;
  const others = hiding.length === 1 ? `rule ${hiding[0]} takes` : `rules ${listInWords(named, 'and')} take`;
  const message = `Rule ${rule} can never apply: ${others} all of its cases.`;
  return { rule, message, example: describe.region(dead.box).example };
}

function splitAdvice({ axes, rules, space }: Compiled, open: number): string | null {
  const columns = rules.length + open;
  if (axes.length <= READABLE.conditions && columns <= READABLE.columns) return null;
  const spanning = (at: number): number =>
    rules.filter(({ box }) => covers(side(box, at), side(space, at))).length;
  const [best] = axes
    .map((axis, at) => ({ axis, spanning: spanning(at) }))
    .filter(({ axis }) => axis.size > 1 && axis.size <= 6)
    .sort((a, b) => a.spanning - b.spanning);
  const size = `${plural(axes.length, 'condition')} and ${plural(columns, 'column')}`;
  return `${size} are a lot for one story. Consider splitting it${best ? ` by ${best.axis.condition.name}` : ''}.`;
}

/** Analyses afresh. Each search stops after `effort` steps, and the result then says what is missing. */
export function analyseWithin(table: TableContent, effort = FULL_EFFORT): Analysis {
  const refusal = tooLarge(table);
  if (refusal) {
    const nothing = {
      unspecified: [],
      overlaps: [],
      neverFire: [],
      problems: [],
      decided: null,
      split: null,
    };
    return { ...nothing, leftOut: [refusal], complete: false };
  }
  const compiled = compile(table);
  const describe = describer(compiled);
  // The pieces are merged afterwards, so the search may find more of them than are ever listed.
  const pieces = Math.min(LIMITS.columns * 2, effort / 100);
  const open = findUnspecified(compiled, { steps: effort }, Math.floor(pieces));
  const overlaps = findOverlaps(
    compiled,
    { steps: effort / 2 },
    Math.floor(Math.min(LIMITS.overlaps, pieces)),
    open.crowded,
  );
  const { dead, complete: allDead } = findDeadRules(compiled, { steps: effort / 2 });

  const listed = open.gaps.slice(0, LIMITS.columns);
  const allGaps = open.complete && listed.length === open.gaps.length;
  const leftOut: string[] = [];
  if (!allGaps) {
    leftOut.push(
      listed.length > 0
        ? `The gap is in too many pieces to list. Beyond the ${plural(listed.length, 'column')} here, there may be many more.`
        : 'The rules interlock too much to search to the end. No gap was found, but there may be one.',
    );
  }
  if (!overlaps.complete) {
    const rest = overlaps.allConflicts ? 'None of the rest is a conflict.' : 'The rest may hold conflicts.';
    leftOut.push(`Only ${plural(overlaps.pairs.length, 'overlap')} are listed. ${rest}`);
  }
  if (!allDead) leftOut.push('Not every rule was checked for whether it can ever apply.');

  const { problems } = compiled;
  const undecided = (): number => open.gaps.reduce((sum, { box }) => sum + shareOf(compiled, box), 0);
  return {
    unspecified: listed.map(({ box, blank }) => describe.column(box, blank)),
    overlaps: overlaps.pairs.map(({ first, second, box, conflict }) => ({
      rules: [first.at + 1, second.at + 1],
      conflict,
      ...describe.region(box),
    })),
    neverFire: dead.map((rule) => describeDead(compiled, rule, describe)),
    problems,
    leftOut,
    complete: allGaps && overlaps.allConflicts && problems.length === 0,
    decided: open.complete && problems.length === 0 ? Math.max(0, 1 - undecided()) : null,
    split: splitAdvice(compiled, listed.filter(({ blank }) => !blank).length),
  };
}

const REMEMBERED = 8;
// A backlog's tables are the same objects from one listing to the next; one that was just saved is only equal.
const byTable = new WeakMap<TableContent, { key: string; analysis: Analysis }>();
const recent = new Map<string, Analysis>();

/** Finds what a table leaves open or says twice. The result is shared between callers: do not change it. */
export function analyseTable(table: TableContent): Analysis {
  const key = JSON.stringify(table);
  const known = byTable.get(table);
  const analysis = known?.key === key ? known.analysis : (recent.get(key) ?? analyseWithin(table));
  byTable.set(table, { key, analysis });
  recent.delete(key);
  recent.set(key, analysis);
  if (recent.size > REMEMBERED) recent.delete(recent.keys().next().value as string);
  return analysis;
}

/** "75% decided". Rounding never turns an open table into a finished one. */
export function describeDecided({ decided, unspecified }: Analysis): string | undefined {
  if (decided === null) return undefined;
  return `${Math.min(Math.round(decided * 100), unspecified.length > 0 ? 99 : 100)}% decided`;
}
