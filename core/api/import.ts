import path from 'node:path';
import { importCommands, type FilePreview, type ImportResult } from '../../shared/api/import';
import { failureOf } from '../../shared/contract/failure';
import { withSources } from '../import/entry-sources';
import { settleImport } from '../import/import-news';
import { ImportPlan } from '../import/plan-import';
import { whyEmpty } from '../import/read-backlog';
import { inspectAsBefore, rememberMappings } from '../import/remembered-columns';
import { lastImport, undoable, undoImport, type ImportStep } from '../import/undo-import';
import { handle } from '../session/handle';
import { viewOf } from '../status/story-view';

export default handle(importCommands, {
  'backlog.preview': async ({ files }, { session }) => {
    const plan = new ImportPlan(session);
    const previews: FilePreview[] = [];
    for (const { name, base64, take, ...options } of files) {
      try {
        const { backlog } = await inspectAsBefore(
          session.workspace,
          name,
          Buffer.from(base64, 'base64'),
          options,
        );
        const empty = whyEmpty(backlog, name);
        const { format, layout, sections } = backlog;
        const planned = plan.add(name, await withSources(backlog), { take });
        previews.push({ format, layout, sections, ...planned, failure: empty && failureOf(empty) });
      } catch (error) {
        previews.push({ stories: [], notes: [], failure: failureOf(error) });
      }
    }
    return previews;
  },

  'backlog.import': async ({ files, dryRun }, { session, signal }) => {
    const { workspace } = session;
    const read = await Promise.all(
      files.map(async ({ name, base64, leaveOut, take, ...options }) => {
        const { backlog, mapping } = await inspectAsBefore(
          workspace,
          name,
          Buffer.from(base64, 'base64'),
          options,
        );
        const empty = whyEmpty(backlog, name);
        if (empty) throw empty;
        return { name, choices: { leaveOut, take }, mapping, backlog: await withSources(backlog) };
      }),
    );
    const sections = read.flatMap(({ name, backlog }) =>
      (backlog.sections ?? []).map((section) => ({ file: name, ...section })),
    );
    let result: ImportResult = { stories: [], notes: [] };
    const planned = (): ImportPlan => {
      signal.throwIfAborted();
      const plan = new ImportPlan(session);
      const plans = read.map(({ name, backlog, choices }) => ({ name, ...plan.add(name, backlog, choices) }));
      result = {
        stories: plans.flatMap(({ stories }) => stories.map(({ position, before, ...story }) => story)),
        notes: plans.flatMap(({ name, notes }) => notes.map((note) => ({ file: name, ...note }))),
        ...(sections.length > 0 && { sections }),
      };
      return plan;
    };
    let step: ImportStep | undefined;
    if (dryRun) planned();
    else
      await workspace.transact(() => {
        const names = read.map(({ name }) => path.basename(name));
        step = undoable(workspace, names, planned().changes());
        return [
          ...step.changes,
          ...rememberMappings(
            workspace,
            read.flatMap(({ mapping }) => mapping ?? []),
          ),
        ];
      });
    step?.record();
    return step?.changes.length ? { ...result, undoable: true as const } : result;
  },

  'backlog.last': (_input, { session }) => lastImport(session.workspace),
  'backlog.undo': ({ keepEdited }, { session }) => undoImport(session.workspace, keepEdited),
  'backlog.settle': async ({ story, take }, { session }) =>
    viewOf(session.workspace, await settleImport(session, story, take)),
});
