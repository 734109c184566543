import { notRejected } from '../story/item';
import { isOpen, type Question } from '../story/question';
import type { Story } from '../story/story';
import type { Table } from '../story/table';

/** Stands for who rejected a question, when a table asks it instead. */
const A_TABLE = 'a table';

const tableFor = ({ tables }: Story, { id, topic }: Question): Table | undefined =>
  notRejected(tables).find(({ replaces = [] }) => replaces.some((name) => name === id || name === topic));

export const isReplacedByTable = ({ state, decided }: Question): boolean =>
  state === 'rejected' && decided?.by === A_TABLE;

/** Sets aside each untouched question that a table asks in its place, and opens it again once that table is gone. */
export function giveWayToTables(story: Story): void {
  for (const question of story.questions) {
    const table = tableFor(story, question);
    if (table && isOpen(question) && question.follows) {
      const why = `The table “${table.name}” asks this, with its exact case`;
      const decided = { by: A_TABLE, at: new Date().toISOString(), why };
      Object.assign(question, { state: 'rejected', follows: undefined, decided });
    } else if (!table && isReplacedByTable(question))
      Object.assign(question, { state: 'proposed', follows: true, decided: undefined });
  }
}
