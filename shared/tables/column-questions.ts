import { notRejected } from '../story/item';
import type { Story } from '../story/story';
import type { Rule, Table, TableContent } from '../story/table';
import { quoted } from '../text/plain-text';
import { analyseTable, type Analysis, type Overlap } from './analyse';
import type { Column, Region } from './column';
import { standsAlone } from './column-merge';
import { digest } from './digest';
import { describeClosed, describeOutcomes } from './outcomes';

/** One of the two columns of a conflict. */
export interface Side {
  rule: Rule;
  /** 1-based. */
  number: number;
  outcome: string;
  /** The words of its claim. */
  claim?: string;
}

/** What a table asks the owner. Its id depends on what is asked, so a late answer never lands on another case. */
export type TableQuestion = { id: string; text: string } & (
  | { kind: 'gap'; column: Column }
  | { kind: 'gaps'; columns: Column[] }
  | { kind: 'conflict'; overlap: Overlap; sides: Side[] }
);
export type Conflict = Extract<TableQuestion, { kind: 'conflict' }>;

const MOST_ASKED_APART = 3;
const SEVERAL = /^[<>[(]|^not|,/;

/** One concrete case, where the region is a range of them. */
export function exampleOf({ example, when }: Region): string | undefined {
  if (!Object.values(when).some((tests) => SEVERAL.test(tests))) return undefined;
  const words = (value: unknown): string => (value === true ? 'yes' : value === false ? 'no' : String(value));
  return Object.entries(example)
    .map(([name, value]) => `${name}: ${words(value)}`)
    .join(' · ');
}

/** It lies exactly on a threshold, which is the kind of gap that a blanket answer gets wrong. */
function isBoundary({ conditions }: TableContent, { when }: Column): boolean {
  return Object.values(when).some(
    (tests, at) =>
      !['boolean', 'enum', 'text'].includes(conditions[at]?.type ?? '') &&
      tests !== '-' &&
      !SEVERAL.test(tests),
  );
}

export function conflictsOf(
  { claims }: Pick<Story, 'claims'>,
  table: Table,
  { overlaps }: Analysis = analyseTable(table),
): Conflict[] {
  return overlaps
    .filter(({ conflict }) => conflict)
    .map((overlap) => {
      const sides = overlap.rules.flatMap((number): Side | [] => {
        const rule = table.rules[number - 1];
        if (!rule) return [];
        const outcome = rule.closed ? describeClosed(rule.closed) : describeOutcomes(table, rule.then);
        return { rule, number, outcome, claim: claims.find(({ id }) => id === rule.claim)?.text };
      });
      const id = `uc${digest(JSON.stringify([table.id, overlap.cells, sides.map(({ rule }) => [rule.id, rule.then])]))}`;
      const text = `Which applies${overlap.situation && ` when ${overlap.situation}`}?`;
      return { kind: 'conflict', id, text, overlap, sides };
    });
}

/** Each gap by itself while they are few. Past that, only boundaries and columns that wait for an outcome. */
export function gapsOf(table: Table, { unspecified }: Analysis = analyseTable(table)): TableQuestion[] {
  const apart =
    !table.ofClaims || unspecified.length <= MOST_ASKED_APART
      ? unspecified
      : unspecified.filter((column) => column.rule ?? isBoundary(table, column)).slice(0, MOST_ASKED_APART);
  const columns = apart === unspecified ? [] : unspecified.filter((column) => !apart.includes(column));
  const gaps = (columns.length > 1 ? apart : unspecified).map((column): TableQuestion => ({
    kind: 'gap',
    id: column.id,
    text: column.question,
    column,
  }));
  if (columns.length < 2) return gaps;
  const text = `What should happen in the ${columns.length.toLocaleString('en')} ${gaps.length > 0 ? 'other ' : ''}cases that ${quoted(table.name)} leaves open?`;
  return [...gaps, { kind: 'gaps', id: `ug${digest(columns.map(({ id }) => id).join())}`, text, columns }];
}

export function questionsOf(story: Story, table: Table): TableQuestion[] {
  return standsAlone(table) ? [...conflictsOf(story, table), ...gapsOf(table)] : [];
}

/** Also finds a gap that is asked in a group. */
export function findTableQuestion(
  story: Story,
  id: string,
): { table: Table; question: TableQuestion } | undefined {
  for (const table of notRejected(story.tables).filter(standsAlone)) {
    const column = analyseTable(table).unspecified.find((one) => one.id === id);
    const question: TableQuestion | undefined = column
      ? { kind: 'gap', id, text: column.question, column }
      : questionsOf(story, table).find((one) => one.id === id);
    if (question) return { table, question };
  }
  return undefined;
}

/** The id is that of a table's question, or of one of its columns. */
export function isInTables(story: Story, id: string): boolean {
  const isColumn = notRejected(story.tables).some(({ rules }) => rules.some((rule) => rule.id === id));
  return isColumn || findTableQuestion(story, id) !== undefined;
}

/** The question with all that is needed to answer it, on one line. */
export function describeQuestion(question: TableQuestion): string {
  if (question.kind === 'gaps') return `${question.text} One is when ${question.columns[0]?.situation}.`;
  const example = exampleOf(question.kind === 'gap' ? question.column : question.overlap);
  const sides = question.kind === 'conflict' ? question.sides : [];
  return [
    question.text,
    ...sides.map(
      ({ claim, number, outcome }, at) =>
        `(${at + 1}) ${claim ? `“${claim}”` : `Column ${number}`} gives ${outcome}.`,
    ),
    ...(example ? [`For example: ${example}.`] : []),
  ].join(' ');
}
