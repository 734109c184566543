import { titleOf } from '../story/clause';
import { notRejected } from '../story/item';
import type { Story } from '../story/story';
import type { Table, TableContent } from '../story/table';

/** `amendment`: the story's next wording, which stands beside the approved one until it is approved itself. */
export type Standing = 'approved' | 'amendment' | 'accepted' | 'proposed';

/** A table with its place in the backlog. */
export interface StoryTable {
  story: Story;
  title: string;
  table: Table;
  standing: Standing;
}

/** Tells which table is meant, to a page or a program. */
export interface TableRef {
  story: string;
  title: string;
  table: string;
  name: string;
  standing: Standing;
}

export function refOf({ story, title, table, standing }: StoryTable): TableRef {
  return { story: story.id, title, table: table.id, name: table.name, standing };
}

/** Somebody stands behind it. */
export const isAccepted = ({ standing }: StoryTable): boolean => standing !== 'proposed';

/** Without its title and step wording, which decide nothing. */
function meaningOf({ hitPolicy, conditions, outcomes, rules }: TableContent): string {
  return JSON.stringify([
    hitPolicy,
    conditions.map(({ name, type, domain }) => [name, type, domain]),
    outcomes.map(({ name, values }) => [name, values]),
    rules.map(({ when, then, closed }) => [when, then, closed?.as]),
  ]);
}

/** An approved table whose story has moved on. Its columns keep their origins where they are unchanged. */
function asApproved(content: TableContent & { id: string }, story: Story): Table {
  const working = story.tables.find(({ id }) => id === content.id);
  const cellsOf = ({ when, then }: Table['rules'][number]): string => JSON.stringify([when, then]);
  const unchanged = new Map(working?.rules.map((rule) => [cellsOf(rule), rule.origin]));
  return {
    ...content,
    state: 'accepted',
    origin: { kind: 'stated', quote: '' },
    rules: content.rules.map((rule) => ({ ...rule, origin: unchanged.get(cellsOf(rule)) })),
  };
}

/** The tables by which a story speaks. `approved` holds those of its approval, if it has one. */
export function tablesOf(story: Story, approved?: (TableContent & { id: string })[]): StoryTable[] {
  const title = titleOf(story);
  const working = notRejected(story.tables)
    .filter(({ addsTo }) => !addsTo)
    .map((table): StoryTable => {
      if (table.state === 'proposed') return { story, title, table, standing: 'proposed' };
      if (!approved) return { story, title, table, standing: 'accepted' };
      const isApproved = approved.some(
        (content) => content.id === table.id && meaningOf(content) === meaningOf(table),
      );
      return { story, title, table, standing: isApproved ? 'approved' : 'amendment' };
    });
  const replaced = (approved ?? []).filter(
    ({ id }) => !working.some(({ table, standing }) => table.id === id && standing === 'approved'),
  );
  return [
    ...replaced.map((content): StoryTable => ({
      story,
      title,
      table: asApproved(content, story),
      standing: 'approved',
    })),
    ...working,
  ];
}
