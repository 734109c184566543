import path from 'node:path';
import { watch } from 'chokidar';
import { watchBriefs } from '../inbox/watch-briefs';
import type { Session } from '../session/session';
import { POINTER_FILE } from '../workspace/locate';
import type { Workspace } from '../workspace/workspace';

const SETTLE_MS = 80;
const IGNORED = new Set(['.scratch', '.git', 'node_modules']);

/** Reports what editors, git and the command line change, a burst at a time. */
export function watchWorkspace(session: Session, workspace: Workspace): () => Promise<void> {
  const changed = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  const places = [workspace.specs, workspace.features, POINTER_FILE].map((place) =>
    path.join(workspace.root, place),
  );
  // Watching from the root notices a folder that a branch switch removes and brings back.
  const matters = (file: string): boolean =>
    places.some(
      (place) => (file + path.sep).startsWith(place + path.sep) || place.startsWith(file + path.sep),
    );
  const watcher = watch(workspace.root, {
    ignoreInitial: true,
    followSymlinks: false,
    ignored: (file) => IGNORED.has(path.basename(file)) || !matters(path.normalize(file)),
  });
  watcher.on('all', (_event, file) => {
    changed.add(path.relative(workspace.root, file).replaceAll(path.sep, '/'));
    clearTimeout(timer);
    timer = setTimeout(() => {
      session.emit({ type: 'changed', files: [...changed] });
      changed.clear();
    }, SETTLE_MS);
  });
  watcher.on('error', (error) => {
    session.emit({
      type: 'notice',
      title: 'Changes made outside the app may go unnoticed',
      body: String(error),
    });
  });
  const stopBriefs = watchBriefs(session, workspace);
  return () => {
    clearTimeout(timer);
    stopBriefs();
    return watcher.close();
  };
}
