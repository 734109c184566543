import type { Rule, TableContent } from '../story/table';
import type { Atoms } from './atoms';
import { buildAxis, type Axis, type Reading } from './axis';
import { meet, type Box, type Unbroken } from './boxes';
import { isDecided, outcomeKey, outcomeText } from './outcomes';
import { FEEL_MARK } from './read-cell';

/** A cell or a domain that cannot be read. */
export interface Problem {
  /** 1-based; null for a domain. */
  rule: number | null;
  condition: string;
  cell: string;
  message: string;
}

export interface CompiledRule {
  rule: Rule;
  /** 0-based. */
  at: number;
  box: Box;
  /** An unreadable rule's box holds all that the rule might cover. */
  state: 'decided' | 'closed' | 'blank' | 'unreadable';
  /** How many of its cells say "otherwise". It gives way to every rule with fewer. */
  otherwise: number;
  /** Equal for equal outcomes. */
  outcome: string;
  /** Each outcome's place in its list of values, or -1. */
  ranks: number[];
}

export interface Compiled {
  table: TableContent;
  axes: Axis[];
  space: Box;
  unbroken: Unbroken;
  rules: CompiledRule[];
  problems: Problem[];
}

function shown(cell: string): string {
  const text = cell.startsWith(FEEL_MARK) ? cell.slice(FEEL_MARK.length) : cell;
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}

type Effect = Pick<CompiledRule, 'state' | 'outcome' | 'ranks'>;

function effectOf(rule: Rule, priorities: string[][]): Effect {
  const then = priorities.map((_, at) => rule.then[at] ?? '');
  return {
    state: isDecided({ then }) ? 'decided' : 'blank',
    // Quoted outcomes come from FEEL, where case counts.
    outcome: then.map((cell) => (cell.startsWith('"') ? outcomeText(cell) : outcomeKey(cell))).join('\n'),
    ranks: then.map((cell, at) => priorities[at]?.indexOf(outcomeKey(cell)) ?? -1),
  };
}

/** Turns each rule into a box. `extra` holds more cells for each condition, which the axes must be able to tell apart. */
export function compile(table: TableContent, extra: string[][] = []): Compiled {
  const problems: Problem[] = [];
  const axes = table.conditions.map((condition, at) =>
    buildAxis(condition, [...table.rules.map(({ when }) => when[at] ?? ''), ...(extra[at] ?? [])]),
  );
  for (const { condition, domainFault } of axes) {
    const cell = shown(condition.domain ?? '');
    const message = `The possible values of ${condition.name}: “${cell}” ${domainFault}`;
    if (domainFault) problems.push({ rule: null, condition: condition.name, cell, message });
  }

  const priorities = table.outcomes.map(({ values = [] }) => values.map(outcomeKey));
  // Thousands of rules share a few outcomes.
  const effects = new Map<string, Effect>();
  const rules = table.rules.map((rule, at): CompiledRule => {
    const before = problems.length;
    const box: Atoms[] = [];
    let otherwise = 0;
    for (let place = 0; place < axes.length; place++) {
      const axis = axes[place] as Axis;
      const text = rule.when[place] ?? '';
      const reading = axis.readings.get(text) as Reading;
      if (reading.otherwise) otherwise += 1;
      if (reading.fault) {
        const { name } = axis.condition;
        const message = `Rule ${at + 1}, ${name}: “${shown(text)}” ${reading.fault}`;
        problems.push({ rule: at + 1, condition: name, cell: shown(text), message });
      }
      box.push(reading.atoms);
    }
    const key = rule.then.join('\0');
    const effect = effects.get(key) ?? effectOf(rule, priorities);
    effects.set(key, effect);
    const state = problems.length > before ? 'unreadable' : rule.closed ? 'closed' : effect.state;
    return { rule, at, box, state, otherwise, outcome: effect.outcome, ranks: effect.ranks };
  });

  // Two ranges far apart usually get different answers, so they are asked apart, unless the table itself lists ranges.
  const unbroken = axes.map(
    ({ kind, readings }) =>
      kind === 'ordered' && [...readings.values()].every(({ atoms }) => atoms.length <= 2),
  );
  return { table, axes, space: axes.map(({ all }) => all), unbroken, rules, problems };
}

/** Whether the table says that `winner` applies where both rules match. */
export function prevails({ table }: Compiled, winner: CompiledRule, loser: CompiledRule): boolean {
  if (winner.otherwise !== loser.otherwise) return winner.otherwise < loser.otherwise;
  if (table.hitPolicy === 'first') return winner.at < loser.at;
  if (table.hitPolicy !== 'priority') return false;
  const at = winner.ranks.findIndex((rank, outcome) => rank !== loser.ranks[outcome]);
  const [high = -1, low = -1] = [winner.ranks[at], loser.ranks[at]];
  return high >= 0 && high < low;
}

/** The rules that take combinations away from this one. */
export function hidingRules(compiled: Compiled, rule: CompiledRule, among = compiled.rules): CompiledRule[] {
  const hides = (other: CompiledRule): boolean =>
    other.state !== 'unreadable' &&
    (prevails(compiled, other, rule) ||
      (other.rule.closed?.as === 'impossible' && !prevails(compiled, rule, other)));
  return among.filter((other) => other !== rule && meet(other.box, rule.box) && hides(other));
}
