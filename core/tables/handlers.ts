import { findItem } from '../../shared/story/apply-edit';
import { standing } from '../../shared/story/item';
import type { Scenario } from '../../shared/story/story';
import { analyseTable } from '../../shared/tables/analyse';
import { tablesCommands } from '../../shared/tables/commands';
import { settleColumn } from '../../shared/tables/settle';
import { applyTableEdits } from '../../shared/tables/table-edits';
import { bringInStep, followTable } from '../../shared/tables/table-scenarios';
import { handle } from '../handle';
import { updateStory } from '../story/story-store';
import { viewOf } from '../story/story-view';

export default handle(tablesCommands, {
  'tables.analyse': ({ table }) => analyseTable(table),

  'tables.edit': async ({ story: reference, table: id, edits, as }, { session }) => {
    const stamp = session.stamp(as);
    const saved = await updateStory(session.workspace, reference, (story) => {
      const before = findItem(story.tables, id, 'table');
      const after = applyTableEdits(before, edits, stamp);
      story.tables[story.tables.indexOf(before)] = after;
      followTable(story, before, after, stamp);
    });
    return viewOf(session.workspace, saved);
  },

  'tables.settle': async ({ story: reference, column, as, ...settlement }, { session }) => {
    const saved = await updateStory(session.workspace, reference, (story) => {
      settleColumn(story, column, settlement, session.stamp(as));
    });
    return viewOf(session.workspace, saved);
  },

  'tables.scenarios': async ({ story: reference, table: id, rules, as }, { session }) => {
    let added: Scenario[] = [];
    const saved = await updateStory(session.workspace, reference, (story) => {
      const tables = id ? [findItem(story.tables, id, 'table')] : standing(story.tables);
      added = tables.flatMap((table) => bringInStep(story, table, session.stamp(as), rules));
    });
    const revised = added.filter(({ revises }) => revises).length;
    return { view: viewOf(session.workspace, saved), written: added.length - revised, revised };
  },
});
