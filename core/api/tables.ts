import { withBorrowedSteps } from '../../shared/across/borrow-steps';
import { tablesCommands } from '../../shared/api/tables';
import { answerTable } from '../../shared/rules/answer-table';
import { addTableByHand } from '../../shared/rules/table-by-hand';
import { findItem, notRejected, writtenBy } from '../../shared/story/item';
import type { Scenario } from '../../shared/story/story';
import { analyseTable } from '../../shared/tables/analyse';
import { chooseTables } from '../../shared/tables/choose-tables';
import { compareWithScenarios } from '../../shared/tables/in-step';
import { applyTableEdits } from '../../shared/tables/table-edits';
import { bringInStep } from '../../shared/tables/table-scenarios';
import { writeCasesCsv } from '../../shared/tables/write-csv';
import { writeMarkdownTable } from '../../shared/tables/write-markdown';
import { Backlog } from '../across/backlog';
import { changeStory } from '../editing/change-story';
import { handle } from '../session/handle';
import { viewOf } from '../status/story-view';
import { findStory } from '../story/story-store';

export default handle(tablesCommands, {
  'tables.analyse': ({ table }) => analyseTable(table),

  'tables.compare': ({ story: reference, table }, { session }) => {
    const story = findStory(session.workspace, reference);
    return compareWithScenarios(story, findItem(story.tables, table, 'table'));
  },

  'tables.write': ({ table, format }) => (format === 'csv' ? writeCasesCsv : writeMarkdownTable)(table),

  'tables.save': async ({ table, format }) => {
    const { writeTableFile } = await import('../tables/write-table-file');
    return {
      name: `${table.name}.${format}`,
      base64: Buffer.from(writeTableFile([table], format)).toString('base64'),
    };
  },

  'tables.preview': async ({ file }) => {
    const { readTableFile } = await import('../tables/read-table-file');
    const found = await readTableFile(Buffer.from(file.base64, 'base64'), file.name);
    return found.map(({ table, notes, doubt }) => ({ table, notes, doubt }));
  },

  'tables.edit': async ({ story: reference, table: id, edits, as }, { session }) => {
    const stamp = session.stamp(as);
    const saved = await changeStory(session.workspace, reference, stamp, (story) => {
      const before = findItem(story.tables, id, 'table');
      story.tables[story.tables.indexOf(before)] = applyTableEdits(before, edits, stamp);
    });
    return viewOf(session.workspace, saved);
  },

  'tables.import': async ({ story: reference, file, name, picks, as, ...options }, { session }) => {
    const { readTableFile } = await import('../tables/read-table-file');
    const all = await readTableFile(Buffer.from(file.base64, 'base64'), file.name, options);
    const chosen = chooseTables(all, { name, picks });
    const backlog = await Backlog.read(session.workspace);
    const found = chosen.map((one) => withBorrowedSteps(one, backlog.tables, backlog.names));
    const tables = found.map(({ table }) => ({ ...table, ...writtenBy(session.stamp(as)) }));
    const saved = await changeStory(session.workspace, reference, session.stamp(as), (story) =>
      story.tables.push(...tables),
    );
    const notes = found.flatMap((each) => each.notes);
    return { view: viewOf(session.workspace, saved), tables: tables.map(({ id }) => id), notes };
  },

  'tables.settle': async ({ story: reference, column, as, ...settlement }, { session }) => {
    const saved = await changeStory(session.workspace, reference, session.stamp(as), (story) => {
      answerTable(story, column, settlement, session.stamp(as));
    });
    return viewOf(session.workspace, saved);
  },

  'tables.ofClaims': async ({ story: reference, as, ...byHand }, { session }) => {
    let table = '';
    const saved = await changeStory(session.workspace, reference, session.stamp(as), (story) => {
      table = addTableByHand(story, byHand, session.stamp(as));
    });
    return { view: viewOf(session.workspace, saved), table };
  },

  'tables.scenarios': async ({ story: reference, table: id, rules, as }, { session }) => {
    let added: Scenario[] = [];
    const saved = await changeStory(session.workspace, reference, session.stamp(as), (story) => {
      const tables = id
        ? [findItem(story.tables, id, 'table')]
        : notRejected(story.tables).filter(({ addsTo }) => !addsTo);
      added = tables.flatMap((table) => bringInStep(story, table, session.stamp(as), rules));
    });
    const revised = added.filter(({ revises }) => revises).length;
    return { view: viewOf(session.workspace, saved), written: added.length - revised, revised };
  },
});
