import { importCommands, type FilePreview, type ImportResult } from '../../shared/api/import';
import { failureOf } from '../../shared/contract/failure';
import type { FileChange } from '../files/transaction';
import { ImportPlan } from '../import/plan-import';
import { inspectBacklog, readBacklog, whyEmpty } from '../import/read-backlog';
import { handle } from '../session/handle';
import { storyChange } from '../story/story-store';

export default handle(importCommands, {
  'backlog.preview': async ({ files }, { session }) => {
    const plan = new ImportPlan(session);
    const previews: FilePreview[] = [];
    for (const { name, base64, ...options } of files) {
      try {
        const backlog = await inspectBacklog(name, Buffer.from(base64, 'base64'), options);
        const empty = whyEmpty(backlog, name);
        const { format, layout, sections } = backlog;
        previews.push({
          format,
          layout,
          sections,
          ...plan.add(name, backlog, []),
          failure: empty && failureOf(empty),
        });
      } catch (error) {
        previews.push({ stories: [], notes: [], failure: failureOf(error) });
      }
    }
    return previews;
  },

  'backlog.import': async ({ files, dryRun }, { session, signal }) => {
    const { workspace } = session;
    const read = await Promise.all(
      files.map(async ({ name, base64, leaveOut, ...options }) => ({
        name,
        leaveOut,
        backlog: await readBacklog(name, Buffer.from(base64, 'base64'), options),
      })),
    );
    let result: ImportResult = { stories: [], notes: [] };
    const changes = (): FileChange[] => {
      signal.throwIfAborted();
      const plan = new ImportPlan(session);
      const plans = read.map(({ name, backlog, leaveOut }) => ({
        name,
        ...plan.add(name, backlog, leaveOut),
      }));
      const sections = read.flatMap(({ name, backlog }) =>
        (backlog.sections ?? []).map((section) => ({ file: name, ...section })),
      );
      result = {
        ...(sections.length > 0 && { sections }),
        stories: plans.flatMap(({ stories }) => stories.map(({ position, ...story }) => story)),
        notes: plans.flatMap(({ name, notes }) => notes.map((note) => ({ file: name, ...note }))),
      };
      return [...plan.changed.values()].flatMap((story) => storyChange(workspace, story));
    };
    await (dryRun ? changes() : workspace.transact(changes));
    return result;
  },
});
