import type { Closed, Rule, TableContent } from '../story/table';
import { unquote } from './literals';
import { fold } from './read-cell';

export const NOT_SPECIFIED = 'Not specified';

export const CLOSED_NAMES: Record<Closed['as'], string> = {
  impossible: 'Impossible',
  'out-of-scope': 'Out of scope',
  deferred: 'Deferred',
};

const UNDECIDED = /^(not specified|unspecified|undecided|to be decided|tbd|tbc|todo|\?+)\.?$/i;

/** An outcome as a person reads it: a FEEL string loses its quotation marks. */
export function outcomeText(cell: string | undefined): string {
  const text = cell?.trim() ?? '';
  return unquote(text) ?? text;
}

/** An empty outcome beside a filled one means "nothing"; "Not specified" in any of them leaves the rule open. */
export function isDecided({ then, closed }: Pick<Rule, 'then' | 'closed'>): boolean {
  if (closed) return false;
  return then.some((cell) => cell.trim() !== '') && !then.some((cell) => UNDECIDED.test(outcomeText(cell)));
}

/** Equal for outcomes that only differ in spelling, such as 5 and 5.0, or Retry and retry. */
export function outcomeKey(cell: string | undefined): string {
  const text = outcomeText(cell);
  return /^-?\d{1,15}(\.\d+)?$/.test(text) ? String(Number(text)) : fold(text).replace(/\s+/g, ' ');
}

/** The outcomes of a rule in a few words. */
export function describeOutcomes({ outcomes }: TableContent, then: string[]): string {
  if (outcomes.length === 1) return outcomeText(then[0]);
  return outcomes
    .flatMap(({ name }, at) => (outcomeText(then[at]) ? `${name}: ${outcomeText(then[at])}` : []))
    .join('; ');
}

/** The outcomes that the table already uses or allows, one list of cells each. */
export function outcomeChoices({ outcomes, rules }: TableContent): string[][] {
  const allowed = outcomes.length === 1 ? (outcomes[0]?.values ?? []).map((value) => [value]) : [];
  const choices = new Map<string, string[]>();
  for (const then of [...rules.filter(isDecided).map((rule) => rule.then), ...allowed]) {
    const key = then.map(outcomeKey).join('\n');
    if (!choices.has(key)) choices.set(key, then.map(outcomeText));
  }
  const only = choices.size === 1 && outcomes.length === 1 ? [...choices.values()][0]?.[0] : undefined;
  const opposite = oppositeOf(only ?? '');
  return [...choices.values(), ...(opposite ? [[opposite]] : [])];
}

const OPPOSITES = ['yes', 'no', 'Yes', 'No', 'true', 'false', 'True', 'False', 'TRUE', 'FALSE', 'Y', 'N'];

export const oppositeOf = (answer: string): string | undefined => OPPOSITES[OPPOSITES.indexOf(answer) ^ 1];

export function describeClosed({ as, reason }: Closed): string {
  return reason ? `${CLOSED_NAMES[as]}: ${reason}` : CLOSED_NAMES[as];
}

/** The reverse of `describeClosed`. "Deferred" alone is an ordinary outcome, as of a loan application. */
export function readClosed(cell: string): Closed | undefined {
  const match = /^(impossible|out[ -]of[ -]scope|deferred(?=:))(?:\s*[:–—]\s*(.*)| \((.*)\))?$/is.exec(
    cell.trim(),
  );
  if (!match?.[1]) return undefined;
  return {
    as: match[1].toLowerCase().replaceAll(' ', '-') as Closed['as'],
    reason: match[2] ?? match[3] ?? '',
  };
}
