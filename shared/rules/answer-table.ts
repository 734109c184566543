import { acceptAlong } from '../basis/column-claims';
import { Failure } from '../contract/failure';
import { newId } from '../story/ids';
import { notRejected, type Stamp } from '../story/item';
import type { Story } from '../story/story';
import type { Rule, Table } from '../story/table';
import { analyseTable } from '../tables/analyse';
import type { Column } from '../tables/column';
import { findTableQuestion, type Conflict, type TableQuestion } from '../tables/column-questions';
import { compareWithScenarios } from '../tables/in-step';
import { outcomeKey } from '../tables/outcomes';
import { answerOf, notAsked, settleColumn, type Settlement } from '../tables/settle';
import { addScenarios } from '../tables/table-scenarios';
import { giveUpCases, vouchForScenarios } from './give-up-cases';
import { splitCases, type Depends } from './split-cases';

export interface TableAnswer extends Settlement {
  /** The id of the column that applies, in a conflict. */
  winner?: string;
  /** The answer holds for every gap of the table. */
  everythingElse?: boolean;
  depends?: Depends;
}

const blank = ({ outcomes }: Table, when: string[], id = newId()): Rule => ({
  id,
  when,
  then: outcomes.map(() => ''),
});
const sameOutcome = (one: Rule, other: Rule): boolean =>
  !one.closed &&
  !other.closed &&
  one.then.every((cell, at) => outcomeKey(cell) === outcomeKey(other.then[at]));

/** One “otherwise” column for all these gaps. The others get a blank column each, which keeps them open. */
function settleTogether(
  story: Story,
  table: Table,
  columns: Column[],
  answer: Settlement,
  stamp: Stamp,
): void {
  const rest = {
    id: newId(),
    when: table.conditions.map(() => 'otherwise'),
    ...answerOf(table, answer, stamp),
  };
  const ids = new Set(columns.map(({ id }) => id));
  const others = analyseTable(table).unspecified.filter(({ id, rule }) => !ids.has(id) && !rule);
  for (const { id } of columns.filter(({ rule }) => rule)) settleColumn(story, id, answer, stamp);
  if (columns.some(({ rule }) => !rule))
    table.rules.push(...others.map(({ cells, id }) => blank(table, cells, id)), rest);
}

function settleConflict(
  story: Story,
  table: Table,
  { overlap, sides }: Conflict,
  answer: TableAnswer,
  stamp: Stamp,
): void {
  const rules = sides.map(({ rule }) => rule);
  const chosen = rules.find(({ id }) => id === answer.winner);
  if (answer.winner && !chosen)
    throw new Failure('invalid-input', `Column ${answer.winner} is not part of this conflict.`);
  const given = chosen ?? { id: newId(), when: overlap.cells, ...answerOf(table, answer, stamp) };
  const winner = rules.find((rule) => rule === given || sameOutcome(rule, given));
  for (const loser of rules.filter((rule) => rule !== winner))
    giveUpCases(story, table, loser, overlap.cells, stamp, winner?.claim);
  if (!winner) return void table.rules.push(given);
  for (const claim of story.claims) if (claim.id === winner.claim) acceptAlong(claim, stamp);
  const { missing } = compareWithScenarios(story, table);
  if (table.ofClaims && missing.some((number) => table.rules[number - 1]?.id === winner.id))
    addScenarios(story, table, [winner.id], stamp);
}

/** Splits open cases, which now belong to `holders` if to any column. */
function splitOpen(
  story: Story,
  table: Table,
  cells: string[],
  holders: string[],
  depends: Depends,
  stamp: Stamp,
): void {
  const parts = splitCases(table, cells, depends);
  for (const holder of table.rules.filter(({ id }) => holders.includes(id)))
    giveUpCases(story, table, holder, cells, stamp);
  for (const { when, outcome } of parts)
    table.rules.push({
      ...blank(table, when),
      ...(outcome && answerOf(table, { kind: 'answered', outcomes: [outcome] }, stamp)),
    });
}

/** A decided column keeps the cases that get no other outcome. */
function splitDecided(story: Story, table: Table, column: Rule, depends: Depends, stamp: Stamp): void {
  const others = new Set(table.rules.flatMap(({ id }) => (id === column.id ? [] : id)));
  const added = splitCases(table, column.when, depends)
    .flatMap(({ when, outcome }): Rule | [] =>
      outcome
        ? { id: newId(), when, ...answerOf(table, { kind: 'answered', outcomes: [outcome] }, stamp) }
        : [],
    )
    .filter((rule) => !sameOutcome(rule, column));
  if (added.length === 0)
    throw new Failure('invalid-input', 'Give another outcome for at least one of the cases.');
  for (const { when } of added)
    for (const piece of table.rules.filter(({ id }) => !others.has(id)))
      giveUpCases(story, table, piece, when, stamp);
  table.rules.push(...added);
}

function settleQuestion(
  story: Story,
  table: Table,
  question: TableQuestion,
  answer: TableAnswer,
  stamp: Stamp,
): void {
  const { depends, everythingElse } = answer;
  if (question.kind === 'conflict') {
    if (everythingElse)
      throw new Failure('invalid-input', 'This is a conflict, and “everything else” answers gaps.');
    const holders = question.sides.map(({ rule }) => rule.id);
    if (depends) splitOpen(story, table, question.overlap.cells, holders, depends, stamp);
    else settleConflict(story, table, question, answer, stamp);
  } else if (answer.winner)
    throw new Failure('invalid-input', 'This is a gap, so there is no column to choose.');
  else if (depends) {
    if (question.kind === 'gaps' || everythingElse)
      throw new Failure('invalid-input', `Split one case at a time. “amigos table ${story.id}” lists them.`);
    const { cells, rule = 0 } = question.column;
    splitOpen(story, table, cells, [table.rules[rule - 1]?.id ?? ''], depends, stamp);
  } else if (everythingElse) settleTogether(story, table, analyseTable(table).unspecified, answer, stamp);
  else if (question.kind === 'gaps') settleTogether(story, table, question.columns, answer, stamp);
  else settleColumn(story, question.id, answer, stamp);
}

/** Answers what a table asks under this id, or splits the decided column that has it. Changes `story` in place. */
export function answerTable(story: Story, id: string, answer: TableAnswer, stamp: Stamp): void {
  const said = new Map(story.claims.map((claim) => [claim.id, claim.text]));
  const found = findTableQuestion(story, id);
  const table =
    found?.table ?? notRejected(story.tables).find(({ rules }) => rules.some((rule) => rule.id === id));
  const column = table?.rules.find((rule) => rule.id === id);
  if (found) settleQuestion(story, found.table, found.question, answer, stamp);
  else if (table && column && answer.depends) splitDecided(story, table, column, answer.depends, stamp);
  else throw notAsked(story, id);
  if (table?.ofClaims) vouchForScenarios(story, table, said);
}
