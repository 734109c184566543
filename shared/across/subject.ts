import { collects } from '../tables/find-overlaps';
import { join, type Joined, type Piece } from './join';
import { isGeneral, type Names } from './names';
import { outcomeValue, type OutcomeValue } from './outcome-value';
import type { StoryTable } from './story-table';

/** One outcome of one table. */
export interface Claimant {
  source: StoryTable;
  outcome: number;
}

export interface Ruling extends Piece {
  value: OutcomeValue;
}

export interface Member extends Claimant, Joined {
  /** The pieces that give the outcome a value. */
  rulings: Ruling[];
  /** Its outcomes add up, where several rules match. */
  collects: boolean;
}

/** One thing that is decided, such as the late fee, with every table that decides it. */
export interface Subject {
  key: string;
  name: string;
  members: Member[];
}

export const outcomeName = ({ source, outcome }: Claimant): string =>
  source.table.outcomes[outcome]?.name ?? '';

/** Under a general heading, a table is a subject of its own. */
export function subjectKey(claimant: Claimant, names: Names): string {
  const { source, outcome } = claimant;
  const name = outcomeName(claimant);
  return isGeneral(name) ? `${source.story.id}/${source.table.id}/${outcome + 1}` : names.keyOf(name);
}

export function claimantsIn(source: StoryTable): Claimant[] {
  return source.table.outcomes.map((_, outcome) => ({ source, outcome }));
}

export function subjectName(claimant: Claimant, names: Names): string {
  const { name, outcomes } = claimant.source.table;
  const heading = outcomeName(claimant);
  if (!isGeneral(heading)) return names.preferred(heading);
  return outcomes.length > 1 ? `${name}: ${heading}` : name;
}

/** `claimants` must not be empty. */
export function subjectOf(claimants: Claimant[], names: Names): Subject {
  const joined = join(
    claimants.map(({ source }) => source.table),
    names,
  );
  const values = new Map<string | undefined, OutcomeValue>();
  const members = claimants.map(({ source, outcome }, at): Member => {
    const table = joined[at] as Joined;
    const rulings = table.pieces.flatMap((piece): Ruling | [] => {
      if (piece.rule.state !== 'decided') return [];
      const cell = piece.rule.rule.then[outcome];
      const value = values.get(cell) ?? outcomeValue(cell);
      values.set(cell, value);
      return { rule: piece.rule, box: piece.box, value };
    });
    return { ...table, source, outcome, rulings, collects: collects(table.compiled) };
  });
  const first = claimants[0] as Claimant;
  return { key: subjectKey(first, names), name: subjectName(first, names), members };
}
