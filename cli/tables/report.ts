import type { Condition } from '../../shared/story/table';
import { describeDecided, type Analysis } from '../../shared/tables/analyse';
import type { Region } from '../../shared/tables/column';
import type { Problem } from '../../shared/tables/compile';
import { TYPE_NAMES } from '../../shared/tables/infer-condition';
import { describeOutcomes } from '../../shared/tables/outcomes';
import type { FoundTable } from '../../shared/tables/read-grid';
import { plural } from '../../shared/text/plural';

/** A table from a file or from a story. */
export type Source = Pick<FoundTable, 'table' | 'notes'> &
  Partial<FoundTable> & { file?: string; story?: string };
type Result = Source & { analysis: Analysis };

const MOST_SHOWN = 50;

export function statusOf({ analysis: { unspecified, overlaps, problems, complete } }: Result): 0 | 1 | 2 {
  if (problems.length > 0) return 2;
  if (unspecified.length > 0 || overlaps.some(({ conflict }) => conflict)) return 1;
  return complete ? 0 : 2;
}

export function problemsOf({
  table,
  analysis,
  file,
  lineOf,
}: Result): (Problem & { file?: string; line?: number })[] {
  return analysis.problems.map((problem) => {
    const condition = table.conditions.findIndex(({ name }) => name === problem.condition);
    return { ...problem, file, line: lineOf?.((problem.rule ?? 0) - 1, condition) };
  });
}

export function tableJson(result: Result): unknown {
  const { table, analysis, notes } = result;
  return {
    name: table.name,
    hitPolicy: table.hitPolicy,
    conditions: table.conditions.map(({ name, type, domain = null }) => ({ name, type, domain })),
    outcomes: table.outcomes.map(({ name }) => name),
    rules: table.rules.length,
    decided: analysis.decided,
    complete: analysis.complete,
    unspecified: analysis.unspecified.map(({ id, question, when, example }) => ({
      id,
      question,
      when,
      example,
    })),
    overlaps: analysis.overlaps.map(({ rules, conflict, when, example }) => ({
      rules,
      conflict,
      when,
      example,
    })),
    neverFire: analysis.neverFire,
    problems: problemsOf(result),
    leftOut: analysis.leftOut,
    notes: analysis.split ? [...notes, analysis.split] : notes,
  };
}

const forExample = (example: Region['example']): string =>
  `    For example: ${Object.entries(example)
    .map(([name, value]) => `${name} = ${JSON.stringify(value)}`)
    .join(', ')}`;

function section<T>(title: string, items: T[], lines: (item: T) => string[]): string[] {
  if (items.length === 0) return [];
  const more =
    items.length > MOST_SHOWN ? [`  … and ${items.length - MOST_SHOWN} more, which --json lists.`] : [];
  return ['', `${title} (${items.length})`, ...items.slice(0, MOST_SHOWN).flatMap(lines), ...more];
}

function describeCondition({ name, type, domain }: Condition): string {
  const values = domain && domain.length > 80 ? `${domain.slice(0, 79)}…` : domain;
  return `${name} (${TYPE_NAMES[type]}${values ? `: ${values}` : ''})`;
}

export function tableText({ table, analysis, notes, story }: Result): string {
  const { unspecified, overlaps, neverFire, leftOut, problems, complete, split } = analysis;
  const conflicts = overlaps.filter(({ conflict }) => conflict);
  const outcome = (rule: number): string => `“${describeOutcomes(table, table.rules[rule - 1]?.then ?? [])}”`;
  const where = ({ situation }: Region): string => (situation ? ` when ${situation}` : '');
  const facts = [
    plural(table.rules.length, 'rule'),
    `hit policy ${table.hitPolicy}`,
    describeDecided(analysis),
  ];
  const remarks = [
    ...(complete && unspecified.length + conflicts.length === 0
      ? ['Every combination is decided, and no rules conflict.']
      : []),
    ...(problems.length > 0
      ? [`${plural(problems.length, 'cell')} cannot be read, so there may be more gaps and conflicts.`]
      : []),
    ...leftOut,
    ...notes,
    ...(split && story ? [split] : []),
    ...(story && unspecified.length > 0 ? ['Settle a column with “amigos answer ID”.'] : []),
  ];
  return [
    `${table.name}: ${facts.filter(Boolean).join(', ')}`,
    `  When  ${table.conditions.map(describeCondition).join('\n        ')}`,
    `  Then  ${table.outcomes.map(({ name }) => name).join(', ')}`,
    ...section('Not specified', unspecified, ({ id, question, example }) => [
      `  ${story ? `${id}  ` : ''}${question}`,
      forExample(example),
    ]),
    ...section('Conflicts', conflicts, (overlap) => [
      `  Rules ${overlap.rules.join(' and ')} disagree${where(overlap)}: ${overlap.rules.map(outcome).join(' or ')}?`,
      forExample(overlap.example),
    ]),
    ...section(
      'Overlaps without conflict',
      overlaps.filter(({ conflict }) => !conflict),
      (overlap) => [
        `  Rules ${overlap.rules.join(' and ')} both match${where(overlap)}.`,
        forExample(overlap.example),
      ],
    ),
    ...section('Never apply', neverFire, ({ message, example }) => [
      `  ${message}`,
      ...(example ? [forExample(example)] : []),
    ]),
    ...(remarks.length > 0 ? ['', ...remarks] : []),
  ].join('\n');
}
